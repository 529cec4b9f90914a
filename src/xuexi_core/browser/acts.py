"""Whole acts with the pointer and keys: resolve, guard, do, wait, and tell what changed."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Change, Outcome, Target, changes_text

from xuexi_core.browser.hands import Aim, moved
from xuexi_core.browser.link import DialogOpen
from xuexi_core.browser.numbers import Ref, stale
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import stretches_text


async def finish(
    parts: Parts, action: Action, since: float, frame: str, *, patient: bool = True
) -> tuple[Change, ...]:
    """Wait for an action's effects, and tell the guards. They hear of it even if waiting fails."""
    changes: tuple[Change, ...] = ()
    try:
        found = await parts.changes.after(since, frame, patient=patient)
        parts.link.check()
        changes = (*found, *await _jumps(parts, action, since))
    finally:
        await parts.hands.report(action, Outcome(changes))
    return changes


async def _jumps(parts: Parts, action: Action, since: float) -> list[Change]:
    """The jumps forward that an act made players take. What an answer sets off is the site's."""
    target, sight = action.target, parts.changes.told
    if not (target and sight) or target.area is not None or parts.link.dialog:
        return []
    changes = []
    for seen in (each for each in sight.seen if each.jumped):
        with suppress(XuexiError):  # the player has gone
            ms = (time.monotonic() - since) * 1000
            if jump := await parts.sandbox.on(seen.ref, "claimJump", ms, target.label):
                text = f"that made player {seen.area.i} jump from {stretches_text([jump])}"
                changes.append(Change("seek", f"{text}; what lies between has not been watched"))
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
    if i is not None:
        ref = await parts.aiming.ref(i)
        spot = await parts.aiming.at(ref, "aim", True)
        # The focus alone presses nothing, so to the guards it is a hover.
        first = Action("key" if chords else "hover", spot.target, chord=next(iter(chords), None))
        await parts.hands.judge(first)
        parts.hands.touch()
        await parts.sandbox.on(ref, "giveFocus")
        if not chords:
            return await finish(parts, first, since, spot.frame, patient=False)
    frame, target = await parts.aiming.focus()
    for pressed, chord in enumerate(chords, 1):
        [action] = await parts.hands.keys(frame, target, [chord])
        if pressed == len(chords):
            patient = chord.key == "Enter" or not target.editable
            return await finish(parts, action, since, frame, patient=patient)
        if not (focus := await _focus_if_staying(parts, frame, since)):
            told = changes_text(await finish(parts, action, since, frame))
            message = f"The page moved on after key {pressed}; the rest were not pressed.\n{told}"
            raise XuexiError("WORLD", "MOVED", message, pressed=pressed)
        await parts.hands.report(action, Outcome(tuple(parts.changes.events(keep=True))))
        frame, target = focus
    return await parts.changes.after(since, frame, patient=False)


async def _focus_if_staying(parts: Parts, frame: str, since: float) -> tuple[str, Target] | None:
    """What has the focus, unless a dialog has opened or the document is being left."""
    link = parts.link
    try:
        focus = await parts.aiming.focus()
    except XuexiError:
        return None
    leaving = any(link.navigations.get(each, 0) >= since for each in (frame, link.top))
    return None if leaving or link.last_document >= since else focus


async def upload(parts: Parts, i: int, files: Sequence[Path]) -> tuple[Change, ...]:
    ref = await parts.aiming.ref(i)
    since = await parts.changes.begin()
    target = parts.aiming.target(ref, await parts.sandbox.on(ref, "target"))
    action = Action("upload", target=target, text=", ".join(file.name for file in files))
    await parts.hands.judge(action)
    element = f"xuexi.element({ref.id})"
    await parts.hands.send("xuexi_upload", frame=ref.frame, element=element, files=files)
    return await finish(parts, action, since, ref.frame)
