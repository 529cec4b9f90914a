"""Seeing and answering on third-party libraries and generated pages, checked by their own state."""

from __future__ import annotations

import asyncio
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import pages
from benchmarks.driving import Call, free_port, python, see_all, workspace
from benchmarks.targets import cell, markdown
from benchmarks.wire import Cdp, Json, chromium, ms_since
from fixtures import libraries
from fixtures.generator import generate

SEEDS = range(5000, 5020)


class Visit(NamedTuple):
    name: str
    see_ms: float
    answer_ms: float
    questions: int
    right: int


async def visit(
    call: Call,
    name: str,
    plan: Callable[[list[Json]], list[tuple[Json, Any]]],
    count_right: Callable[[], int],
    questions: int,
) -> Visit:
    """``plan`` pairs areas with their answers: labels to choose, or a text."""
    start = time.perf_counter()
    areas = await see_all(call)
    see_ms = ms_since(start)
    start = time.perf_counter()
    try:
        answers = plan([a for a in areas if a["kind"] in {"pick", "write"} and "locked" not in a])
        picks = [{"i": a["i"], "choose": list(to)} for a, to in answers if a["kind"] == "pick"]
        writes = [{"i": a["i"], "text": "".join(to)} for a, to in answers if a["kind"] == "write"]
        if picks:
            await call("hand_pick", picks=picks)
        if writes:
            await call("hand_write", writes=writes)
    except (RuntimeError, ValueError) as error:
        print(f"  {name}: {error}", file=sys.stderr)
    return Visit(name, see_ms, ms_since(start), questions, count_right())


async def library(call: Call, cdp: Cdp, site: Any, name: str) -> Visit:
    cases = [case for case in libraries.CASES[name] if case.kind != "arrange"]

    def plan(areas: list[Json]) -> list[tuple[Json, Any]]:
        return [(a, case.answer) for a in areas for case in cases if case.question in a["label"]]

    def right(state: Json) -> int:
        return sum(state.get(case.key) == case.expected for case in cases)

    def count_right() -> int:
        return right(site.wait(name, lambda state: right(state) == len(cases), 3))

    cdp.send("Page.navigate", url=site.url(name))
    cdp.wait_loaded(site.url(name))
    site.wait(name)
    return await visit(call, name, plan, count_right, len(cases))


async def generated(call: Call, cdp: Cdp, seed: int) -> Visit:
    quiz = generate(seed)
    wanted = [q.wanted if q.kind == "write" else list(q.wanted) for q in quiz.questions]

    def plan(areas: list[Json]) -> list[tuple[Json, Any]]:
        return list(zip(areas, wanted, strict=True))

    def count_right() -> int:
        return sum(a == b for a, b in zip(cdp.evaluate("readAnswers()"), wanted, strict=True))

    with pages.serve(free_port(), {"quiz": quiz.html}) as base:
        cdp.send("Page.navigate", url=f"{base}/quiz")
        cdp.wait_loaded(f"{base}/quiz")
        return await visit(call, f"seed {seed}", plan, count_right, len(wanted))


def row(name: str, visits: list[Visit]) -> list[str]:
    see = statistics.median(each.see_ms for each in visits)
    answer = statistics.median(each.answer_ms / each.questions for each in visits)
    right, asked = sum(each.right for each in visits), sum(each.questions for each in visits)
    return [name, cell(see), cell(answer), f"{right} of {asked}"]


async def measure(root: Path) -> str:
    port = free_port()
    folder = workspace(root, cdp={"endpoint": f"http://127.0.0.1:{port}"})
    rows = [["Page", "First eye_see, ms", "Answering, ms a question", "Held by the page"]]
    with libraries.serve() as site, chromium(port, folder / "profile", "about:blank") as cdp:
        async with python(folder) as call:
            await call("eye_open")
            rows += [row(name, [await library(call, cdp, site, name)]) for name in libraries.CASES]
            visits = [await generated(call, cdp, seed) for seed in SEEDS]
    slowest = max(visits, key=lambda each: each.answer_ms / each.questions)
    rows.append(row(f"Generator seeds {SEEDS[0]}-{SEEDS[-1]}, median", visits))
    return markdown([*rows, row(f"The slowest: {slowest.name}", [slowest])])


def report(root: Path) -> str:
    return asyncio.run(measure(root))
