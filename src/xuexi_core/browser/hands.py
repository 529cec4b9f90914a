"""The acts themselves. Each is put to the guards first; there is no other way to the page."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from xuexi_hookspecs.driver import Chord, PointerStep
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Area, Outcome, Target

from xuexi_core import calls
from xuexi_core.browser.aiming import Aiming, Spot
from xuexi_core.browser.link import DialogOpen, Link
from xuexi_core.browser.numbers import Ref
from xuexi_core.browser.sandbox import Sandbox
from xuexi_core.dispatch import Dispatcher

Aim = Callable[[], Awaitable[Spot]]


class Hands:
    def __init__(
        self, dispatcher: Dispatcher, link: Link, sandbox: Sandbox, aiming: Aiming
    ) -> None:
        self._dispatcher = dispatcher
        self._link = link
        self._sandbox = sandbox
        self._aiming = aiming
        self.acts = 0
        """Counts the acts that reached the page."""
        self.disturbed = False
        """A picture was taken, so the page may have scrolled since a spot was found."""

    async def judge(self, action: Action) -> None:
        """Put an action to the guards."""
        call = calls.current()
        if self._link.rebound_in is call and action.kind not in {"switch_tab", "open_tab"}:
            message = "The tab had gone, so another one is bound now. Nothing was done to it."
            raise XuexiError("WORLD", "TAB_GONE", message, "Call eye_see, or hand_tab.")
        await self._dispatcher.guard("xuexi_before_action", action=action, call=call)

    def touch(self) -> None:
        """Note that the page is about to be changed."""
        calls.current().touch()
        self.acts += 1

    async def report(self, action: Action, outcome: Outcome) -> None:
        """Tell the guards what came of an action."""
        call = calls.current()
        await self._dispatcher.guard(
            "xuexi_after_action", action=action, outcome=outcome, call=call
        )

    async def send(self, hook: str, /, **arguments: Any) -> None:
        """Give the page input that the guards have passed. It may raise a dialog."""
        if self._link.dialog:
            raise DialogOpen
        self.touch()
        try:
            await self._link.ask(hook, **arguments)
        except DialogOpen:
            pass
        except XuexiError as error:
            # Input that closes its own window has been given all the same.
            if not self._link.was_closed(error):
                raise

    async def press(
        self, aim: Aim, *, area: Area | None = None, clicks: int = 1
    ) -> tuple[Action, Spot]:
        """Press at the spot that ``aim`` finds, or with no clicks only move there.

        1. Find the spot, and have the guards judge the element that is there.
        2. If a guard moved the page to take a picture, find it again.
        3. The page script watches the press arrive, and stops it if something else is there by
        then.
        """
        self.disturbed = False
        spot = await aim()
        action = Action("press" if clicks else "hover", target=spot.target, area=area)
        await self.judge(action)
        if self.disturbed:
            spot = await aim()
            if spot.target != action.target:
                raise moved()
        await self._aiming.make_sure(spot)
        steps = [PointerStep("move", spot.x, spot.y)]
        for count in range(1, clicks + 1):
            steps.append(PointerStep("down", spot.x, spot.y, count))
            steps.append(PointerStep("up", spot.x, spot.y, count))
        await self.send("xuexi_pointer", frame=spot.root, steps=steps)
        return action, spot

    async def was_stopped(self, frame: str, *, or_slipped: bool = False) -> bool:
        """Whether the page script stopped the last press in a frame; or else, if asked, whether
        its release came down on something else."""
        states = {"blocked", "slipped"} if or_slipped else {"blocked"}
        with suppress(XuexiError):
            if self._link.attached:
                return await self._sandbox.call(frame, "pressState") in states
        return False

    async def focus(
        self, ref: Ref, reach: Callable[[], Awaitable[object]], *, plain: bool
    ) -> tuple[Target, bool]:
        """Focus a field whose pick or write the guards have passed.

        A ``plain`` one is first tried without a press, which also selects its text; the second
        value tells whether that worked. Otherwise ``reach`` aims at it, or presses it.
        """
        if plain:
            self.touch()
            if target := await self._aiming.focus_without_press(ref):
                return target, True
        await reach()
        self.touch()
        return await self._aiming.give_focus(ref), False

    async def keys(
        self, frame: str, target: Target, chords: Sequence[Chord], area: Area | None = None
    ) -> list[Action]:
        """Press keys that the host chose, and that leave the focus where it is."""
        actions = [Action("key", target=target, chord=each, area=area) for each in chords]
        for action in dict.fromkeys(actions):
            await self.judge(action)
        await self.send("xuexi_keys", frame=frame, chords=chords)
        return actions

    async def text(self, frame: str, target: Target, text: str, area: Area | None) -> None:
        await self.judge(Action("text", target=target, text=text, area=area))
        await self.send("xuexi_insert_text", frame=frame, text=text)


def moved() -> XuexiError:
    message = "The page moved under the pointer, so nothing was pressed."
    return XuexiError("WORLD", "MOVED", message, "Call again.")
