"""Whole acts with the pointer and keys: resolve, guard, do, wait, and tell what changed."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from pathlib import Path

from xuexi_hookspecs.driver import Chord, PointerStep
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Change, Outcome

from xuexi_core.browser.aiming import Spot
from xuexi_core.browser.hands import Aim, moved
from xuexi_core.browser.link import DialogOpen
from xuexi_core.browser.numbers import Ref, stale
from xuexi_core.browser.parts import Parts

_DRAG_STEPS = 8
_DRAG_PAUSE_S = 0.12
"""Sortable lists look where the pointer is on a timer, so a drag rests before it lets go."""


async def finish(
    parts: Parts, action: Action, since: float, frame: str, *, patient: bool = True
) -> tuple[Change, ...]:
    """Wait for an action's effects, and tell the guards. They hear of it even if waiting fails."""
    changes: tuple[Change, ...] = ()
    try:
        changes = await parts.changes.after(since, frame, patient=patient)
    finally:
        await parts.hands.report(action, Outcome(changes))
    return changes


async def press(parts: Parts, i: int, clicks: int = 1) -> tuple[Change, ...]:
    """Press a thing, or with no clicks hover over it."""
    ref = await parts.aiming.ref(i)
    if ref.frame == "dialog":
        return await answer_dialog(parts, ref)
    if parts.link.dialog:
        raise DialogOpen
    frames = await parts.link.frames()
    if ref.frame not in frames:
        raise stale(i)
    await parts.sandbox.prepare(ref.frame, frames)
    return await press_at(parts, lambda: parts.aiming.at(ref, "aim", bool(clicks)), clicks)


async def press_at(parts: Parts, aim: Aim, clicks: int = 1) -> tuple[Change, ...]:
    since = await parts.changes.begin()
    action, spot = await parts.hands.press(aim, clicks=clicks)
    if clicks and await parts.hands.was_stopped(spot.frame):
        raise moved()
    return await finish(parts, action, since, spot.frame, patient=not spot.target.editable)


async def answer_dialog(parts: Parts, ref: Ref, text: str | None = None) -> tuple[Change, ...]:
    dialog = parts.link.dialog
    if not dialog or ref.document != parts.eyes.dialog_ref(dialog).document:
        raise stale()
    action = Action("dialog", text=dialog.text, accept=ref.id == 0)
    await parts.hands.judge(action)
    since = await parts.changes.begin()
    parts.hands.touch()
    await parts.link.send("xuexi_answer_dialog", accept=action.accept, text=text)
    if parts.link.dialog is dialog:
        parts.link.dialog = None
    if dialog.id == "beforeunload" and action.accept:
        parts.link.navigations[parts.link.top] = since
    return await finish(parts, action, since, parts.link.top)


async def keys(parts: Parts, chords: Sequence[Chord], i: int | None) -> tuple[Change, ...]:
    """Press keys one by one. Any of them may move the focus, so each is judged where it lands."""
    since = await parts.changes.begin()
    frame = parts.link.top
    if i is not None:
        ref = await parts.aiming.ref(i)
        spot = await parts.aiming.at(ref, "aim", True)
        for chord in chords[:1]:
            await parts.hands.judge(Action("key", target=spot.target, chord=chord))
        parts.hands.touch()
        await parts.sandbox.on(ref, "giveFocus")
    for n, chord in enumerate(chords, 1):
        frame, target = await parts.aiming.focus()
        [action] = await parts.hands.keys(frame, target, [chord])
        if n == len(chords) or parts.link.dialog:
            return await finish(parts, action, since, frame, patient=chord.key == "Enter")
        await parts.hands.report(action, Outcome(tuple(parts.changes.events(keep=True))))
    return await parts.changes.after(since, frame, patient=False)


async def drag(parts: Parts, start: Aim, end: Aim) -> tuple[Change, ...]:
    """Drag from one spot to another, in steps, as both pointer events and HTML drags need."""
    since = await parts.changes.begin()
    await start()
    await end()  # showing one end may scroll the other, so both are found again
    source, goal = await start(), await end()
    again = await start()
    if (again.x, again.y) != (source.x, source.y) or source.root != goal.root:
        message = "Both ends of a drag must be in view at once, in one frame."
        raise XuexiError("WORLD", "TOO_FAR", message, "Drag it there in shorter steps.")
    action = Action("drag", target=source.target, onto=goal.target)
    await parts.hands.judge(action)
    await start()
    await parts.aiming.make_sure(source)

    async def send(*steps: PointerStep) -> None:
        await parts.hands.send("xuexi_pointer", frame=source.root, steps=steps)

    path = _path(source, goal)
    await send(PointerStep("move", source.x, source.y), PointerStep("down", source.x, source.y))
    try:
        for x, y in path:
            await send(PointerStep("move", x, y))
        await asyncio.sleep(_DRAG_PAUSE_S)
        await send(PointerStep("move", *path[-1]))
    finally:
        await send(PointerStep("up", *path[-1]))
    return await finish(parts, action, since, source.frame)


def _path(source: Spot, goal: Spot) -> list[tuple[float, float]]:
    """A straight line. Onto a fellow item it runs a little past the middle, to take its place."""
    across, down = goal.x - source.x, goal.y - source.y
    if goal.target.area == source.target.area and goal.target.role == source.target.role:
        if abs(down) > 8:
            down += 6 if down > 0 else -6
        else:
            across += 6 if across > 0 else -6
    shares = [n / _DRAG_STEPS for n in range(1, _DRAG_STEPS + 1)]
    return [(source.x + across * share, source.y + down * share) for share in shares]


async def upload(parts: Parts, i: int, files: Sequence[Path]) -> tuple[Change, ...]:
    ref = await parts.aiming.ref(i)
    since = await parts.changes.begin()
    target = parts.aiming.target(ref, await parts.sandbox.on(ref, "target"))
    action = Action("upload", target=target, text=", ".join(file.name for file in files))
    await parts.hands.judge(action)
    element = f"xuexi.element({ref.id})"
    await parts.hands.send("xuexi_upload", frame=ref.frame, element=element, files=files)
    return await finish(parts, action, since, ref.frame)
