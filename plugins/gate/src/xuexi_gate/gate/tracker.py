"""Keeping the ledger in step with the page: which questions are shown, and of which attempt."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Iterator
from copy import copy
from functools import cache
from typing import Literal

from attrs import evolve
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.page import Area, View, load_of
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call

from xuexi_gate.gate import identity
from xuexi_gate.gate.ledger import Answer, Attempt, Entry, Ledger
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.words import Vocabulary

HANDS_IN = frozenset({"hand_in", "hand_in_all", "finish", "check"})


class Tracker:
    def __init__(self, host: Host, vocabulary: Vocabulary) -> None:
        self._host = host
        self._vocabulary = vocabulary
        self._ledgers: dict[str, Ledger] = {}
        self._read_as: object = None
        self.sheet: Sheet | None = None
        """As of the last look."""
        self.before_dialog: Sheet | None = None
        """As of the last look that no JavaScript dialog was in the way of."""
        self.acting: Call | None = None
        """The call that acted last. Others may end, refused, while it is at work."""
        self.acted_on: Sheet | None = None
        """The page on which the last act was done."""
        self.stale = False
        """An act since that look may have entered an answer."""
        self.last: Literal["answer", "onward", "other"] = "other"
        """The last act, which tells whether new questions carry on an attempt."""

    @hookimpl
    def xuexi_after_look(self, view: View) -> None:
        self._observe(view)

    async def look(self) -> Sheet:
        return self._observe(await self._host.page.see())

    async def text(self) -> str:
        """As much of the page as is searched for words."""
        return (await self._host.page.text())[:20_000]

    async def sheet_with(self, i: int) -> Sheet:
        """The last sheet if it has this area, or else a fresh one."""
        if self.sheet is None or i not in self.sheet.areas:
            return await self.look()
        self.sheet.ledger.refresh()
        return self.sheet

    def _observe(self, view: View) -> Sheet:
        site = identity.site(view.url)
        if site not in self._ledgers:
            self._ledgers[site] = Ledger(self._host.home, site)
        ledger = self._ledgers[site]
        ledger.refresh()
        if not (self.sheet and self._read_as == (view, ledger.revision, self.last)):
            self.sheet = self._reconcile(view, ledger)
            self._read_as = view, ledger.revision, self.last
        if view.dialog is None:
            self.before_dialog, self.stale = self.sheet, False
        return self.sheet

    def _reconcile(self, view: View, ledger: Ledger) -> Sheet:
        shown = list(self._identify(view, ledger))
        live = [entry for area, entry in shown if not area.locked]
        attempt, inside = self._attempt(view, ledger, live)
        changed: list[Entry | Attempt] = []
        alone = bool(live and self.hand_in_buttons(view))
        if attempt and live:
            changed += self._dropped(shown, ledger, attempt, view)
            changed += self._enter(attempt, view, live, ledger)
        address = identity.address(view.url)
        for area, entry in shown:
            before = copy(ledger.entries.get(entry.key))
            read(entry, area)
            entry.load, entry.address = load_of(area.document), address
            if attempt and not area.locked:
                entry.label = area.label
                entry.attempt, entry.alone = attempt.key, alone or entry.alone
            if entry != before:
                changed.append(entry)
        if changed:
            ledger.save(*changed)
        keys = {area.i: entry.key for area, entry in shown}
        return Sheet(view, ledger, keys, attempt.key if attempt else "", inside)

    def _identify(self, view: View, ledger: Ledger) -> Iterator[tuple[Area, Entry]]:
        @cache
        def picked() -> dict[tuple[str, ...], Entry]:
            entries = (entry for entry in ledger.entries.values() if entry.entered)
            return {identity.gapless(e.label, e.options): e for e in entries if e.options}

        seen: Counter[str] = Counter()
        for area in filter(self._is_question, view.areas):
            options = area.options if area.kind == "pick" else None
            figure = area.figure if area.picture else None
            unopened, full = identity.names(area.kind, area.label, options or (), figure)
            seen.update((unopened, full))
            keys = [f"{unopened}.{seen[unopened]}", f"{full}.{seen[full]}"]
            key = keys[0] if options is None or keys[0] in ledger.entries else keys[1]
            if key not in ledger.entries and options and area.chosen:
                # A page that restores a saved pick may write it into the stem.
                echoes = (picked().get(each) for each in identity.blanked(area.label, options))
                if known := next(filter(None, echoes), None):
                    key, area = known.key, evolve(area, label=known.label)
            if key not in ledger.entries:
                if not area.locked:
                    yield area, self._new(key, area)
            elif not self._is_put_away(ledger.entries[key], area):
                yield area, ledger.entries[key]

    def _is_put_away(self, entry: Entry, area: Area) -> bool:
        """Locked, but not by being handed in, as on a step for looking the answers over. It then
        counts as out of sight."""
        open_ = not entry.locked and entry.waiting and entry.load == load_of(area.document)
        return area.locked and open_ and len(entry.options or ()) != 1 and not self._is_graded(area)

    def _is_graded(self, area: Area) -> bool:
        return any("graded" in self._vocabulary.senses(mark) for mark in area.marks)

    def _new(self, key: str, area: Area) -> Entry:
        options, words = area.options if area.kind == "pick" else None, self._vocabulary
        entry = Entry(key, area.kind, area.label, options, area.multi, area.picture)
        entry.answer = answer_of(area)
        name = area.label.strip(" :：.…")
        remark = words.knows(name) and words.senses(name) & {"remarks", "post", "discussion"}
        entry.optional = bool(remark) or "optional" in words.senses(area.label[-200:])
        if entry.answer and len(options or ()) > 1 and not entry.optional:
            # Ticked boxes under a heading are more often a course's progress.
            asks = identity.asks(area.label, plainly=area.multi is True)
            entry.given = asks and not self._is_graded(area)
        return entry

    def _is_question(self, area: Area) -> bool:
        if area.kind not in {"pick", "write", "arrange"} or area.secret:
            return False
        lone = area.kind == "pick" and area.options and len(area.options) == 1
        return not (lone and "harmless" in self._vocabulary.senses("".join(area.options or ())))

    def hand_in_buttons(self, view: View) -> set[int]:
        buttons = (area for area in view.areas if area.kind == "button")
        return {area.i for area in buttons if HANDS_IN & self._vocabulary.senses(area.label)}

    def _attempt(
        self, view: View, ledger: Ledger, live: list[Entry]
    ) -> tuple[Attempt | None, bool]:
        """Find the attempt that a page belongs to, starting one if it has questions of its own."""
        attempts, place = ledger.latest(), identity.place(view.url)
        here = [attempt for attempt in attempts if place in attempt.places]
        last = ledger.attempts.get(self.sheet.attempt_key) if self.sheet else None
        turned = last if last and self.last != "other" and not last.alone else None
        if not live:
            return self._likeliest(view, ledger, [*here, *attempts], turned)
        known = {entry.attempt for entry in live}
        begun = {entry.attempt for entry in live if entry.entered and not entry.done}
        # At one address, a page that had its own Submit has given way to another quiz.
        turning, address = self.last != "other", identity.address(view.url)
        candidates = [
            *(attempt for attempt in here if attempt.key in known),
            *(a for a in here[:1] if turning or not a.alone or a.address != address),
            *([turned] if turned else []),
            *(attempt for attempt in attempts if attempt.key in begun),
        ]
        return (candidates[0] if candidates else Attempt(secrets.token_hex(6))), True

    @staticmethod
    def _likeliest(
        view: View, ledger: Ledger, attempts: list[Attempt], turned: Attempt | None
    ) -> tuple[Attempt | None, bool]:
        """The attempt that a Submit on a page without questions would hand in."""
        if turned:
            return turned, True
        answered = {e.attempt for e in ledger.entries.values() if not (e.done or e.blank)}
        folder = identity.folder(view.url)
        for attempt in attempts:
            if (
                attempt.key in answered
                and attempt.folder == folder
                and (attempt.paged or not attempt.alone)
            ):
                return attempt, True
        return next((attempt for attempt in attempts if attempt.key in answered), None), False

    def _enter(
        self, attempt: Attempt, view: View, live: list[Entry], ledger: Ledger
    ) -> list[Attempt]:
        before, place = copy(attempt), identity.place(view.url)
        buttons, last = self.hand_in_buttons(view), self.sheet
        if attempt.places and all(entry.attempt != attempt.key for entry in live):
            renumbered = place in attempt.places and attempt.address != identity.address(view.url)
            attempt.paged |= renumbered
        if last and last.attempt_key == attempt.key and buttons & self.hand_in_buttons(last.view):
            # The same Submit has outlived one of its questions.
            keys = {entry.key for entry in live}
            gone = any(
                e.key not in keys and e.attempt and e.waiting for e in last.questions.values()
            )
            attempt.paged |= gone or all(entry.attempt != attempt.key for entry in live)
        attempt.places = list(dict.fromkeys([*attempt.places, place]))
        attempt.folder, attempt.address = identity.folder(view.url), identity.address(view.url)
        attempt.alone = bool(buttons)
        return [attempt] if attempt != before or ledger.latest()[0] is not attempt else []

    def _dropped(
        self, shown: list[tuple[Area, Entry]], ledger: Ledger, attempt: Attempt, view: View
    ) -> list[Entry]:
        """Take out of the attempt what no longer counts: blank questions that an answer has made
        go away or that the page has reworded, and an earlier try's answers once the same quiz
        starts afresh."""
        keys = {entry.key for _, entry in shown}
        before = set(self.sheet.keys.values()) if self.sheet and self.last == "answer" else set()
        vanished = before - keys if before & keys else set()
        vanished |= self._reworded([entry.key for _, entry in shown], view)
        afresh = any(entry.handed_in and answer_of(area) == () for area, entry in shown)
        dropped = [
            entry
            for entry in (ledger.of(attempt) if vanished or afresh else ())
            if entry.key not in keys
            and ((entry.key in vanished and entry.blank) or (afresh and entry.handed_in))
        ]
        for entry in dropped:
            entry.attempt = ""
        return dropped

    def _reworded(self, now: list[str], view: View) -> set[str]:
        """The questions with others in their very places, as when formulas are typeset late."""
        last, acted = self.sheet, self.acted_on
        if last is None or last.view.documents != view.documents or len(last.keys) != len(now):
            return set()
        replaced = {was for was, key in zip(last.keys.values(), now, strict=True) if was != key}
        # Where none stays, it may instead be the next screen, come late.
        turning = acted is not None and acted.view.documents == view.documents
        return set() if turning and len(replaced) == len(now) else replaced - set(now)


def answer_of(area: Area) -> Answer | None:
    if area.kind == "write":
        return None if area.value is None else (area.value,) if area.value.strip() else ()
    if area.kind == "arrange":
        return area.options if area.chosen is None else area.chosen
    if area.chosen is None:
        return None
    return identity.choice(area.chosen, area.options or ()) or tuple(sorted(area.chosen))


def read(entry: Entry, area: Area) -> None:
    """Bring an entry up to date with what its area shows."""
    entry.locked = area.locked
    if area.locked:
        return
    entry.unfilled = area.unfilled
    if area.kind == "pick" and area.options is not None:
        entry.options = area.options
    answer = answer_of(area)
    if answer != entry.answer:
        entry.answer, entry.entered = answer, True
    if entry.blank:
        entry.entered = entry.given = entry.handed_in = False
        entry.sent = ()
