"""``quizzes.md``: the log of quizzes, for the person to read. Nothing is read back from it."""

from __future__ import annotations

from collections.abc import Sequence

from xuexi_tutor._files.document import one_line, plain
from xuexi_tutor._quiz import Attempt, Marked, Quiz

SIGNS = {"correct": "✅", "partial": "🟡", "wrong": "❌", "skipped": "⏭️", "open": "📝"}
_CHAT = "asked in chat, since there was no terminal or screen"


def graded_entry(attempt: Attempt) -> list[str]:
    how = f"{_CHAT}; the model passed the answers on" if attempt.in_chat else ""
    lines = _head(attempt.quiz, attempt.summary, f"{attempt.at.astimezone().date()}", how)
    for marked in attempt.marked:
        lines += marked_lines(marked)
    note = plain(attempt.quiz.note)
    return [*lines, "", f"> {note}"] if note else lines


def unanswered_entry(quiz: Quiz, day: str, *, in_chat: bool) -> list[str]:
    """It leaves the key out, since the questions may yet be answered."""
    lines = _head(quiz, "asked in chat" if in_chat else "dismissed", day, _CHAT if in_chat else "")
    return [*lines, *(f"- {plain(each.question)}" for each in quiz.questions)]


def marked_lines(marked: Marked) -> list[str]:
    question = marked.question
    lines = [f"- {SIGNS[marked.verdict]} {one_line(question.question)}"]
    lines.append(f"  - answered: {listed(marked.given) or '(skipped)'}")
    if marked.verdict != "correct":
        facts = {"expected": listed(question.key), "why": one_line(question.explanation)}
        lines += [f"  - {name}: {text}" for name, text in facts.items() if text]
    return lines


def listed(answers: Sequence[str]) -> str:
    return "; ".join(map(one_line, answers))


def _head(quiz: Quiz, outcome: str, day: str, how: str) -> list[str]:
    facts = filter(None, [day, quiz.module and f"module {quiz.module}", how])
    return [f"## {one_line(quiz.topic)} — {outcome}", "", f"> {' · '.join(facts)}", ""]
