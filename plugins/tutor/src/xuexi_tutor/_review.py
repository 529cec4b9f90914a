"""Going through cards that are due."""

from __future__ import annotations

from collections.abc import Sequence

from xuexi_hookspecs.services import Person

from xuexi_tutor._course import Course
from xuexi_tutor._files.quizzes import listed
from xuexi_tutor._quiz import Answers, Marked, Question

Due = Sequence[tuple[Course, Question]]


async def ask_due(person: Person, title: str, due: Due) -> list[Marked] | None:
    """Ask, and reschedule each card. None, and no change, if the person dismisses them."""
    answers = await person.ask(title, [question.prompt for _, question in due])
    return None if answers is None else reschedule(due, answers)


def reschedule(due: Due, answers: Answers) -> list[Marked]:
    results = []
    for (course, question), given in zip(due, answers, strict=True):
        results.append(Marked(question, tuple(given)))
        course.record_review(question.id, results[-1].verdict == "correct")
    return results


def feedback(marked: Marked) -> str:
    """What the person is told about one answer."""
    question = marked.question
    key = listed(question.key)
    said = {
        "correct": "✓ Right.",
        "partial": f"~ Partly right. Answer: {key}",
        "open": "· Your tutor will look at this one.",
    }.get(marked.verdict, f"✗ Answer: {key}")
    explained = question.explanation.strip() and marked.verdict != "open"
    return f"{said}\n  {question.explanation.strip()}" if explained else said
