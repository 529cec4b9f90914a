"""Playing media as it comes: no seeking, one at a time, and stopping when the page asks."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import Literal

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Change, Outcome
from xuexi_hookspecs.tools import Progress

from xuexi_core import calls
from xuexi_core.browser import acts
from xuexi_core.browser.entering import poll
from xuexi_core.browser.eyes import Sight
from xuexi_core.browser.link import DialogOpen
from xuexi_core.browser.numbers import Ref
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json, Seen

Stop = Literal["time", "question", "pause", "stall", "dialog", "gone", "camera", "skipped"]

STALL_S = 20.0
_TICK_S = 1.0
_STARTING_S = 5.0


@frozen
class Playback:
    i: int
    state: Json
    stopped_by: Stop | None
    changes: tuple[Change, ...]


def find_area(sight: Sight, kind: str, i: int | None) -> Seen:
    """The area of this kind that is meant: the one numbered, or else the only one left to do."""
    found = [each for each in sight.seen if each.area.kind == kind]
    if sight.view.dialog is not None:
        raise DialogOpen
    listed = ", ".join(str(each.area.i) for each in found)
    if i is None and len(found) > 1:
        message = f"There are several {kind} areas: {listed}."
        raise XuexiError("USAGE", "AMBIGUOUS", message, "Give the number of one as i.")
    if meant := [each for each in found if i in {None, each.area.i}]:
        return meant[0]
    if found:
        message = f"Number {i} is no {kind} area. These are: {listed}."
        raise XuexiError("USAGE", "WRONG_KIND", message, "Give one of them as i.")
    hint = "Something may have to be pressed first: see eye_list or eye_shot."
    raise XuexiError("WORLD", "NOT_FOUND", f"The page shows no {kind} area.", hint)


def _fault(state: Json) -> str:
    return state["failure"] or ("it has no source" if state["empty"] else "")


def _is_same(before: Json, now: Json) -> bool:
    """Whether a player still has the same recording. While it loads another, it has no length."""
    return bool(before["source"] == now["source"] and now["duration"])


def _is_ending(state: Json) -> bool:
    """Whether a player may have reached its end since this state was read."""
    return bool((state["duration"] or 0) - state["position"] < 2 * _TICK_S * state["rate"])


class Player:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._playing: Ref | None = None
        self._started: Ref | None = None
        """The last player that was not playing until it was started here."""
        self._advanced = (0.0, 0.0)
        """The position at which playback was last seen to move on, and when."""
        self._made: dict[int | None, int] = {}
        """The player that each poster turned into."""

    async def play(self, i: int | None, seconds: float, rate: float | None) -> Playback:
        parts = self._parts
        deadline = time.monotonic() + seconds
        if (i := self._made.get(i, i)) is not None:
            await parts.aiming.ref(i)
        await parts.changes.begin()
        seen = find_area(await parts.eyes.look(), "media", i)
        action = Action("play", area=seen.area, rate=rate)
        await parts.hands.judge(action)
        if seen.form == "poster":
            seen = await self._open_poster(seen)
            self._started = seen.ref
        state = await parts.sandbox.on(seen.ref, "mediaState")
        stop: Stop | None = None
        try:
            stop = await self._start(seen, state, rate) or await self._watch(seen, state, deadline)
        except DialogOpen:
            stop = "dialog"
        except XuexiError as error:
            # A popup may close itself as its video ends.
            if error.code != "STALE" and not (parts.link.was_closed(error) and _is_ending(state)):
                raise
            stop = "gone"
        except asyncio.CancelledError:
            await self._pause_if_ours(seen.ref)
            raise
        if stop is None and state["skipped"]:
            stop = "skipped"
        # A player reports its progress as it stops, and a reload must not cut that off.
        since = time.monotonic() - 0.5
        if stop != "time":
            await parts.link.next_event(0.1)
        changes = await acts.finish(parts, action, since, seen.ref.frame, patient=False)
        return Playback(seen.area.i, state, stop, changes)

    async def _open_poster(self, poster: Seen) -> Seen:
        """Press a player that has no media element yet, and find the one that it makes."""
        parts = self._parts
        before = {each.area.i for each in (await parts.eyes.look()).seen}
        await self._press(poster.ref)

        async def made() -> list[Seen]:
            seen = (await parts.eyes.look()).seen
            return [each for each in seen if each.form == "player" and each.area.i not in before]

        if found := await poll(made, bool, _STARTING_S):
            self._made[poster.area.i] = found[0].area.i
            return found[0]
        message = "Pressing the player started no video in this tab."
        raise XuexiError("WORLD", "NOT_FOUND", message, "Call eye_open: it may be in a new tab.")

    async def _press(self, ref: Ref) -> None:
        action, _ = await self._parts.hands.press(lambda: self._parts.aiming.at(ref, "aim", True))
        await self._parts.hands.report(action, Outcome())

    async def _start(self, seen: Seen, state: Json, rate: float | None) -> Stop | None:
        parts, ref = self._parts, seen.ref
        is_done = state["ended"] and not state["skipped"]
        if is_done or (not state["paused"] and rate is None and self._playing == ref):
            return None
        found = await parts.sandbox.on(ref, "playerParts")
        if state["paused"] and found["held"]:
            return "question"
        # What covers a player is the page's way of holding it, so it is not played from beneath.
        await parts.aiming.at(ref, "aim", False)
        parts.hands.touch()
        if state["paused"]:
            self._started = ref
        if self._playing and self._playing != ref and self._playing.tab == ref.tab:
            with suppress(XuexiError):
                await parts.sandbox.on(self._playing, "pauseMedia")
        if state["hidden"]:
            await parts.link.bind(parts.link.tab)
        await parts.sandbox.on(ref, "followMedia")
        if state["empty"]:
            await self._press(ref.sibling(found["button"] or ref.id))
            await poll(lambda: self._state(ref), lambda now: not now["empty"], _STARTING_S)
        elif state["paused"] and found["button"]:
            await self._try_button(ref, found["button"])
        await parts.sandbox.on(ref, "startMedia", rate, gesture=True)
        self._playing = ref
        self._advanced = (state["position"], time.monotonic())
        return None

    async def _pause_if_ours(self, ref: Ref) -> None:
        """Whoever cancels wants the playing to stop, unless they had started it themselves."""
        if self._started == ref and self._parts.link.attached:
            self._started = None
            with suppress(XuexiError, TimeoutError):
                await asyncio.wait_for(self._parts.sandbox.on(ref, "pauseMedia"), _TICK_S)

    async def _try_button(self, ref: Ref, button: int) -> None:
        """A site may begin its own record of the viewing only when its play button is pressed."""
        try:
            await self._press(ref.sibling(button))
        except XuexiError as error:
            if error.code not in {"COVERED", "NOT_VISIBLE", "DISABLED", "STALE"}:
                raise
        else:
            await poll(lambda: self._state(ref), lambda now: not now["paused"] or now["ended"])

    async def _state(self, ref: Ref) -> Json:
        state: Json = await self._parts.sandbox.on(ref, "mediaState")
        return state

    async def _watch(self, seen: Seen, state: Json, deadline: float) -> Stop | None:
        """Wait for the end. ``state`` is kept up to date, so it outlasts a player that goes."""
        wait_s = 0.0
        while True:
            now = await self._parts.sandbox.on(seen.ref, "watchMedia", wait_s * 1000)
            if state["duration"] and not state["ended"] and not _is_same(state, now):
                return None if now["finished"] == state["source"] else "gone"
            state.update(now)
            if state["ended"]:
                return None
            if _fault(state):
                await self._confirm_fault(seen.ref)
            elif stop := await self._reason_to_stop(seen, state, deadline):
                return stop
            progress = Progress(seen.area.label or "media", state["position"], state["duration"])
            calls.current().progress(progress)
            wait_s = min(_TICK_S, max(0, deadline - time.monotonic()))

    async def _confirm_fault(self, ref: Ref) -> None:
        """Raise if it lasts: a player that is changing its source has none for a moment."""
        if fault := _fault(await poll(lambda: self._state(ref), lambda now: not _fault(now))):
            hint = "Reload once; if it stays so, put it on the person's list with hand_note."
            raise XuexiError("WORLD", "MEDIA_FAILED", f"The media cannot be played: {fault}.", hint)

    async def _reason_to_stop(self, seen: Seen, state: Json, deadline: float) -> Stop | None:
        parts, now = self._parts, time.monotonic()
        if "camera" in parts.link.capabilities and await parts.link.send("xuexi_camera"):
            await parts.sandbox.on(seen.ref, "pauseMedia")
            return "camera"
        if state["paused"]:
            return await self._why_paused(seen)
        if state["position"] != self._advanced[0]:
            self._advanced = (state["position"], now)
        elif now - self._advanced[1] > STALL_S:
            self._advanced = (state["position"], now)
            return "stall"
        return "time" if now >= deadline else None

    async def _why_paused(self, seen: Seen) -> Stop | None:
        """A pause also comes just before the end, and a question may follow it by a moment."""
        parts = self._parts
        told = {area.i for area in parts.changes.told.view.areas} if parts.changes.told else set()

        async def reason() -> Stop | Literal["none"] | None:
            if not (state := await self._state(seen.ref))["paused"] or state["ended"]:
                return "none"
            areas = (await parts.eyes.look()).view.areas
            return "question" if any(a.answerable and a.i not in told for a in areas) else None

        found = await poll(reason, bool, 1.0)
        return None if found == "none" else found or "pause"
