"""What the gate knows of a site's questions, on disk.

A site has a snapshot and a log of changed records, so that noting a pick costs one short append.
Only the process that holds the browser writes, and it first reads what others have added.
"""

from __future__ import annotations

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

import cattrs
from attrs import Factory, asdict, define, frozen
from xuexi_hookspecs.services import Store

from xuexi_gate.gate.identity import digest

VERSION = 1
KEEP_S = 30 * 24 * 3600
LONGEST_LOG = 2000

Answer = tuple[str, ...]
Reason = Literal["", "asked", "dissent", "uncertain", "post", "declined", "unknown"]


@frozen
class Opinion:
    choose: Answer
    uncertain: bool


@frozen
class Picture:
    file: str
    media_type: str
    width: int
    height: int


@define
class Entry:
    """One question."""

    key: str
    kind: str
    label: str
    options: Answer | None
    multi: bool | None
    pictured: bool
    attempt: str = ""
    alone: bool = False
    """Its page has a control that hands in, so another page's Submit is not about it."""
    load: str = ""
    address: str = ""
    """Where it was last shown: in which load of a document, and at what address."""
    locked: bool = False
    answer: Answer | None = ()
    """As last read from the page; None where it cannot be read."""
    unfilled: bool = False
    """It is a drag question that is only partly done."""
    entered: bool = False
    """The answer was put in while the gate watched, unlike a menu's default value."""
    given: bool = False
    """It reads as a question, and came with an answer: a resumed attempt's, for one."""
    optional: bool = False
    """Its label says that it may stay blank."""
    sent: Answer = ()
    handed_in: bool = False
    left: Reason = ""
    """Why it is the person's, if it is."""
    set_aside: bool = False
    """The lead has asked to go on without it."""
    pictures: tuple[Picture, ...] = ()
    """Taken while it was blank: the whole, and then the close-up."""
    look: str = ""
    setting: str = ""
    """Digests of how it was drawn while blank, and of the text round it."""
    first: dict[str, Opinion] = Factory(dict)
    second: dict[str, Opinion] = Factory(dict)
    """The reviewers' opinions, by reviewer: at first, and on the close-up."""
    tried: list[Answer] = Factory(list)
    """The lead's answers that have been found wanting."""
    barred: list[Answer] = Factory(list)
    """Those of them that stay so, though the verdicts are gone."""
    approved: Answer | None = None
    at: float = 0

    @property
    def blank(self) -> bool:
        return self.answer == ()

    @property
    def done(self) -> bool:
        return self.locked or (self.handed_in and self.answer == self.sent)

    @property
    def at_stake(self) -> bool:
        """It holds an entered answer that has not been agreed and sent."""
        held = self.entered or self.given
        return held and not self.locked and self.answer not in ((), self.sent)

    @property
    def waiting(self) -> bool:
        """It has yet to be handed in."""
        return not (self.done or (self.optional and self.blank))


@define
class Attempt:
    """The questions that are handed in together, on one page or several."""

    key: str
    places: list[str] = Factory(list)
    folder: str = ""
    address: str = ""
    alone: bool = False
    """The last two are of its latest page with questions."""
    paged: bool = False
    """Its pages share their Submit, or differ only by a page number: they are one quiz."""
    at: float = 0


@define
class _Page:
    """A snapshot, or one line of the log."""

    entries: list[Entry] = Factory(list)
    attempts: list[Attempt] = Factory(list)
    eager: bool = False


class Ledger:
    def __init__(self, store: Store, site: str) -> None:
        self._store = store
        self._snapshot, self._log = (f"gate/{digest(site)}.{end}" for end in ("json", "jsonl"))
        self._paths = store.path(self._snapshot), store.path(self._log)
        self._stamp: object = None
        self.revision = 0
        self.entries: dict[str, Entry] = {}
        self.attempts: dict[str, Attempt] = {}
        self.eager = False
        """On this site, picking an option has been seen to submit it."""

    def refresh(self) -> None:
        """Read the files, if they are not as this process left them."""
        if self._stamp == self._measure():
            return
        with self._store.lock(self._snapshot):
            lines = list(self._store.records(self._log, VERSION))
            self._read([self._store.load(self._snapshot, VERSION) or {}, *lines])
            if len(lines) > LONGEST_LOG:
                whole = _Page(list(self.entries.values()), list(self.attempts.values()), self.eager)
                self._store.save(self._snapshot, VERSION, asdict(whole))
                self._store.write(self._log, b"")
            self._stamp = self._measure()

    def save(self, *records: Entry | Attempt, durable: bool = False) -> None:
        page = _Page(eager=self.eager)
        for record in records:
            record.at = time.time()
            if isinstance(record, Entry):
                page.entries.append(record)
            else:
                page.attempts.append(record)
        self._take(page)
        current = self._stamp == self._measure()
        self._store.append(self._log, VERSION, asdict(page), durable=durable)
        if current:
            self._stamp = self._measure()

    def of(self, attempt: Attempt | None) -> list[Entry]:
        return [e for e in self.entries.values() if attempt and e.attempt == attempt.key]

    def latest(self) -> list[Attempt]:
        return sorted(self.attempts.values(), key=lambda attempt: attempt.at, reverse=True)

    def _read(self, pages: Iterable[Any]) -> None:
        self.entries, self.attempts = {}, {}
        for page in pages:
            self._take(cattrs.structure(page, _Page))
        oldest = time.time() - KEEP_S
        self.entries = {key: e for key, e in self.entries.items() if e.at > oldest}
        self.attempts = {key: a for key, a in self.attempts.items() if a.at > oldest}

    def _take(self, page: _Page) -> None:
        self.revision += 1
        self.entries.update((entry.key, entry) for entry in page.entries)
        self.attempts.update((attempt.key, attempt) for attempt in page.attempts)
        self.eager |= page.eager

    def _measure(self) -> object:
        stamps = []
        for path in self._paths:
            with suppress(FileNotFoundError, NotADirectoryError):
                stat = path.stat()
                stamps.append((stat.st_size, stat.st_mtime_ns))
        return stamps
