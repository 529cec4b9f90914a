"""The reviewer policy `replay`: one recorded reviewer, who knows only what it was asked then."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Policy, Question, Verdict
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import arg

from xuexi_agent._replay.recording import Recording, read_recording

SEATS = 2


@frozen
class ReplaySettings:
    journals: tuple[Path, ...] = arg("Where the verdicts are recorded")
    seat: int = arg("Which of a journal's reviewers this is, from 0", low=0)


@frozen(eq=False)
class ReplayPolicy:
    host: Host

    @hookimpl
    def xuexi_add_policies(self, register: Callable[[Policy], None]) -> None:
        register(Policy("replay", ReplaySettings, partial(ReplayReviewer, self.host)))


def reviewing_from(recordings: Sequence[Recording]) -> list[str]:
    """The overrides that give each recorded reviewer its seat again."""
    seats = max(SEATS, *(len(_reviewers(recording)) for recording in recordings))
    journals = [str(recording.file) for recording in recordings]
    reviewers = [{"policy": "replay", "journals": journals, "seat": n} for n in range(seats)]
    return ["plugins=agent", f"gate.reviewers={json.dumps(reviewers, ensure_ascii=False)}"]


class ReplayReviewer:
    def __init__(self, host: Host, settings: ReplaySettings) -> None:
        recordings = [read_recording(host, journal) for journal in settings.journals]
        self._verdicts = {
            (verdict.question, verdict.options, verdict.multi): verdict
            for recording in recordings
            for seated in _reviewers(recording)[settings.seat :][:1]
            for verdict in recording.verdicts
            if verdict.reviewer == seated
        }

    async def ready(self) -> None:
        pass

    async def review(self, questions: Sequence[Question]) -> Sequence[Verdict]:
        return [self._verdict(question) for question in questions]

    def _verdict(self, question: Question) -> Verdict:
        found = self._verdicts.get((question.text, question.options, question.multi))
        if found is None or question.needs_picture:  # the same words may have another picture
            problem = f"The recording has no verdict on this very question: {question.text}"
            raise XuexiError("WORLD", "DIVERGED", problem)
        return Verdict(n=question.n, choose=found.choose, uncertain=found.uncertain)


def _reviewers(recording: Recording) -> list[int]:
    return sorted({verdict.reviewer for verdict in recording.verdicts})
