"""Grading, mastery, the fall back to chat, and cards."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest
from xuexi_tutor._cards import replay
from xuexi_tutor._history import Review
from xuexi_tutor._quiz import Attempt, Question, Quiz

from tests.tutor.kit import EVEN, FOLDER, HALF, WHY, code, ok, quiz, read
from xuexi_core import open_session


@pytest.mark.parametrize(
    ("answers", "verdicts", "score"),
    [
        ([("4",), ("2", "4"), ("So",)], ["correct", "correct", "open"], 1),
        ([("4",), ("2",), ()], ["correct", "partial", "open"], 0.75),
        ([(), ("1", "2", "4"), ()], ["skipped", "wrong", "open"], 0),
    ],
)
async def test_code_grades_a_quiz_and_leaves_open_answers_out(tutor, answers, verdicts, score):
    graded = await quiz(tutor, [HALF, EVEN, WHY], answers)
    assert [result["verdict"] for result in graded["results"]] == verdicts
    assert (graded["score"], graded["passed"]) == (score, score == 1)
    assert f"({score:.0%})" in read("quizzes.md")
    assert "Two fours" not in repr(tutor.person.asked)
    assert "Two fours" in tutor.person.told[0]


async def test_exactly_the_pass_mark_passes(tutor):
    questions = [{**HALF, "question": f"Question {n}"} for n in range(5)]
    assert (await quiz(tutor, questions, [("4",)] * 4 + [()]))["passed"]


@pytest.mark.parametrize(
    "change",
    [
        {"questions": [{**HALF, "answer": ["5"]}]},
        {"questions": [{**HALF, "answer": []}]},
        {"questions": [{**HALF, "answer": ["2", "4"]}]},
        {"questions": [{**HALF, "options": ["4", "4 "]}]},
        {"questions": [HALF, HALF]},
        {"questions": [{**HALF, "question": f"Q{n}"} for n in range(7)]},
        {"pass_ratio": 0.1},
        {"module": "m9"},
    ],
)
async def test_a_faulty_quiz_never_reaches_the_learner(tutor, change):
    reply = await tutor.call("edu_quiz", {"topic": "Check", "questions": [HALF], **change})
    assert reply.error.category in {"ARG", "USAGE"}
    assert not tutor.person.asked and not (FOLDER / "quizzes.md").exists()


async def test_only_a_pass_on_that_module_completes_it(tutor):
    for questions, answers, module in [
        ([HALF], [("4",)], ""),
        ([HALF], [("4",)], "m2"),
        ([WHY], [("To share",)], "m1"),
        ([HALF], None, "m1"),
        ([HALF], [("2",)], "m1"),
    ]:
        await quiz(tutor, questions, answers, module=module)
        assert await code(tutor, "edu_course", action="complete", module="m1") == "NOT_MASTERED"
    await quiz(tutor, [EVEN], [("2", "4")], module="m1")
    async with open_session("tutor") as restarted:
        await ok(restarted, "edu_course", action="complete", module="m1")
    assert "- [x] m1 · Halves" in read("syllabus.md")


async def test_a_learner_can_test_out_of_a_later_module_with_no_lesson(tutor):
    await quiz(tutor, [HALF], [("4",)], module="m2")
    status = await ok(tutor, "edu_course", action="complete", module="m2")
    assert [module["done"] for module in status["modules"]] == [False, True]


async def test_a_quiz_titled_as_a_module_is_on_that_module(tutor):
    tutor.person.replies.append([("4",)])
    assert (await ok(tutor, "edu_quiz", topic="thirds", questions=[HALF]))["module"] == "m2"


async def test_a_slow_learner_is_asked_once_and_recorded_once(tutor):
    tutor.person.replies.append(answer := asyncio.get_running_loop().create_future())
    arguments = {"topic": "Check", "questions": [HALF]}
    for _ in range(2):
        assert (await tutor.call("edu_quiz", arguments, limit_s=0.05)).error.code == "PENDING"
    answer.set_result([("4",)])
    assert (await ok(tutor, "edu_quiz", **arguments))["passed"]
    assert len(tutor.person.asked) == read("quizzes.md").count("## Check") == 1


async def test_with_nobody_to_reach_it_is_asked_in_chat_and_the_log_says_so(tutor):
    tutor.person.reachable = False
    asked = await ok(tutor, "edu_quiz", topic="Check", module="m1", questions=[HALF, EVEN, WHY])
    assert asked["outcome"] == "no_channel"
    assert "asked in chat" in read("quizzes.md") and "expected" not in read("quizzes.md")
    async with open_session("tutor") as later:
        for unclear in (["B"], ["Z", "", ""], ["A, B", "", ""]):
            assert await code(later, "edu_answers", answers=unclear) == "BAD_VALUE"
        graded = await ok(later, "edu_answers", answers=["4", "ｂ、C", "Fairness"])
        assert (graded["passed"], graded["in_chat"]) == (True, True)
        assert await code(later, "edu_answers", answers=["B", "BC", ""]) == "NOT_ASKED"
    assert "the model passed the answers on" in read("quizzes.md")


async def test_the_model_cannot_answer_a_quiz_that_reached_the_learner(tutor):
    await quiz(tutor, [HALF], None)
    assert await code(tutor, "edu_answers", answers=["B"]) == "NOT_ASKED"


async def test_missed_questions_are_due_until_they_are_recalled(tutor):
    await quiz(tutor, [HALF, EVEN, WHY], [("2",), ("2", "4"), ()], module="m1")
    status = await ok(tutor, "edu_course", action="status")
    assert status["weak_spots"] == [{"question": "Half of 8?", "module": "m1", "misses": 1}]
    tutor.person.replies += [None, [("4",)]]
    assert (await ok(tutor, "edu_review"))["outcome"] == "dismissed"
    assert (await ok(tutor, "edu_review"))["right"] == 1
    assert (await ok(tutor, "edu_review"))["outcome"] == "nothing_due"
    assert not (await ok(tutor, "edu_course", action="status"))["weak_spots"]


async def test_a_review_falls_back_to_chat_too(tutor):
    await quiz(tutor, [HALF], [()])
    tutor.person.reachable = False
    assert (await ok(tutor, "edu_review"))["outcome"] == "no_channel"
    assert (await ok(tutor, "edu_answers", answers=["b"]))["due"] == 0


async def test_due_cards_are_offered_to_other_plugins(tutor):
    await quiz(tutor, [HALF], [("6",)])
    [card] = tutor.due_cards()
    assert (card.question, card.options, card.answer) == ("Half of 8?", ("2", "4", "6"), ("4",))
    card.record(True)
    assert not tutor.due_cards()


def test_intervals_grow_with_each_recall_and_shrink_at_a_lapse():
    question = Question(question="Q", options=("a", "b"), answer=("a",))
    events = [Attempt(Quiz("T", (question,), 0.8), (("b",),), datetime(2026, 1, 1, tzinfo=UTC))]
    gaps = []
    for right in [True] * 6 + [False]:
        at = replay(events, 0.9)[0].due
        events.append(Review(question.id, right, at))
        gaps.append(replay(events, 0.9)[0].due - at)
    assert gaps[:6] == sorted(set(gaps[:6]))
    assert gaps[5] > timedelta(days=7) and gaps[6] < timedelta(hours=1)


async def test_a_history_from_a_later_version_is_refused(tutor):
    with (FOLDER / "history.jsonl").open("a", encoding="utf-8") as history:
        print(json.dumps({"version": 2}), file=history)
    assert await code(tutor, "edu_course", action="status") == "NEWER_FORMAT"
