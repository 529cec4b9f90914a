"""Missed questions as cards, scheduled by FSRS."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import UTC, datetime

import fsrs
from attrs import define

from xuexi_tutor._history import Review
from xuexi_tutor._quiz import Attempt, Question


@define
class Flashcard:
    question: Question
    topic: str
    module: str
    memory: fsrs.Card
    misses: int = 0
    weak: bool = True
    """Its last answer was not right."""

    @property
    def due(self) -> datetime:
        return self.memory.due


def replay(events: Iterable[Attempt | Review], retention: float) -> list[Flashcard]:
    """The cards that a course's events have made, the soonest due first."""
    # With fuzzing, each replay would give other dates.
    scheduler = fsrs.Scheduler(desired_retention=retention, enable_fuzzing=False)
    cards: dict[str, Flashcard] = {}

    def rate(card: Flashcard, right: bool, at: datetime) -> None:
        rating = fsrs.Rating.Good if right else fsrs.Rating.Again
        card.memory, _ = scheduler.review_card(card.memory, rating, at.astimezone(UTC))
        card.misses, card.weak = card.misses + (not right), not right

    for event in events:
        if isinstance(event, Review):
            if event.card in cards:
                rate(cards[event.card], event.right, event.at)
            continue
        for marked in event.marked:
            question, right = marked.question, marked.verdict == "correct"
            if marked.verdict == "open" or (right and question.id not in cards):
                continue
            fresh = Flashcard(question, event.quiz.topic, event.quiz.module, fsrs.Card(len(cards)))
            card = cards.setdefault(question.id, fresh)
            card.question = question  # a later quiz may have put its key right
            rate(card, right, event.at)
            if not right:
                card.memory.due = event.at  # so that a review straight after the quiz has it
    return sorted(cards.values(), key=lambda card: card.due)
