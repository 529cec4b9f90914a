"""The reviewers that a preset names, asked together and apart from each other."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from attrs import Factory, define, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Question, Reviewer, Verdict
from xuexi_hookspecs.services import Host

from xuexi_gate.gate import identity
from xuexi_gate.gate.ledger import Opinion

PERSON = "person"
BATCH = 20
SET_UP = (
    "Tell the person to set up reviewers in one of three ways: a model (`xuexi setup`); a program, "
    "`gate.reviewers: [{policy: command, argv: [...]}, ...]` in the preset; or their own approval, "
    "`--set 'gate.reviewers=[{policy: person}]'`. docs/review.md has examples."
)


@frozen
class Seat:
    key: str
    """Alike in every process that has the same entry in its preset."""
    position: int
    policy: str
    reviewer: Reviewer

    def __str__(self) -> str:
        return f"Reviewer {self.position} ({self.policy})"


@define
class Hearing:
    """What one reviewer made of its questions."""

    opinions: dict[str, Opinion] = Factory(dict)
    failure: str = ""


@frozen
class _NoSettings:
    pass


class Panel:
    def __init__(self, host: Host, entries: Sequence[Mapping[str, Any]], limit_s: float) -> None:
        self._host = host
        self._entries = entries
        self._limit_s = limit_s
        self.has_person = any(entry.get("policy") == PERSON for entry in entries)

    @cached_property
    def seats(self) -> list[Seat]:
        """The blind reviewers. Built late, when every plugin has offered its policies."""
        seats, copies = [], Counter[str]()
        policies = self._host.policies()
        for position, entry in enumerate(self._entries, 1):
            name, where = entry.get("policy"), f"gate.reviewers[{position - 1}]"
            rest = {key: value for key, value in entry.items() if key != "policy"}
            if name == PERSON:
                self._host.structure(rest, _NoSettings, where)
                continue
            if not isinstance(name, str) or name not in policies:
                known = ", ".join(sorted([*policies, PERSON]))
                message = f"{where}: there is no policy {name!r}."
                raise XuexiError("USAGE", "NEED_TWO_REVIEWERS", message, f"Use one of {known}.")
            settings: Any = self._host.structure(rest, policies[name].settings, where)
            key = identity.digest(name, repr(settings))
            copies[key] += 1
            reviewer = policies[name].create(settings)
            seats.append(Seat(f"{key}.{copies[key]}", position, name, reviewer))
        return seats

    @property
    def quorum(self) -> int:
        """How many blind opinions a question needs. The person stands in for missing seats."""
        return min(2, len(self.seats)) if self.has_person else 2

    async def ready(self) -> None:
        """Raise unless a review could be held."""
        faults = []
        for seat in self.seats:
            try:
                await seat.reviewer.ready()
            except Exception as error:
                faults.append(f"{seat}: {error}")
        if len(self.seats) - len(faults) < self.quorum:
            raise too_few(faults or [f"The preset names {len(self.seats)}."], SET_UP)
        if self.has_person and not self._host.person.reachable:
            hint = "Tell the person to run xuexi where it has a terminal or a screen."
            raise too_few(["There is no way to ask the person for approval."], hint)

    async def hear(self, papers: Mapping[str, Mapping[str, Question]]) -> dict[str, Hearing]:
        """Give each seat its questions, by key, all at the same time."""
        seats = [seat for seat in self.seats if papers.get(seat.key)]
        hearings = await asyncio.gather(*(self._hear(seat, papers[seat.key]) for seat in seats))
        return {seat.key: hearing for seat, hearing in zip(seats, hearings, strict=True)}

    async def _hear(self, seat: Seat, paper: Mapping[str, Question]) -> Hearing:
        hearing, keys = Hearing(), list(paper)
        for start in range(0, len(keys), BATCH):
            batch = {key: paper[key] for key in keys[start : start + BATCH]}
            try:
                async with asyncio.timeout(self._limit_s):
                    verdicts = await seat.reviewer.review(list(batch.values()))
                hearing.opinions |= _opinions(batch, verdicts)
            except Exception as error:
                hearing.failure = f"{seat}: {self._describe(error)}"
                return hearing
        if len(hearing.opinions) < len(paper):
            hearing.failure = f"{seat}: no usable verdict on some questions."
        return hearing

    def _describe(self, error: Exception) -> str:
        # Other messages may quote what the reviewer chose, which the lead must not learn.
        if isinstance(error, TimeoutError):
            return f"no answer within {self._limit_s:g} s."
        if isinstance(error, XuexiError) and error.category != "ARG":
            return str(error)
        return f"it failed or gave no valid verdicts ({type(error).__name__})."


def too_few(faults: Sequence[str], hint: str) -> XuexiError:
    message = " ".join(["Two independent reviews are needed.", *faults])
    return XuexiError("USAGE", "NEED_TWO_REVIEWERS", message, hint)


def _opinions(batch: Mapping[str, Question], verdicts: Sequence[Verdict]) -> dict[str, Opinion]:
    opinions = {}
    for key, question in batch.items():
        given = [verdict for verdict in verdicts if verdict.n == question.n]
        choose = identity.choice(given[0].choose, question.options) if len(given) == 1 else None
        if choose is None:
            continue
        if given[0].uncertain or len(choose) == 1 or (choose and question.multi is not False):
            opinions[key] = Opinion(choose, given[0].uncertain)
    return opinions
