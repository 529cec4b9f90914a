"""The quiz: choosing three questions, and asking them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Any

from xuexi_hookspecs.models import Card
from xuexi_hookspecs.services import Host

from xuexi_challenge._banks import QUESTIONS, Bank
from xuexi_challenge._settings import LANGUAGES
from xuexi_challenge._templates import Question, Template, Text, draw

DUE = ""
"""The subject that is the person's due cards. No bank can have this name."""
FATAL_MISTAKES = 2


class Quiz:
    """The page learns an answer and its explanation only once the question is answered."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions = questions
        self._number = 0
        self._chosen: list[int] | None = None
        self._results: list[bool] = []

    @property
    def passed(self) -> bool | None:
        if self._results.count(False) >= FATAL_MISTAKES:
            return False
        return len(self._results) == len(self._questions) or None

    def receive(self, message: Any) -> None:
        question = self._questions[self._number]
        if self.passed is not None or message.get("number") != self._number:
            return
        match message:
            case {"type": "answer", "chosen": [*chosen]} if self._chosen is None and chosen:
                if all(n in range(len(question.texts["en"].options)) for n in chosen):
                    self._chosen = chosen
                    self._results.append(set(chosen) == question.answer)
                    if question.record:
                        question.record(self._results[-1])
            case {"type": "next"} if self._chosen is not None:
                self._number, self._chosen = self._number + 1, None

    def view(self) -> dict[str, Any]:
        question = self._questions[self._number]
        view = {
            "kind": "quiz",
            "number": self._number,
            "total": len(self._questions),
            "results": list(self._results),
            "multi": len(question.answer) > 1,
            "ask": {language: text.ask for language, text in question.texts.items()},
            "options": {language: text.options for language, text in question.texts.items()},
        }
        if self._chosen is None:
            return view
        return view | {
            "chosen": self._chosen,
            "answer": sorted(question.answer),
            "why": {language: text.why for language, text in question.texts.items()},
            "source": question.source,
        }


class Examiner:
    """Sets quizzes near a difficulty, and prefers what it has asked least."""

    def __init__(self, host: Host, banks: dict[str, Bank]) -> None:
        self._host = host
        self._banks = banks
        self._random: Random = SystemRandom()
        self._asked: Counter[int] = Counter()

    def subjects(self) -> list[dict[str, Any]]:
        due = len(self._cards())
        return [{"id": DUE, "due": due}] * bool(due) + [
            {"id": name, "title": bank.title or {}, "icon": bank.icon or name[0]}
            for name, bank in self._banks.items()
        ]

    def quiz(self, subject: str, difficulty: float) -> Quiz | None:
        """Too few due cards are made up from the banks."""
        if subject != DUE and subject not in self._banks:
            return None
        cards = self._cards()[:QUESTIONS] if subject == DUE else []
        pool = [t for n, b in self._banks.items() if subject in (n, DUE) for t in b.questions]
        templates = self._nearest(pool, difficulty, QUESTIONS - len(cards))
        return Quiz([*map(self._from_card, cards), *(draw(t, self._random) for t in templates)])

    def _nearest(self, pool: list[Template], difficulty: float, count: int) -> list[Template]:
        def distance(template: Template) -> float:
            worn = 0.5 * self._asked[id(template)]
            return abs(template.level - difficulty) + worn + self._random.uniform(0, 0.5)

        chosen = sorted(pool, key=distance)[:count]
        self._asked.update(map(id, chosen))
        return sorted(chosen, key=lambda template: template.level)

    def _cards(self) -> list[Card]:
        cards = self._host.due_cards()
        return [card for card in cards if card.answer and set(card.answer) <= set(card.options)]

    def _from_card(self, card: Card) -> Question:
        options = tuple(self._random.sample(card.options, len(card.options)))
        texts = dict.fromkeys(LANGUAGES, Text(card.question, options, card.explanation))
        return Question(texts, frozenset(map(options.index, card.answer)), record=card.record)
