"""From a number or a point to a spot that input can be sent to, through any frames."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen
from xuexi_hookspecs.driver import Frame, PointerStep
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Target

from xuexi_core.browser.addresses import masked
from xuexi_core.browser.link import Link
from xuexi_core.browser.numbers import Numbers, Ref, stale
from xuexi_core.browser.records import Json, target_from
from xuexi_core.browser.sandbox import Sandbox


@frozen
class Spot:
    """A point that has been checked, in every frame above it, to reach ``target``."""

    target: Target
    frame: str
    """The target's frame."""
    root: str
    """The frame that takes the input, in whose viewport ``x`` and ``y`` are."""
    x: float
    y: float
    scrolled: bool = False
    """Something was scrolled in order to reach it."""
    unsure: bool = False
    """The page has just scrolled, and the browser may still route this point to a child frame."""


class Aiming:
    def __init__(self, link: Link, sandbox: Sandbox, numbers: Numbers) -> None:
        self._link = link
        self._sandbox = sandbox
        self._numbers = numbers
        self._scrolled = False

    async def ref(self, i: int) -> Ref:
        await self._link.attach()
        return self._numbers.ref(i, self._link.tab)

    def note_scroll(self) -> None:
        """The page was scrolled by other means."""
        self._scrolled = True

    async def at(self, ref: Ref, function: str, *args: Any) -> Spot:
        """The spot that a function of the page script finds for a thing."""
        return await self._lift(ref, await self._sandbox.on(ref, function, *args), may_scroll=True)

    async def at_point(self, x: float, y: float) -> Spot:
        """The spot at a point of the top frame's viewport."""
        frames = await self._link.frames()
        answer: Json = {"frame": self._link.top, "x": x, "y": y}
        while "target" not in answer:
            frame = answer["frame"]
            if frame not in frames or frames[frame].loading:
                raise XuexiError("WORLD", "LOADING", "The frame there has not loaded.", "Wait.")
            await self._sandbox.prepare(frame, frames)
            document, answer = await self._sandbox.call_in(
                frame, None, "aimAtPoint", answer["x"], answer["y"]
            )
        return await self._lift(Ref(self._link.tab, frame, document, 0), answer, may_scroll=False)

    async def focus_without_press(self, ref: Ref) -> Target | None:
        """Focus a native field that needs no press, checking as for one that nothing covers it."""
        if found := await self._sandbox.on(ref, "focusWithoutPress"):
            self._scrolled |= found["scrolled"]
        return self.target(ref, found["target"]) if found else None

    async def give_focus(self, ref: Ref) -> Target:
        """Focus a thing that has been reached. Gives the part of it that took the focus."""
        return self.target(ref, await self._sandbox.on(ref, "giveFocus"))

    async def focus(self) -> tuple[str, Target]:
        """What has the focus, and its frame."""
        frames = await self._link.frames()
        answer: Json = {"frame": self._link.top}
        while "target" not in answer:
            frame = answer["frame"]
            await self._sandbox.prepare(frame, frames)
            document, answer = await self._sandbox.call_in(frame, None, "focusFacts")
        return frame, self.target(Ref(self._link.tab, frame, document, 0), answer["target"])

    def target(self, ref: Ref, facts: Json) -> Target:
        target = target_from(ref, facts, self._numbers)
        return evolve(target, url=masked(target.url), href=target.href and masked(target.href))

    async def next_frames(self, frame: str) -> None:
        """Wait until a frame has drawn what was done to it."""
        with suppress(TimeoutError):  # one that is hidden or out of view draws nothing
            await asyncio.wait_for(self._sandbox.call(frame, "nextFrames"), 0.2)

    async def make_sure(self, spot: Spot) -> None:
        """Move the pointer to an unsure spot until its own frame reports it there."""
        for _ in range(20 if spot.unsure else 0):
            await self.next_frames(spot.root)
            move = [PointerStep("move", spot.x, spot.y)]
            await self._link.ask("xuexi_pointer", frame=spot.root, steps=move)
            if await self._sandbox.call(spot.frame, "pressState") != "waiting":
                self._scrolled = False
                return

    async def _lift(self, ref: Ref, answer: Json, *, may_scroll: bool) -> Spot:
        frames = await self._link.frames()
        if ref.frame not in frames:
            raise stale()
        frame = frames[ref.frame]
        target = self.target(ref, answer["target"])
        root = (frame, answer) if frame.takes_input else None
        scrolled = answer["scrolled"]
        while frame.parent:
            answer = await self._sandbox.call(
                frame.parent, "liftPoint", frame.id, answer["x"], answer["y"], may_scroll
            )
            frame = frames[frame.parent]
            scrolled |= answer["scrolled"]
            if answer["captcha"]:
                target = evolve(target, captcha=True)
            if root is None and frame.takes_input:
                root = (frame, answer)
        taker, point = root or (frame, answer)
        self._scrolled |= scrolled
        unsure = self._scrolled and _has_separate_frames(taker, frames)
        return Spot(target, ref.frame, taker.id, point["x"], point["y"], scrolled, unsure)


def _has_separate_frames(root: Frame, frames: dict[str, Frame]) -> bool:
    """Whether any frame inside ``root`` takes its input by another route."""
    inside = {root.id}
    for frame in frames.values():
        if frame.parent in inside:
            if frame.takes_input:
                return True
            inside.add(frame.id)
    return False
