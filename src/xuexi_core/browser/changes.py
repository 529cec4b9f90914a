"""Waiting for the page to finish reacting, and telling what it did."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from contextlib import suppress

from xuexi_hookspecs.driver import Event
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Area, Change, View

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
_GLANCE_S = 0.03
_SILENCE_S = 0.3
"""How long an act that shows no effect is given to show one."""
_AFTERMATH_S = 0.06
"""The quiet after a response or a load in which the page may draw it, or ask for more."""
_MOST_BYTES = 5_000
_CLOCK = re.compile(r"\D{0,16}\d+:\d\d(:\d\d)?[\d:/\s]*\D{0,10}")
"""A line that only tells the time is no news."""


class Changes:
    """Remembers what the model was last told, so as to tell it only the difference."""

    def __init__(self, link: Link, sandbox: Sandbox, eyes: Eyes) -> None:
        self._link = link
        self._sandbox = sandbox
        self._eyes = eyes
        self.told: Sight | None = None
        self._areas: dict[int, Area] = {}
        self._dialog: Event | None = None
        self._read_in: object = None
        self._shell = 0.0
        """When the last document arrived that was found to have come without its work."""

    async def look(self) -> Sight:
        """Read the page for the model."""
        sight = await self._eyes.look(tell=True)
        self._read_in = calls.running()
        self._dialog = self._link.dialog
        if sight.view.dialog is None:
            self.told = sight
            self._areas = {area.i: area for area in sight.view.areas}
        return sight

    async def present(self) -> Sight:
        """The page, for a call that has not touched it: its news may have read it just now."""
        call, link = calls.running(), self._link
        is_fresh = call and call is self._read_in and not (call.touched or link.dialog)
        return self.told if is_fresh and self.told else await self.look()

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
        try:
            return (*await self.collect(look=True), *waiting)
        except XuexiError as error:
            if not self._link.was_closed(error):
                raise
            return (Change("tab", str(error)),)  # a popup may close itself in answer to an act

    async def settle(self, since: float, frame: str, *, patient: bool = True) -> list[Change]:
        """Wait on evidence. Unless ``patient``, an act with no effect is not given time for one."""
        link = self._link
        acted = time.monotonic()
        call = calls.running()
        limit = acted + min(_NAVIGATION_S, call.seconds_left if call else _NAVIGATION_S)
        while link.attached and not link.dialog:
            until = self._network_ends(since, acted)
            if until > time.monotonic() and await self._came_whole(since):
                break
            if until <= time.monotonic():
                until = await self._drawing_ends(frame, since, acted, patient)
                until = max(until, self._network_ends(since, acted))
            if (left := min(until, limit) - time.monotonic()) <= 0:
                break
            await link.next_event(left)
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

    def _horizon(self, acted: float) -> float:
        """When to give up on a page that never rests. A new document starts the count again."""
        return max(acted, self._link.last_document) + _REQUEST_S

    def _network_ends(self, since: float, acted: float) -> float:
        """Until when to wait for the navigations and requests that began after ``since``."""
        link = self._link
        ends = [
            at + (_NAVIGATION_S if frame == link.top else _FRAME_S)
            for frame, at in link.navigations.items()
            if at >= since
        ]
        if any(at >= since for at in link.requests.values()):
            ends.append(self._horizon(acted))
        elif link.last_answer >= since:
            ends.append(min(link.last_answer + _AFTERMATH_S, self._horizon(acted)))
        return max(ends, default=0.0)

    async def _came_whole(self, since: float) -> bool:
        """Whether a page has loaded with its work in it and asked for nothing, unlike the empty
        shell of an app."""
        link = self._link

        def is_loaded() -> bool:
            return link.last_document >= since > link.last_request and not link.navigations

        if not is_loaded() or self._shell == link.last_document:
            return False
        with suppress(XuexiError):
            await self._sandbox.prepare(link.top, await link.frames())
            if await self._sandbox.call(link.top, "isAtRestWithWork"):
                return is_loaded()
        self._shell = link.last_document
        return False

    async def _drawing_ends(self, frame: str, since: float, acted: float, patient: bool) -> float:
        """Until when to wait for something to stop moving, or for any sign of an effect."""
        try:
            stir = await self._sandbox.call(frame, "stir")
        except XuexiError:  # a frame that has gone, or a dialog, is an effect too
            return 0.0
        if stir["moving"]:
            still = max(acted, self._link.last_answer) + _MOVING_S
            return min(time.monotonic() + _GLANCE_S, still, self._horizon(acted))
        reacted = stir["untold"] or stir["reacted"] or self._link.last_event >= since
        return acted + _SILENCE_S if patient and not reacted else 0.0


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
    if before is None or _is_elsewhere(before.view, view):
        if areas:
            marks = [f"~ {mark}" for mark in view.marks if mark != view.title]
            yield from (Change("text", line) for line in (view.title, *marks) if line)
            yield from _appeared(sight.seen)
        return
    new = [each for each in sight.seen if each.area.i not in known]
    changed = [each for each in sight.seen if _differs(known.get(each.area.i), each.area)]
    said = {text for each in new + changed for text in (each.area.label, *each.area.marks)}
    marks = [m for m in view.marks if m not in before.view.marks and m not in sight.fresh]
    fresh = [line for line in sight.fresh if not any(line in mark for mark in marks)]
    lines = [line for line in marks + fresh if line not in said and not _CLOCK.fullmatch(line)]
    first = paged(((line, line) for line in lines), _MOST_BYTES // 3)[0]
    yield from (Change("text", line) for line, _ in first)
    if len(first) < len(lines):
        yield Change("text", "(more text: eye_text)")
    if not areas:
        return
    if gone := sorted(known.keys() - {area.i for area in view.areas}):
        listed = ", ".join(map(str, gone[:30]))
        yield Change("vanished", listed + (f" and {len(gone) - 30} more" if gone[30:] else ""))
    yield from _appeared(new)
    yield from (Change("changed", each.text) for each in _appeared(changed))


def _is_elsewhere(before: View, now: View) -> bool:
    """A new document, or a single-page app at a new address with none of its former work left."""
    if before.documents[0] != now.documents[0]:
        return True
    work = {area.i for area in before.areas if area.kind != "button"}
    return before.url != now.url and bool(work) and work.isdisjoint(a.i for a in now.areas)


def _differs(before: Area | None, now: Area) -> bool:
    """A player's progress alone is no news."""
    if before is None or before == now:
        return False
    return now.kind != "media" or before.marks != now.marks
