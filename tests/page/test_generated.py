"""Seeded quiz pages are seen as their generator meant them, and answered by the page's own word."""

import os
import re

import pytest

from fixtures.generator import generate
from tests.page.kit import areas, ok, pick, write

FIRST = int(os.environ.get("XUEXI_FIRST_SEED", "0"))


def bare(labels, question):
    """Labels as the generator has them: without their letters."""
    pattern = r"^[(（]?[A-Ha-h][)）.、．:：]?\s*" if question.lettered else "^"
    return [re.sub(r"^\[picture: (.*)\]$", r"\1", re.sub(pattern, "", each)) for each in labels]


def check_grouping(area, question, quiz):
    assert area["kind"] == question.kind
    for part in re.split(r"_{2,}", question.text):
        assert part.strip() in area["label"]
    others = [
        each.text
        for each in quiz.questions
        if each.text not in question.text and not ("___" in area["label"] and each.kind == "write")
    ]
    assert not [text for text in others if text in area["label"]]
    if question.kind == "write":
        assert area["value"] == question.earlier
        return
    if not (question.options_hidden and area["options"] is None):
        assert bare(area["options"], question) == list(question.options)
    assert area["multi"] is question.multi or (
        area["multi"] is None and not question.multi_declared
    )
    if area["chosen"] is not None:
        assert sorted(bare(area["chosen"], question)) == sorted(question.earlier)


async def work(seed, xuexi, tab):
    quiz = generate(seed)
    await tab.show(quiz.html)
    found = [
        area for area in await areas(xuexi, "pick", "write", "arrange") if "locked" not in area
    ]
    shown = f"{[each.style for each in quiz.questions]}\n{(await ok(xuexi, 'eye_see')).text}"
    assert len(found) == len(quiz.questions), shown
    for area, question in zip(found, quiz.questions, strict=True):
        check_grouping(area, question, quiz)
    for area, question in zip(found, quiz.questions, strict=True):
        if question.kind == "write":
            await write(xuexi, area, question.wanted)
        else:
            await pick(xuexi, area, *question.wanted)
    wanted = [each.wanted if each.kind == "write" else list(each.wanted) for each in quiz.questions]
    assert await tab.evaluate("readAnswers()") == wanted
    assert not await tab.evaluate("readSideEffects()")


@pytest.mark.parametrize("seed", range(24))
async def test_a_generated_quiz_is_grouped_and_answered(seed, xuexi, tab):
    await work(seed, xuexi, tab)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(FIRST, FIRST + 500))
async def test_five_hundred_generated_quizzes(seed, xuexi, tab):
    await work(seed, xuexi, tab)
