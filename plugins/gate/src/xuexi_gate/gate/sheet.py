"""One view of the page, joined with what the ledger knows of its questions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from attrs import frozen
from xuexi_hookspecs.page import Area, View, load_of

from xuexi_gate.gate import identity
from xuexi_gate.gate.ledger import Attempt, Entry, Ledger


@frozen
class Sheet:
    """A view, and the ledger's side of it."""

    view: View
    ledger: Ledger
    keys: dict[int, str]
    """The key of each question shown, by its number."""
    attempt_key: str
    inside: bool
    """The page is surely one of that attempt's; otherwise the attempt is only the latest."""

    @property
    def attempt(self) -> Attempt | None:
        return self.ledger.attempts.get(self.attempt_key)

    @property
    def questions(self) -> dict[int, Entry]:
        """The questions shown that can still be answered."""
        entries = ((i, self.ledger.entries[key]) for i, key in self.keys.items())
        return {i: entry for i, entry in entries if not entry.locked}

    def question(self, i: int) -> Entry | None:
        """One of ``questions``, without the cost of listing them."""
        entry = self.ledger.entries[self.keys[i]] if i in self.keys else None
        return None if entry is None or entry.locked else entry

    @cached_property
    def areas(self) -> dict[int, Area]:
        return {area.i: area for area in self.view.areas}

    @cached_property
    def places(self) -> dict[int, int]:
        """Each area's place in reading order, by its number."""
        return {area.i: place for place, area in enumerate(self.view.areas)}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {key: i for i, key in reversed(self.keys.items())}

    @property
    def elsewhere(self) -> list[Entry]:
        """The attempt's questions that are not shown and have not been handed in."""
        shown = set(self.keys.values())
        return [e for e in self.ledger.of(self.attempt) if e.key not in shown and not e.done]

    @property
    def hidden(self) -> list[Entry]:
        """Answers at stake that are out of sight, in a document that may still hold them."""
        loads, address = set(map(load_of, self.view.documents)), identity.address(self.view.url)
        return [
            entry
            for entry in self.ledger.entries.values()
            if entry.load in loads and entry.at_stake and self.number(entry) is None
            if entry.address == address or (self.inside and entry.attempt == self.attempt_key)
        ]

    @property
    def staked(self) -> list[Entry]:
        """The answers at stake that the page holds, shown or not."""
        return [*(entry for entry in self.questions.values() if entry.at_stake), *self.hidden]

    @property
    def closes(self) -> bool:
        """It follows an attempt's questions, of which some are answered and not handed in."""
        return self.inside and not self.keys and any(entry.entered for entry in self.elsewhere)

    def among(self, numbers: Iterable[int]) -> list[Entry]:
        wanted = set(numbers)
        return [entry for i, entry in self.questions.items() if i in wanted]

    def number(self, entry: Entry) -> int | None:
        return self._numbers.get(entry.key)
