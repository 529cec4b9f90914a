"""Quizzes on real UI libraries are answered by the tools alone, judged by the library's state."""

import asyncio
from functools import partial

import pytest

from fixtures.libraries import CASES, FURTHER
from tests.page.kit import areas, ok, pick, write

QUIZZES = CASES | FURTHER


async def arrange(xuexi, area, order):
    for place, label in enumerate(order):
        [now] = [each for each in await areas(xuexi, "arrange") if each["i"] == area["i"]]
        if now["items"][place]["label"] != label:
            [item] = [each for each in now["items"] if each["label"] == label]
            await ok(xuexi, "hand_drag", **{"from": item["i"], "to": now["items"][place]["i"]})


def holds(case, state):
    return state.get(case.key) == case.expected


async def answer(xuexi, found, case):
    [area] = [each for each in found if case.question in each["label"]]
    if "slider" in case.widget and case.kind == "pick":  # a slider takes its number as text
        await write(xuexi, area, *case.answer)
        return
    assert area["kind"] == case.kind
    if case.kind == "write":
        assert area["value"].split() == case.earlier.split()
        await write(xuexi, area, case.answer)
    elif case.kind == "arrange":
        await arrange(xuexi, area, case.answer)
    else:
        assert area["options"] == case.options or (case.dropdown and area["options"] is None)
        assert area["chosen"] == case.earlier or (case.dropdown and area["chosen"] is None)
        assert area["multi"] in {case.multi, None}
        await pick(xuexi, area, *case.answer)


def visits():
    for name in QUIZZES:
        yield pytest.param(name, False, id=f"{name}-plain")
        slow = [pytest.mark.slow] * (name in FURTHER)
        yield pytest.param(name, True, id=f"{name}-framed", marks=slow)


@pytest.mark.parametrize(("name", "framed"), list(visits()))
async def test_every_question_of_a_library_is_answered(name, framed, libraries, xuexi, tab):
    libraries.reset()
    await tab.goto(libraries.url(name, framed=framed))
    await asyncio.to_thread(libraries.wait, name)
    found = await areas(xuexi, "pick", "write", "arrange")
    shown = (await ok(xuexi, "eye_see")).text
    misses = []
    for case in QUIZZES[name]:
        try:
            await answer(xuexi, found, case)
            state = await asyncio.to_thread(libraries.wait, name, partial(holds, case), 5)
            assert holds(case, state), state.get(case.key)
        except (AssertionError, ValueError) as miss:
            misses.append(f"{case.key} ({case.widget}): {miss}")
    assert not misses, "\n".join([*misses, shown])
    assert len(found) == len(QUIZZES[name]), shown
    assert not libraries.side_effects(name)
