"""Waiting for the page to finish reacting, and telling what it did."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress

from xuexi_hookspecs.driver import Event
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Area, Change

from xuexi_core import calls
from xuexi_core.browser.eyes import Eyes, Sight
from xuexi_core.browser.link import Link
from xuexi_core.browser.records import Seen
from xuexi_core.browser.render import area_text, paged
from xuexi_core.browser.sandbox import Sandbox

_NAVIGATION_S = 15.0
_FRAME_S = 3.0
_REQUEST_S = 3.0
_MOVING_S = 0.8
_SILENCE_S = 0.3
"""How long an act that shows no effect is given to show one."""
_AFTERMATH_S = 0.06
"""The quiet after a response or a load in which the page may draw it, or ask for more."""
_MOST_BYTES = 5_000


class Changes:
    """Remembers what the model was last told, so as to tell it only the difference."""

    def __init__(self, link: Link, sandbox: Sandbox, eyes: Eyes) -> None:
        self._link = link
        self._sandbox = sandbox
        self._eyes = eyes
        self.told: Sight | None = None
        self._areas: dict[int, Area] = {}
        self._dialog: Event | None = None

    async def look(self) -> Sight:
        """Read the page for the model."""
        sight = await self._eyes.look(tell=True)
        self._dialog = self._link.dialog
        if sight.view.dialog is None:
            self.told = sight
            self._areas = {area.i: area for area in sight.view.areas}
        return sight

    def note(self, area: Area) -> None:
        """The model is being told of this area's state by other means."""
        self._areas[area.i] = area

    async def begin(self) -> float:
        """Make sure that there is something to compare with. Gives the time."""
        await self._link.attach()
        if self.told is None or self.told.view.tab != self._link.tab:
            await self.look()
        return time.monotonic()

    async def after(self, since: float, frame: str, *, patient: bool = True) -> tuple[Change, ...]:
        """Wait until what began after ``since`` is over, and give all that has changed."""
        waiting = await self.settle(since, frame, patient=patient)
        return (*await self.collect(look=True), *waiting)

    async def settle(self, since: float, frame: str, *, patient: bool = True) -> list[Change]:
        """Wait on evidence. Unless ``patient``, an act with no effect is not given time for one."""
        link = self._link
        waited = False
        while link.attached and not link.dialog:
            if left := self._in_flight(since):
                waited = True
                await link.next_event(left)
                continue
            if waited and (left := link.last_event + _AFTERMATH_S - time.monotonic()) > 0:
                await link.next_event(left)
                waited = time.monotonic() - since < _NAVIGATION_S
                continue
            stir = await self._stir(frame)
            elapsed = time.monotonic() - since
            if self._in_flight(since):
                continue
            if stir.get("moving") and time.monotonic() - max(since, link.last_event) < _MOVING_S:
                await link.next_event(0.03)
            elif not patient or elapsed >= _SILENCE_S or self._reacted(stir, since):
                break
            else:
                await link.next_event(_SILENCE_S - elapsed)
        begun = [*link.navigations.values(), *link.requests.values()]
        busy = not link.dialog and any(at >= since for at in begun)
        return [Change("busy", "the page is still loading something")] if busy else []

    async def collect(self, *, look: bool, areas: bool = True) -> tuple[Change, ...]:
        """What has happened since the model was last told. The page is read if there is cause."""
        link = self._link
        changes: list[Change] = []
        if not link.attached:
            return (Change("tab", "the tab or the browser has gone"),) if look else ()
        if look or link.changed_frames or link.dialog is not self._dialog:
            before, known, dialog = self.told, self._areas, self._dialog
            sight = await self.look()
            if sight.view.dialog is None:
                changes += _difference(before, known, sight, areas)
            elif link.dialog is not dialog and areas:
                changes += [Change("dialog", sight.view.dialog), *_appeared(sight.seen)]
        return (*self.events(), *changes)

    def events(self, *, keep: bool = False) -> list[Change]:
        """The untold events. With ``keep``, they stay untold."""
        changes = [each for event in self._link.untold for each in self._describe(event)]
        if not keep:
            self._link.untold.clear()
        return list(dict.fromkeys(changes))

    def _describe(self, event: Event) -> Iterator[Change]:
        match event.kind:
            case "navigated" | "url_changed" if event.frame == self._link.top:
                yield Change("navigation", event.url)
            case "request":
                yield Change("request", f"{event.text} {event.url}")
            case "tab_opened":
                yield Change("tab", f"a new tab opened; hand_tab goes to it. {event.url}".strip())
            case "tab_closed":
                yield Change("tab", f"the tab was gone; now working in {event.url}")
            case "file_chooser":
                yield Change("dialog", "the page asked for a file, which is for the person")

    def _in_flight(self, since: float) -> float:
        """How much longer to wait for what began after ``since``."""
        link = self._link
        ends = [since + _REQUEST_S for at in link.requests.values() if at >= since]
        ends += [
            max(at + _REQUEST_S for at in link.requests.values() if at < link.last_event + 1)
            for _ in ends[:1]
            if any(event.kind == "navigated" for event in link.untold)
        ]
        ends += [
            at + (_NAVIGATION_S if frame == link.top else _FRAME_S)
            for frame, at in link.navigations.items()
            if at >= since
        ]
        now = time.monotonic()
        call = calls.running()
        latest = min(since + _NAVIGATION_S, now + call.seconds_left if call else float("inf"))
        return max(0.0, min(max(ends, default=0.0), latest) - now)

    def _reacted(self, stir: dict[str, object], since: float) -> bool:
        link = self._link
        return bool(stir.get("untold") or stir.get("reacted") or link.last_event >= since)

    async def _stir(self, frame: str) -> dict[str, object]:
        with suppress(XuexiError):  # a frame that has gone, or a dialog, is a reaction too
            found: dict[str, object] = await self._sandbox.call(frame, "stir")
            return found
        return {"reacted": True}


def _appeared(seen: list[Seen]) -> list[Change]:
    first = paged(((each, area_text(each)) for each in seen), _MOST_BYTES)[0]
    changes = [Change("appeared", text) for _, text in first]
    if more := len(seen) - len(first):
        changes.append(Change("appeared", f"({more} more areas: eye_see)"))
    return changes


def _difference(
    before: Sight | None, known: dict[int, Area], sight: Sight, areas: bool
) -> Iterator[Change]:
    view = sight.view
    if before is None or before.view.documents[0] != view.documents[0]:
        if areas:
            yield from (Change("text", mark) for mark in (view.title, *view.marks) if mark)
            yield from _appeared(sight.seen)
        return
    new = [each for each in sight.seen if each.area.i not in known]
    changed = [each for each in sight.seen if _differs(known.get(each.area.i), each.area)]
    said = {text for each in new + changed for text in (each.area.label, *each.area.marks)}
    marks = [mark for mark in view.marks if mark not in before.view.marks]
    fresh = [line for line in sight.fresh if not any(line in mark for mark in marks)]
    lines = [line for line in dict.fromkeys(marks + fresh) if line not in said]
    first = paged(((line, line) for line in lines), _MOST_BYTES // 3)[0]
    yield from (Change("text", line) for line, _ in first)
    if not areas:
        return
    if gone := sorted(known.keys() - {area.i for area in view.areas}):
        listed = ", ".join(map(str, gone[:30]))
        yield Change("vanished", listed + (f" and {len(gone) - 30} more" if gone[30:] else ""))
    yield from _appeared(new)
    yield from (Change("changed", each.text) for each in _appeared(changed))


def _differs(before: Area | None, now: Area) -> bool:
    """A player's progress alone is no news."""
    if before is None or before == now:
        return False
    return now.kind != "media" or before.marks != now.marks
