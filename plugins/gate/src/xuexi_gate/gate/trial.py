"""Putting answers to the reviewers and the person, a bounded number of times."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from attrs import evolve, frozen
from xuexi_hookspecs.models import Question
from xuexi_hookspecs.services import Host, Prompt

from xuexi_gate.gate import checks, identity, wording
from xuexi_gate.gate.judging import MOST_TRIES, Bench, Claim, Standing
from xuexi_gate.gate.ledger import Entry, Ledger, Opinion
from xuexi_gate.gate.material import Material
from xuexi_gate.gate.panel import SET_UP, Hearing, Panel, too_few
from xuexi_gate.gate.pictures import Pictures
from xuexi_gate.gate.sheet import Sheet

APPROVE, DECLINE = "Approve", "Leave it to me"

Finding = Callable[[], list[str]]
"""Writes what a wait brought into the ledger, and gives the faults of absent reviewers."""


@frozen
class Wait:
    what: str
    start: Callable[[], Awaitable[Finding]]


@frozen
class Trial:
    host: Host
    panel: Panel
    pictures: Pictures
    material: Material

    @property
    def bench(self) -> Bench:
        return Bench([seat.key for seat in self.panel.seats], self.panel.quorum)

    def passes(self, claim: Claim) -> bool:
        """Whether a claim needs nothing more."""
        if self.panel.has_person:
            return claim.entry.approved == claim.answer
        theirs = claim.entry.left in {"asked", "declined", "unknown"}
        return not theirs and self.bench.standing(claim) == "agreed"

    async def hold(
        self, claims: Sequence[Claim], sheet: Sheet, button: str, faults: Sequence[str]
    ) -> Wait | None:
        """Return what must be waited for next, or None if all claims pass. Raise if one fails."""
        claims = [claim for claim in claims if not self.passes(claim)]
        if not claims:
            return None
        theirs = [claim.entry for claim in claims if claim.entry.left in {"asked", "declined"}]
        cut_off = [claim.entry for claim in claims if claim.entry.left == "unknown"]
        if (cut_off or theirs) and not self.panel.has_person:
            raise checks.left_to_person(cut_off or theirs, sheet)
        if declined := [entry for entry in theirs if entry.left == "declined"]:
            raise checks.left_to_person(declined, sheet)
        open_ = [c for c in claims if not (self.panel.has_person and c.entry.left)]
        if due := [claim for claim in open_ if self.bench.round_due(claim) is not None]:
            if faults:
                hint = f"Call eye_check once more. If it fails again: {SET_UP}"
                raise too_few(faults, hint)
            await self.panel.ready()
            return await self._hearing(due, sheet)
        self._refuse_disputed(open_, sheet)
        if not self.panel.has_person:
            return None
        await self.panel.ready()
        return Wait("the person's approval", partial(self._ask, claims, sheet, button))

    async def _hearing(self, claims: Sequence[Claim], sheet: Sheet) -> Wait:
        papers: dict[str, dict[str, Question]] = {seat: {} for seat in self.bench.seats}
        close = {c.entry.key for c in claims if self.bench.round_due(c) is c.entry.second}
        entries = [claim.entry for claim in claims]
        pictures = await self.pictures.for_review(entries, close, sheet)
        material = await self.material.for_review([entry.key for entry in entries], sheet)
        for claim in claims:
            entry, heard = claim.entry, self.bench.round_due(claim)
            images = pictures[entry.key]
            if entry.pictured and not images:
                hint = (
                    "On its page, withdraw the answer (an empty choose, or a reload) and pick "
                    'again. If that fails, call eye_check {"leave": [<its i>]}.'
                )
                message = "The reviewers need a picture from before the pick, and have none, of:"
                raise wording.refusal("UNREADABLE", message, hint, [entry], sheet)
            options = entry.options or ()
            question = Question(0, entry.label, options, entry.multi, images, entry.pictured)
            for seat, paper in papers.items():
                if seat not in (heard or {}):
                    paper[entry.key] = evolve(question, n=len(paper) + 1, material=material)

        async def hear() -> Finding:
            return partial(self._note, sheet.ledger, papers, close, await self.panel.hear(papers))

        return Wait("the reviewers", hear)

    def _note(
        self,
        ledger: Ledger,
        papers: Mapping[str, Mapping[str, Question]],
        close: set[str],
        hearings: Mapping[str, Hearing],
    ) -> list[str]:
        ledger.refresh()
        heard: dict[str, Entry] = {}
        for name, hearing in hearings.items():
            for key, opinion in hearing.opinions.items():
                entry = heard[key] = ledger.entries[key]
                (entry.second if key in close else entry.first).setdefault(name, opinion)
        ledger.save(*heard.values(), durable=True)
        for seat in self.panel.seats:
            for key, opinion in hearings.get(seat.key, Hearing()).opinions.items():
                self._record(seat.position, papers[seat.key][key], opinion)
        return [hearing.failure for hearing in hearings.values() if hearing.failure]

    def _record(self, reviewer: int, question: Question, opinion: Opinion) -> None:
        cores = identity.cores(question.options)
        self.host.record(
            "verdict",
            question=question.text,
            options=list(question.options),
            multi=question.multi,
            reviewer=reviewer,
            choose=[label for label, core in cores.items() if core in opinion.choose],
            uncertain=opinion.uncertain,
        )

    def _refuse_disputed(self, claims: Sequence[Claim], sheet: Sheet) -> None:
        failed: dict[Standing, list[Entry]] = {"dissent": [], "uncertain": []}
        for claim in claims:
            entry, standing = claim.entry, self.bench.standing(claim)
            if standing == "agreed" or standing == "unheard":
                continue
            failed[standing].append(entry)
            if claim.answer not in entry.tried and len(entry.tried) < MOST_TRIES:
                entry.tried = [*entry.tried, claim.answer]
                sheet.ledger.save(entry, durable=True)
            if self.bench.is_final(claim):
                wording.leave(self.host, sheet, [entry], standing)
        if entries := failed["dissent"]:
            message = "Your answer and the reviewers' are not all the same in:"
            raise wording.refusal(
                "REVIEWERS_DISSENT", message, _next(entries, sheet), entries, sheet
            )
        if entries := failed["uncertain"]:
            message = "A reviewer is not sure of:"
            raise wording.refusal("HAS_UNCERTAIN", message, _next(entries, sheet), entries, sheet)

    async def _ask(self, claims: Sequence[Claim], sheet: Sheet, button: str) -> Finding:
        prompts = [
            Prompt(_shown(claim), (APPROVE, DECLINE), images=self.pictures.kept(claim.entry)[:1])
            for claim in claims
        ]
        intro = f"{sheet.view.title} ({identity.site(sheet.view.url)})"
        act = f"press “{wording.short(button)}” with" if button else "use"
        replies = await self.host.person.ask(
            f"May xuexi {act} these answers?", prompts, intro=intro
        )

        def note() -> list[str]:
            sheet.ledger.refresh()
            declined = []
            for claim, reply in zip(claims, replies or [()] * len(claims), strict=True):
                entry = sheet.ledger.entries[claim.entry.key]
                if APPROVE in reply:
                    entry.approved = claim.answer
                    sheet.ledger.save(entry)
                else:
                    declined.append(entry)
            wording.leave(self.host, sheet, declined, "declined")
            return []

        return note


def _next(entries: Sequence[Entry], sheet: Sheet) -> str:
    if all(entry.left for entry in entries):
        shown = wording.numbers(entries, sheet)
        aside = f"Call {wording.spell('eye_check', leave=shown)}. " if shown else ""
        return f"Reviewing is over; asking again changes nothing. {aside}{checks.MOVE_ON}"
    return (
        "Think again (eye_shot with its i shows one closely), change an answer by hand_pick only "
        "if you find it wrong, then make the same eye_check call. There is one more round."
    )


def _shown(claim: Claim) -> str:
    entry = claim.entry
    lines = [entry.label]
    if entry.kind == "pick":
        cores = identity.cores(entry.options or ())
        lines += [f"[{'x' if c in claim.answer else ' '}] {label}" for label, c in cores.items()]
    else:
        lines += [f"> {text}" for text in claim.answer]
    if entry.left:
        lines.append(f"Note: {wording.REASONS[entry.left]}.")
    return "\n".join(lines)
