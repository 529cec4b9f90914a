"""Questions, and how answers to them are graded."""

from __future__ import annotations

import hashlib
import json
import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from attrs import frozen
from xuexi_hookspecs.services import Prompt
from xuexi_hookspecs.tools import arg

from xuexi_tutor._files.document import folded, one_line

Verdict = Literal["correct", "partial", "wrong", "skipped", "open"]
Answers = Sequence[Sequence[str]]

_POINTS = {"correct": 1.0, "partial": 0.5}


@frozen
class Question:
    question: str = arg("Formulas go in $TeX$", low=1, high=4000)
    options: tuple[str, ...] = arg("None for an open question, which you judge", (), high=9)
    answer: tuple[str, ...] = arg("The right options' text; if open, a model answer", (), high=9)
    explanation: str = arg("Shown after the answer is in", "", high=4000)
    multi_select: bool = arg("", False)

    def __attrs_post_init__(self) -> None:
        if not self.question.strip() or not all(option.strip() for option in self.options):
            raise ValueError("a question or option is blank")
        if not self.options:
            return
        if len(set(map(one_line, self.options))) < max(2, len(self.options)):
            raise ValueError("options must be two or more, all different")
        if not self.answer or not all(map(self.option, self.answer)):
            raise ValueError("answer must hold the text of the right options, as in options")
        if len(self.key) > 1 and not self.multi_select:
            raise ValueError("several answers need multi_select: true")

    def option(self, text: str) -> str | None:
        """The option that has this text. Case is let pass only where no two differ by it."""
        for form in (one_line, folded):
            if len(found := [each for each in self.options if form(each) == form(text)]) == 1:
                return found[0]
        return None

    @property
    def key(self) -> tuple[str, ...]:
        right = set(map(self.option, self.answer))
        return tuple(each for each in self.options if each in right) or self.answer

    @property
    def id(self) -> str:
        """The same for the same question, in whichever order its options come."""
        facts = json.dumps([one_line(self.question), sorted(map(one_line, self.options))])
        return hashlib.sha256(facts.encode()).hexdigest()[:16]

    @property
    def prompt(self) -> Prompt:
        """All that the person is shown before answering."""
        return Prompt(self.question, self.options, self.multi_select and bool(self.options))

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip("ABCDEFGHI", self.options, strict=False))

    def read(self, said: Sequence[str]) -> tuple[str, ...]:
        """The answer that someone gave in chat, by the options' letters or their text."""
        said = [text.strip() for text in said if text.strip()]
        if not self.options:
            return tuple(said)
        chosen = {option for text in said for option in self._meant(text)}
        if len(chosen) > 1 and not self.multi_select:
            raise ValueError("it takes one option")
        return tuple(option for option in self.options if option in chosen)

    def _meant(self, text: str) -> list[str]:
        letters = re.sub(r"[\s,;、.)]", "", unicodedata.normalize("NFKC", text)).upper()
        by_letter = [self.lettered[each] for each in letters if each in self.lettered]
        if (option := self.option(text)) and text not in self.lettered:
            return [option]
        if letters and len(set(by_letter)) == len(letters):
            return by_letter
        raise ValueError(f"{text!r} is no option's letter or text")


@frozen
class Marked:
    question: Question
    given: tuple[str, ...]

    @property
    def verdict(self) -> Verdict:
        given, key = set(self.given), set(self.question.key)
        if not self.question.options:
            return "open"
        if not given:
            return "skipped"
        return "correct" if given == key else "partial" if given < key else "wrong"


@frozen
class Quiz:
    topic: str
    questions: tuple[Question, ...]
    pass_ratio: float
    module: str = ""
    note: str = ""


@frozen
class Attempt:
    """A quiz that was answered."""

    quiz: Quiz
    answers: tuple[tuple[str, ...], ...]
    at: datetime
    in_chat: bool = False

    @property
    def marked(self) -> list[Marked]:
        return [Marked(*pair) for pair in zip(self.quiz.questions, self.answers, strict=True)]

    @property
    def points(self) -> float:
        return sum(_POINTS.get(each.verdict, 0) for each in self.marked)

    @property
    def gradable(self) -> int:
        return sum(bool(question.options) for question in self.quiz.questions)

    @property
    def score(self) -> float | None:
        """None where every question is open."""
        return self.points / self.gradable if self.gradable else None

    @property
    def passed(self) -> bool:
        return self.score is not None and self.score >= self.quiz.pass_ratio

    @property
    def summary(self) -> str:
        if self.score is None:
            return "open questions only, not scored"
        outcome = "passed" if self.passed else "needs review"
        return f"{self.points:g}/{self.gradable} ({self.score:.0%}) · {outcome}"
