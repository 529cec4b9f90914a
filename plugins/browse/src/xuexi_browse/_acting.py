"""browser_act: check what the caller expects, do each step, and show what came of it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from attrs import evolve
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result

from xuexi_browse._entering import Entering
from xuexi_browse._looking import Looking
from xuexi_browse._pictures import Pictures
from xuexi_browse._pointing import Pointing
from xuexi_browse._refs import OUTLINE, folded, number, written
from xuexi_browse._sessions import Sessions
from xuexi_browse._steps import POINTING, Act, Step

_PATIENCE_S = {"type": 0.5, "fill": 0.5, "hover": 0.4}
"""Suggestions and submenus come after a deliberate delay."""
_RESERVE_S = 4


class Acting:
    def __init__(
        self, host: Host, looking: Looking, sessions: Sessions, pictures: Pictures
    ) -> None:
        self._page = host.page
        self._looking = looking
        self._sessions = sessions
        pointing, entering = Pointing(host, pictures), Entering(host)
        self._actions: dict[str, Callable[[Step], Awaitable[str]]] = {
            **dict.fromkeys(POINTING, pointing.click),
            "drag": pointing.drag,
            "select_text": pointing.select_text,
            "focus": entering.focus,
            "fill": entering.fill,
            "type": entering.type,
            "press": entering.press,
            "select": entering.select,
            "check": entering.check,
            "uncheck": entering.check,
            "scroll": entering.scroll,
            "upload": entering.upload,
        }

    async def act(self, call: Call, args: Act) -> Result:
        steps = [args, *(args.then or ())]
        for ref in (ref for step in steps for ref in (step.ref, step.to) if ref is not None):
            number(ref)
        tabs = await self._sessions.tab_ids()
        said: list[str] = []
        began = time.monotonic()
        try:
            for step in steps:
                await self._await_turn(call, step, began)
                began = time.monotonic()
                await self._check_expected(step)
                said.append(await self._actions[step.action](step))
        except XuexiError as error:
            raise (await self._part_done(call, error, len(said)) if said else error) from None
        text = " ".join(said) if len(said) < 4 else f"Did all {len(said)} steps."
        patience = _PATIENCE_S.get(steps[-1].action, 0)
        result = await self._looking.after(call, text, args.watch_s, patience)
        if await self._sessions.adopt(tabs):
            note = "A new tab opened: browser_session lists tabs and switches to one."
            return evolve(result, text=f"{result.text}\n{note}")
        return result

    async def _await_turn(self, call: Call, step: Step, previous: float) -> None:
        pause = max(0, previous + step.after_s - time.monotonic())
        if call.seconds_left - pause < _RESERVE_S and (pause or not isinstance(step, Act)):
            message = "This call has no time left for that step."
            raise XuexiError("USAGE", "OUT_OF_TIME", message, "Go on in another call.")
        await asyncio.sleep(pause)
        if step.wait_for:
            await self._looking.wait_for(call, step.wait_for)

    async def _check_expected(self, step: Step) -> None:
        if step.expect_url is not None:
            url = next(tab.url for tab in await self._page.tabs() if tab.bound)
            if step.expect_url not in url:
                raise _unexpected("The address", url)
        if step.expect_name is not None and step.i is not None:
            if (await self._page.see()).dialog is None:
                name = await self._page.run(OUTLINE, "name", i=step.i)
            else:
                name = (await self._page.target(step.i)).label
            if folded(name) != folded(step.expect_name):
                raise _unexpected(f"The name of {written(step.i)}", name)

    async def _part_done(self, call: Call, error: XuexiError, done: int) -> XuexiError:
        message = f"Step {done + 1} failed, after those before it were done: {error.message}"
        with suppress(XuexiError):
            message += "\n" + (await self._looking.after(call, "")).text
        details = error.details | {"steps_done": done}
        return XuexiError(error.category, error.code, message, error.hint, **details)


def _unexpected(what: str, found: str) -> XuexiError:
    message = f"{what} is not the expected one, so nothing was done. It is {untrusted(found)}"
    return XuexiError("WORLD", "UNEXPECTED", message, "Look again with browser_snapshot.")
