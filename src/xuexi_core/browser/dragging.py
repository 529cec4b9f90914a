"""Dragging, in the small steps that both pointer events and HTML drags need."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from xuexi_hookspecs.driver import PointerStep
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Change

from xuexi_core.browser.acts import finish
from xuexi_core.browser.aiming import Spot
from xuexi_core.browser.hands import Aim, moved
from xuexi_core.browser.parts import Parts

Point = tuple[float, float]

_STEPS = 8
_NUDGE_PX = 6
_REST_S = 0.12
"""Sortable lists look where the pointer is on a timer, so a drag rests before it lets go."""


async def drag(
    parts: Parts, start: Aim, end: Aim, *, exact: bool, via: Sequence[Aim] = ()
) -> tuple[Change, ...]:
    """Drag from one spot to another. Unless ``exact``, onto a fellow item means into its place.

    1. Find both ends. If each scrolls the other out of view, the goal is far.
    2. Take hold, and move enough for the page to know that this is a drag.
    3. Scroll to a far goal while holding, as a person does with the wheel.
    """
    since = await parts.changes.begin()
    await end()
    source, goal = await start(), await end()
    stops = [await aim() for aim in via]
    if any(spot.root != source.root for spot in (goal, *stops)):
        message = "Both ends of a drag must be in one frame."
        raise XuexiError("WORLD", "TOO_FAR", message, "Check both numbers with eye_see.")
    action = Action("drag", target=source.target, onto=goal.target)
    parts.hands.disturbed = False
    for passed in dict.fromkeys(stop.target for stop in stops):
        await parts.hands.judge(Action("drag", target=source.target, onto=passed))
    await parts.hands.judge(action)
    source = await start()
    if source.target != action.target:
        raise moved()
    is_far = source.scrolled or parts.hands.disturbed
    await parts.aiming.make_sure(source)

    async def send(*steps: PointerStep) -> None:
        await parts.hands.send("xuexi_pointer", frame=source.root, steps=steps)

    at = (source.x, source.y)
    await send(PointerStep("move", *at), PointerStep("down", *at))
    try:
        if await parts.hands.was_stopped(source.frame):
            raise moved()
        if is_far:
            for share in (1, 2):
                await send(PointerStep("move", source.x + _NUDGE_PX * share, source.y))
            goal = await end()
            await parts.aiming.next_frames(goal.frame)
        last = (goal.x, goal.y) if exact else _drop_point(source, goal)
        corners = [at, *((stop.x, stop.y) for stop in stops), last]
        for at in _path(corners):
            await send(PointerStep("move", *at))
        await asyncio.sleep(_REST_S)
        await send(PointerStep("move", *at))
    finally:
        await send(PointerStep("up", *at))
    return await finish(parts, action, since, source.frame)


def _drop_point(source: Spot, goal: Spot) -> Point:
    """A little past the middle of a fellow item, to take its place."""
    if (goal.target.area, goal.target.role) != (source.target.area, source.target.role):
        return goal.x, goal.y

    def past(start: float, end: float) -> float:
        return end + math.copysign(_NUDGE_PX, end - start) if abs(end - start) > 8 else end

    return past(source.x, goal.x), past(source.y, goal.y)


def _path(corners: Sequence[Point]) -> Iterator[Point]:
    """The more corners a path has, the fewer steps each of its legs needs."""
    steps = max(1, min(_STEPS, 4 * _STEPS // len(corners)))
    for (x, y), (to_x, to_y) in pairwise(corners):
        for n in range(1, steps + 1):
            yield x + (to_x - x) * n / steps, y + (to_y - y) * n / steps
