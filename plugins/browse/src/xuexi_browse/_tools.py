"""The tools of the browse preset, and the host's hints put in their terms."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from typing import Any

from attrs import evolve
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result, Tool

from xuexi_browse import Settings
from xuexi_browse._acting import Acting
from xuexi_browse._looking import Look, Looking
from xuexi_browse._pictures import Pictures, Shoot
from xuexi_browse._reading import Raw, Read, Reading
from xuexi_browse._run import Goal, Running
from xuexi_browse._sessions import Manage, Sessions
from xuexi_browse._steps import Act

Run = Callable[[Call, Any], Awaitable[Result]]

_OUR_NAMES = {
    "eye_shot": "browser_screenshot",
    "eye_text": "browser_read",
    "hand_write": "fill",
    "hand_pick": "select",
    **dict.fromkeys(["eye_see", "eye_list"], "browser_snapshot"),
    **dict.fromkeys(["eye_open", "hand_tab", "hand_goto"], "browser_session"),
}
_HOST_TOOL = re.compile(r"\b(?:eye_see or eye_list|(?:eye|hand)_[a-z]+)\b")


class Tools:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings
        self._sessions = Sessions(host)
        self._looking = Looking(host.page)

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        host, settings = self._host, self._settings
        pictures, reading = Pictures(host), Reading(host.page, settings.raw)
        acting = Acting(host, self._looking, self._sessions, pictures)

        def add(name: str, about: str, kind: type, run: Run, *, acts: bool = False) -> None:
            async def in_session(call: Call, args: Any) -> Result:
                await self._sessions.enter(args.session)
                return await run(call, args)

            register(Tool(name, about, kind, in_session, read_only=not acts, news=False))

        about = "The page's text and controls in reading order, with @e refs."
        add("browser_snapshot", about, Look, self._looking.snapshot)
        about = "Do something to the page. Shows the page afterwards, or what changed."
        add("browser_act", about, Act, acting.act, acts=True)
        add("browser_read", "Read what the page, or one ref, shows.", Read, reading.read)
        about = "Open an address, go back, reload, or list, switch and close sessions and tabs."
        register(Tool("browser_session", about, Manage, self._manage, news=False))
        if settings.screenshot:
            about = "A picture of the viewport, or of part of it magnified."
            add("browser_screenshot", about, Shoot, pictures.screenshot)
        if settings.raw:
            add("browser_raw", f"Read-only: {', '.join(settings.raw)}.", Raw, reading.raw)
        if settings.run:
            about = "Let a small model click and fill its way to a simple goal. Gives a trace."
            running = Running(host, settings, self._sessions)
            register(Tool("browser_run", about, Goal, running.run, browser=False))

    @hookimpl
    def xuexi_after_result(self, call: Call, result: Result) -> Result | None:
        """A hint must not send the model to a tool that it lacks."""
        error = result.error
        if error is None or not error.hint or not call.tool.name.startswith("browser_"):
            return None
        hint = _HOST_TOOL.sub(lambda m: _OUR_NAMES.get(m[0].split()[0], "browser_act"), error.hint)
        message = re.sub(r"^Number (?=\d)", "@e", error.message)
        ours = XuexiError(error.category, error.code, message, hint, **error.details)
        return evolve(result, text=result.text.replace(str(error), str(ours)), error=ours)

    async def _manage(self, call: Call, args: Manage) -> Result:
        sessions = self._sessions
        match args.action:
            case "tabs":
                return await sessions.listing(args.name)
            case "close":
                return await sessions.close(args.name)
            case "open":
                await sessions.open(args)
            case "switch":
                await sessions.switch(args.name, args.tab)
            case "back" | "reload":
                await sessions.enter(args.name)
                await self._host.use("hand_goto", {"action": args.action})
        return await self._looking.after(call, f'In the session "{sessions.current}".')
