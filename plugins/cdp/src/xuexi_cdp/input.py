"""Trusted pointer, key and text input."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from xuexi_hookspecs.driver import Chord, Event, PointerStep
from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp.drag import Drag
from xuexi_cdp.keys import key_events
from xuexi_cdp.session import Json, Session
from xuexi_cdp.tab import BoundTab

_TYPES = {
    "move": "mouseMoved",
    "down": "mousePressed",
    "up": "mouseReleased",
    "wheel": "mouseWheel",
}
_MOUSE = "Input.dispatchMouseEvent"
_CHOOSER_S = 1.5
_MOVE_S = 0.25
"""A hidden tab holds a lone move for five seconds."""


class Input:
    def __init__(self, tab: BoundTab) -> None:
        self._tab = tab
        self._held = False
        self._page_focused = False
        tab.watchers.append(self._note)
        self._drag = Drag(tab.session)
        self._choosers: dict[Session, asyncio.TimerHandle] = {}

    async def pointer(self, frame: str, steps: Sequence[PointerStep]) -> None:
        """A move is held until the next paint unless a press follows it, so a click is written
        whole. A drag goes step by step, or its moves would be merged into one."""
        session = self._tab.frames[frame].session
        if steps and steps[-1].kind in ("move", "wheel"):
            await self._tab.show()
        if steps and not self._held and not self._page_focused:
            await self._focus_page(session, steps[0])
        batch: list[Json] = []
        try:
            for step in steps:
                if self._held and (step.kind == "move" or self._drag.cargo):
                    await self._send(session, _MOUSE, batch)
                    batch = []
                    await self._drag_step(session, step)
                else:
                    batch.append(self._mouse_event(step))
            await self._send(session, _MOUSE, batch)
        except BaseException:
            self._held = False
            raise
        finally:
            if not self._held:
                self._drag.end()

    async def _focus_page(self, session: Session, step: PointerStep) -> None:
        """A page's first input gives its top frame the focus. If that input were a press in a
        cross-site frame, the two processes would race, and the pressed field could lose it."""
        if session is not self._tab.session:
            move = session.post(_MOUSE, {"type": "mouseMoved", "x": step.x, "y": step.y})
            await asyncio.wait([move], timeout=_MOVE_S)
            await self._tab.session.round_trip()
            await session.round_trip()
        self._page_focused = True

    def _note(self, event: Event) -> None:
        if event.kind == "navigated" and event.frame == self._tab.id:
            self._page_focused = False

    async def _drag_step(self, session: Session, step: PointerStep) -> None:
        if not self._drag.cargo:
            self._drag.expect()
            await self._send(session, _MOUSE, [self._mouse_event(step)])
            await session.round_trip()  # The start of a drag is reported after its move.
        if self._drag.cargo:
            self._held = step.kind != "up"
            await self._drag.carry(session, step)

    async def keys(self, frame: str, chords: Sequence[Chord]) -> None:
        events = [event for chord in chords for event in key_events(chord)]
        await self._send(await self._typing_in(frame), "Input.dispatchKeyEvent", events)

    async def insert_text(self, frame: str, text: str) -> None:
        # A one-line field takes a lone line feed for Enter, and submits its form.
        text = "\r\n" if text == "\n" else text
        session = await self._typing_in(frame)
        await session.send("Input.insertText", text=text)

    async def _typing_in(self, frame: str) -> Session:
        """The frame's session, once the top frame's process knows which frame has the focus.

        With any input, the browser tells that process that the page is focused, by a channel that
        overtakes its other messages. If it knows of no focused frame by then it claims the focus
        for itself (Blink's FocusController::FocusHasChanged), and a cross-site field loses it.
        """
        session = self._tab.frames[frame].session
        if session is not self._tab.session:
            await session.round_trip()
            await self._tab.session.round_trip()
        return session

    def _mouse_event(self, step: PointerStep) -> Json:
        event: Json = {"type": _TYPES[step.kind], "x": step.x, "y": step.y}
        if step.kind == "wheel":
            return {**event, "deltaX": 0, "deltaY": step.delta_y}
        if step.kind != "move":
            self._held = step.kind == "down"
            event.update(button="left", clickCount=step.clicks)
        if self._held:
            event.update(button="left", buttons=1, force=0.5)
        return event

    async def _send(self, session: Session, method: str, events: list[Json]) -> None:
        if not events:
            return
        session.check()
        self._hold_back_chooser(session)
        try:
            await session.send_all((method, event) for event in events)
        except XuexiError as error:
            # Input that removes its own frame has been given all the same.
            if error.code != "FRAME_GONE":
                raise

    def _hold_back_chooser(self, session: Session) -> None:
        """Keep our own input from opening a file picker, but leave the person free to open one."""

        def intercept(enabled: bool) -> None:
            session.post("Page.setInterceptFileChooserDialog", {"enabled": enabled})

        def lapse() -> None:
            del self._choosers[session]
            intercept(False)

        if timer := self._choosers.get(session):
            timer.cancel()
        else:
            intercept(True)
        self._choosers[session] = asyncio.get_running_loop().call_later(_CHOOSER_S, lapse)
