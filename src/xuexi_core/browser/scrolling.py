"""Scrolling, and reading a document at a person's pace."""

from __future__ import annotations

import asyncio
import time

from attrs import frozen
from xuexi_hookspecs.driver import Frame
from xuexi_hookspecs.page import Action, Change
from xuexi_hookspecs.tools import Progress

from xuexi_core import calls
from xuexi_core.browser import acts
from xuexi_core.browser.entering import poll
from xuexi_core.browser.numbers import Ref
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json

READ_STEP_PX = 300
READ_PAUSE_S = 1.0
_SCROLL_PAUSE_S = 0.25
_VIEWER_S = 8.0


@frozen
class Scrolled:
    position: int
    end: int
    changes: tuple[Change, ...]

    @property
    def at_end(self) -> bool:
        return self.position >= self.end - 2


class Scroller:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._reading: dict[Ref, int] = {}
        """How far each unfinished reading has come."""

    async def scroll(self, i: int | None, px: int, times: int) -> Scrolled:
        """Scroll what holds ``i``, or the page."""
        parts = self._parts
        since = await parts.changes.begin()
        ref = None if i is None else await parts.aiming.ref(i)
        action = await self._judge(ref)
        ref = await self._inside_viewer(ref or await self.whatever_scrolls())
        state = await self._move(ref, by=px)
        for _ in range(times - 1):
            await asyncio.sleep(_SCROLL_PAUSE_S)
            before, state = state, await self._move(ref, by=px)
            if state == before or calls.current().seconds_left < 1:
                break
        return await self._finish(action, since, ref)

    async def read(self, ref: Ref, label: str, seconds: float) -> tuple[Scrolled, bool]:
        """From the top, or from where a reading left off, step down until the end stays the end."""
        deadline = time.monotonic() + seconds
        await self._parts.changes.begin()
        action = await self._judge(ref)
        await self._parts.sandbox.on(ref, "showRegion", False, 0)
        ref = await self._inside_viewer(ref)
        state = await self._move(ref, to=self._reading.pop(ref, 0))
        step = min(READ_STEP_PX, state["height"])
        if state["hidden"]:
            await self._parts.link.bind(self._parts.link.tab)
        while True:
            calls.current().progress(Progress(label or "document", state["position"], state["end"]))
            since = time.monotonic()
            await asyncio.sleep(READ_PAUSE_S)
            before, state = state, await self._move(ref, by=step)
            if state["position"] == before["position"]:
                await self._parts.changes.settle(since - 0.1, ref.frame, patient=False)
                if (state := await self._move(ref, by=step)) == before:
                    return await self._finish(action, time.monotonic(), ref), True
            if time.monotonic() + READ_PAUSE_S > deadline:
                self._reading[ref] = state["position"]
                return await self._finish(action, time.monotonic(), ref), False

    async def _judge(self, ref: Ref | None) -> Action:
        parts = self._parts
        target = ref and parts.aiming.target(ref, await parts.sandbox.on(ref, "target"))
        action = Action("scroll", target=target or None)
        await parts.hands.judge(action)
        parts.hands.touch()
        parts.aiming.note_scroll()
        return action

    async def whatever_scrolls(self) -> Ref:
        """The page or its largest pane; failing those, the first frame in which something does."""
        _, found = await self._scrollers()
        movable = (ref for ref, state in found if state["end"] or state["pdf"])
        return next(movable, found[0][0])

    async def _inside_viewer(self, ref: Ref) -> Ref:
        """The browser's own PDF viewer keeps its pages in its innermost frame, which comes late."""
        if not (await self._move(ref))["pdf"]:
            return ref

        async def innermost() -> tuple[Ref, Json]:
            frames, found = await self._scrollers()
            inside = {ref.frame}
            for each in frames.values():
                inside |= {each.id} if each.parent in inside else set()
            return next((each for each in reversed(found) if each[0].frame in inside), (ref, {}))

        return (await poll(innermost, lambda found: found[1].get("end"), _VIEWER_S))[0]

    async def _scrollers(self) -> tuple[dict[str, Frame], list[tuple[Ref, Json]]]:
        """The frames, and the main scroller of each with its state, outer frames first."""
        parts = self._parts
        frames, found = await parts.eyes.each_frame(
            lambda frame: parts.sandbox.call_in(frame, None, "mainScroller"), prepare=False
        )
        return frames, [
            (Ref(parts.link.tab, frame, document, state["id"]), state)
            for frame, (document, state) in found.items()
        ]

    async def _move(self, ref: Ref, *, by: int = 0, to: int | None = None) -> Json:
        state: Json = await self._parts.sandbox.on(ref, "scroll", by, to)
        return state

    async def _finish(self, action: Action, since: float, ref: Ref) -> Scrolled:
        await self._parts.aiming.next_frames(ref.frame)  # the page hears of a scroll as it draws
        changes = await acts.finish(self._parts, action, since, ref.frame, patient=False)
        state = await self._move(ref)
        return Scrolled(state["position"], state["end"], changes)
