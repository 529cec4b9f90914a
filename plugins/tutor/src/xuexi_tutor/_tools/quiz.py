"""edu_quiz, edu_review, and edu_answers for when they had to be asked in chat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Card
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_tutor import Settings
from xuexi_tutor._course import Course
from xuexi_tutor._files.quizzes import listed
from xuexi_tutor._history import converter
from xuexi_tutor._library import Library, due_cards
from xuexi_tutor._quiz import Answers, Attempt, Marked, Question, Quiz
from xuexi_tutor._review import ask_due, feedback, reschedule

IN_CHAT, VERSION = "tutor/in-chat.json", 1
_DISMISSED = Result(
    "The learner dismissed it, and nothing was scored. Ask what they would like instead.",
    {"outcome": "dismissed"},
)


@frozen
class QuizArguments:
    topic: str = arg("Its title", low=1, high=300)
    questions: tuple[Question, ...] = arg(low=1)
    module: str = arg("The id of the module that it tests; omit for practice", "", high=300)
    course: str = arg("Default: the one last opened", "", high=300)
    pass_ratio: float | None = arg("To raise the pass mark", None, low=0, high=1)
    note: str = arg("For the log", "", high=2000)

    def __attrs_post_init__(self) -> None:
        if len({question.id for question in self.questions}) < len(self.questions):
            raise ValueError("a question is there twice")


@frozen
class ReviewArguments:
    course: str = arg("Default: all", "", high=300)
    limit: int = arg("", 10, low=1, high=50)


@frozen
class AnswersArguments:
    answers: tuple[str | tuple[str, ...], ...] = arg(
        'One for each question, as the learner gave it: "B", "A, C", their words, or "" if skipped'
    )


@frozen
class Waiting:
    """Questions that are being asked in chat. Their key is fixed before any answer is heard."""

    asked: tuple[tuple[str, Question], ...]
    """Each with its course's slug."""
    quiz: Quiz | None = None
    """None for a review."""


class QuizTools:
    def __init__(self, host: Host, library: Library, settings: Settings) -> None:
        self._host = host
        self._library = library
        self._settings = settings

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        about = (
            f"Put up to {self._settings.max_quiz_questions} questions to the learner directly, and "
            f"get their graded answers. The pass mark is {self._settings.pass_ratio:.0%}."
        )
        register(Tool("edu_quiz", about, QuizArguments, self._edu_quiz, browser=False))
        about = "Put the missed questions that are due for review to the learner."
        register(Tool("edu_review", about, ReviewArguments, self._edu_review, browser=False))
        about = (
            "Grade the learner's answers, only after edu_quiz or edu_review said to ask in chat."
        )
        register(Tool("edu_answers", about, AnswersArguments, self._edu_answers, browser=False))

    @hookimpl
    def xuexi_add_cards(self, register: Callable[[Card], None]) -> None:
        for course, card in due_cards(self._library.courses()):
            asked = card.question
            record = partial(course.record_review, asked.id)
            register(Card(asked.question, asked.options, asked.key, asked.explanation, record))

    async def _edu_quiz(self, call: Call, args: QuizArguments) -> Result:
        course = self._library.get(args.course)
        quiz = self._quiz(course, args)
        course.check_log()
        if not self._host.person.reachable:
            course.record_unanswered(quiz, in_chat=True)
            return self._ask_in_chat(Waiting(tuple((course.slug, q) for q in quiz.questions), quiz))
        # Recording is part of the wait, so answers are kept even if the model never comes back.
        ask = partial(self._ask, course, quiz)
        return await call.wait(("edu_quiz", course.slug, quiz), ask, "the learner's answers")

    def _quiz(self, course: Course, args: QuizArguments) -> Quiz:
        most, least = self._settings.max_quiz_questions, self._settings.pass_ratio
        if len(args.questions) > most:
            message = f"A quiz has at most {most} questions, not {len(args.questions)}."
            raise XuexiError("ARG", "TOO_MANY_QUESTIONS", message, "Keep the most telling ones.")
        if args.pass_ratio is not None and args.pass_ratio < least:
            message = f"The pass mark cannot be lowered from {least:g}."
            raise XuexiError("ARG", "BAD_VALUE", message, "Only the user can: tutor.pass_ratio.")
        named = args.module.strip()
        module = course.module(named) if named else course.syllabus().find(args.topic)
        mark = args.pass_ratio or least
        return Quiz(args.topic, args.questions, mark, module.id if module else "", args.note)

    async def _ask(self, course: Course, quiz: Quiz) -> Result:
        person = self._host.person
        answers = await person.ask(quiz.topic, [question.prompt for question in quiz.questions])
        if answers is None:
            course.record_unanswered(quiz, in_chat=False)
            return _DISMISSED
        attempt = Attempt(quiz, tuple(answers), datetime.now(UTC))
        course.record(attempt)
        self._tell(attempt.marked, attempt.summary)
        return _graded(attempt)

    async def _edu_review(self, call: Call, args: ReviewArguments) -> Result:
        courses = self._library.chosen(args.course)

        async def review() -> Result:
            due = [(course, card.question) for course, card in due_cards(courses)[: args.limit]]
            if not due:
                return Result("No cards are due.", {"outcome": "nothing_due", "due": 0})
            if not self._host.person.reachable:
                return self._ask_in_chat(Waiting(tuple((c.slug, q) for c, q in due)))
            if (marked := await ask_due(self._host.person, "Review", due)) is None:
                return _DISMISSED
            self._tell(marked, "")
            return _reviewed(marked, len(due_cards(courses)))

        key = ("edu_review", *(course.slug for course in courses))
        return await call.wait(key, review, "the learner's answers")

    def _tell(self, marked: Sequence[Marked], summary: str) -> None:
        lines = [f"{n}. {feedback(each)}" for n, each in enumerate(marked, 1)]
        self._host.person.tell("\n".join(["", *lines, summary]))

    def _ask_in_chat(self, waiting: Waiting) -> Result:
        self._host.store.save(IN_CHAT, VERSION, {"waiting": converter().unstructure(waiting)})
        lines = [
            "There is no terminal or screen, so ask these in chat, word for word and with no "
            "hints. End your turn; when the learner has replied, give their answers to edu_answers."
        ]
        for n, (_, question) in enumerate(waiting.asked, 1):
            lines.append(f"{n}. {question.question}{' (all that apply)' * question.prompt.multi}")
            lines += [f"   {letter}. {option}" for letter, option in question.lettered.items()]
        asked = [{"question": q.question, "options": list(q.options)} for _, q in waiting.asked]
        return Result("\n".join(lines), {"outcome": "no_channel", "questions": asked})

    async def _edu_answers(self, call: Call, args: AnswersArguments) -> Result:
        store = self._host.store
        with store.lock(IN_CHAT):
            if not (saved := (store.load(IN_CHAT, VERSION) or {}).get("waiting")):
                hint = "The learner answers edu_quiz and edu_review directly."
                raise XuexiError("USAGE", "NOT_ASKED", "Nothing is being asked in chat.", hint)
            waiting = converter().structure(saved, Waiting)
            due = [(self._library.get(slug), question) for slug, question in waiting.asked]
            answers = _heard([question for _, question in due], args.answers)
            if waiting.quiz:
                attempt = Attempt(waiting.quiz, answers, datetime.now(UTC), in_chat=True)
                due[0][0].record(attempt)
                result = _graded(attempt)
            else:
                result = _reviewed(
                    reschedule(due, answers), len(due_cards(self._library.courses()))
                )
            store.save(IN_CHAT, VERSION, {"waiting": None})
        return result


def _heard(questions: Sequence[Question], said: Answers) -> tuple[tuple[str, ...], ...]:
    if len(said) != len(questions):
        message = f"There are {len(questions)} questions and {len(said)} answers."
        raise XuexiError("ARG", "BAD_VALUE", message, 'Give "" for one that was skipped.')
    answers = []
    for n, (question, given) in enumerate(zip(questions, said, strict=True), 1):
        try:
            answers.append(question.read([given] if isinstance(given, str) else given))
        except ValueError as error:
            hint = "Ask the learner which they mean."
            raise XuexiError("ARG", "BAD_VALUE", f"Question {n}: {error}.", hint) from None
    return tuple(answers)


def _graded(attempt: Attempt) -> Result:
    module = attempt.quiz.module
    if attempt.score is None:
        step = "Judge the answers for the learner. Only questions with options can pass a module."
    elif not attempt.passed:
        step = "Teach what was missed in another way, then quiz again with new questions."
    elif module:
        step = f"Explain what was missed, if anything, then complete {module} with edu_course."
    else:
        step = "It named no module, so it completes none."
    text, results = _results(attempt.marked)
    facts = {name: getattr(attempt, name) for name in ("score", "passed", "points", "gradable")}
    data = {"outcome": "graded", "module": module, "in_chat": attempt.in_chat, "results": results}
    return Result(f"{attempt.summary}\n{text}\n{step}", data | facts)


def _reviewed(marked: Sequence[Marked], left: int) -> Result:
    right = sum(each.verdict == "correct" for each in marked)
    text, results = _results(marked)
    data = {"outcome": "graded", "right": right, "due": left, "results": results}
    return Result(f"{right} of {len(marked)} right; {left} more due.\n{text}", data)


def _results(marked: Sequence[Marked]) -> tuple[str, list[dict[str, Any]]]:
    lines, results = [], []
    for n, each in enumerate(marked, 1):
        question, verdict = each.question, each.verdict
        lines.append(f"{n}. {'open, for you to judge' if verdict == 'open' else verdict}")
        if verdict != "correct":
            lines[-1] += f": {question.question}\n   answered: {listed(each.given) or '(nothing)'}"
            lines[-1] += f"\n   expected: {listed(question.key)}" if question.key else ""
        facts = {"answered": list(each.given), "expected": list(question.key)}
        results.append({"question": question.question, "verdict": verdict, **facts})
    return untrusted("\n".join(lines), "answers"), results
