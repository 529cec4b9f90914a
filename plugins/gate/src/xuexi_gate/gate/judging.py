"""Whether an answer stands, given the opinions in the ledger. No page and no waiting."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from xuexi_gate.gate.ledger import Answer, Entry, Opinion

MOST_TRIES = 2
"""The lead may think again once. Any more, and it could try each option until one passed."""

Standing = Literal["agreed", "unheard", "dissent", "uncertain"]


@frozen
class Claim:
    """The lead's answer to a question, entered or only proposed."""

    entry: Entry
    answer: Answer


@frozen
class Bench:
    seats: Sequence[str]
    quorum: int

    def standing(self, claim: Claim) -> Standing:
        entry = claim.entry
        if entry.kind != "pick" or not self.quorum:
            return "agreed"
        spent = len(entry.tried) >= MOST_TRIES and claim.answer not in entry.tried
        if spent or claim.answer in entry.barred:
            return "dissent"
        opinions = self._heard(entry.second if self.heard_twice(entry) else entry.first)
        if len(opinions) < self.quorum:
            return "unheard"
        if any(o.choose != claim.answer and not o.uncertain for o in opinions):
            return "dissent"
        return "uncertain" if any(o.uncertain for o in opinions) else "agreed"

    def heard_twice(self, entry: Entry) -> bool:
        return len(self._heard(entry.second)) >= self.quorum

    def is_final(self, claim: Claim) -> bool:
        """Whether no further round will be held on a claim that does not stand."""
        return self.heard_twice(claim.entry) or claim.answer in claim.entry.barred

    def round_due(self, claim: Claim) -> dict[str, Opinion] | None:
        """The opinions that are still to be gathered for a claim, if any are."""
        standing, entry = self.standing(claim), claim.entry
        if standing == "unheard":
            return entry.first
        if standing != "agreed" and entry.tried and not self.is_final(claim):
            return entry.second
        return None

    def _heard(self, opinions: dict[str, Opinion]) -> list[Opinion]:
        return [opinions[seat] for seat in self.seats if seat in opinions]
