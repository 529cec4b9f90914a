"""Time the default preset at a usual size and at ten times that. Linear cost is a ratio of 10.

CPU is that of xuexi's process, and of the whole browser. Answers and clicks are checked over a
separate CDP connection.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil
from xuexi_agent import practice

from benchmarks import pages
from benchmarks.driving import (
    Call,
    answer_all,
    free_port,
    number,
    python,
    scratch,
    see_all,
    workspace,
)
from benchmarks.targets import cell, markdown
from benchmarks.wire import Cdp, chromium, ms_since

T = TypeVar("T")
SIZES = {"native": 200, "divs": 200, "nodes": 25_000, "frames": 5, "notes": 10_000}
UNITS = {"native": "native questions", "divs": "questions in plain divs"}
NODES_PER_CARD = 5
REPEATS = 3


class Cost(NamedTuple):
    wall: float
    ours: float
    browser: float


def browser_cpu() -> dict[int, float]:
    """The seconds used so far by each of our descendants."""
    used = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            used[process.pid] = sum(process.cpu_times()[:2])
    return used


def html(kind: str, size: int, port: int) -> str:
    match kind:
        case "native":
            main = pages.quiz_form(pages.questions(size)) + pages.QUIZ_SCRIPT
        case "divs":
            quiz = pages.questions(size, ("radio", "checkbox", "radio"))
            main = "".join(map(pages.div_question, quiz))
            main += f"<button>Submit</button>{pages.QUIZ_SCRIPT}"
        case "nodes":
            main = pages.COUNTER + pages.cards(size // NODES_PER_CARD)
        case "frames":
            main = f'<iframe src="http://localhost:{port}/framed"></iframe>' * size
        case _:
            main = "<p>A lesson.</p>"
    return pages.course_page(kind.title(), main)


@dataclass
class Trial:
    """One page at one size, in a session of its own."""

    call: Call
    cdp: Cdp
    folder: Path
    size: int
    costs: dict[str, list[Cost]] = field(default_factory=lambda: defaultdict(list))

    async def timed(self, name: str, work: Awaitable[T]) -> T:
        before = browser_cpu()
        start, cpu = time.perf_counter(), time.process_time()
        result = await work
        wall, ours = ms_since(start), (time.process_time() - cpu) * 1000
        theirs = sum(used - before.get(pid, 0) for pid, used in browser_cpu().items()) * 1000
        self.costs[name].append(Cost(wall, ours, theirs))
        return result

    async def afresh(self, name: str, work: Callable[[], Awaitable[T]]) -> T:
        """Time a read, each time after a change to the page, so that none comes from memory."""
        for _ in range(REPEATS):
            self.cdp.evaluate("document.body.dataset.stamp = Math.random()")
            result = await self.timed(name, work())
        return result

    async def native(self) -> None:
        await self.divs()
        await self.timed("no xuexi: raw CDP types in a quarter of the boxes", self._type_raw())

    async def _type_raw(self) -> None:
        """The browser's own cost of an input grows with the page."""
        for n in range(4, self.size, 20):
            self.cdp.evaluate(f"q{n}.focus()")
            self.cdp.send("Input.insertText", text="More")
            self.cdp.evaluate(f"q{n}.blur()")

    async def divs(self) -> None:
        areas = await self.afresh("see all pages", lambda: see_all(self.call))
        await self.timed("answer all", answer_all(self.call, areas))
        answers = self.cdp.evaluate("readAnswers()")["answers"].values()
        if sum(map(bool, answers)) != self.size:
            raise RuntimeError("the page does not hold every answer")
        await self.timed("eye_check", self.call("eye_check", submit=number(areas, "button")))

    async def nodes(self) -> None:
        seen = await self.afresh("eye_see", lambda: self.call("eye_see"))
        await self.afresh("eye_list with find", lambda: self.call("eye_list", find="Course 4999 "))
        await self.afresh("eye_text", lambda: self.call("eye_text"))
        button = number(seen["areas"], "button", "Enlarge")
        await self.afresh("hand_click", lambda: self.call("hand_click", i=button))
        if self.cdp.evaluate("zoom.textContent") != str(REPEATS):
            raise RuntimeError("the button was not pressed")

    async def frames(self) -> None:
        areas = await self.afresh("see all pages", lambda: see_all(self.call))
        if sum(area["kind"] == "pick" for area in areas) != 2 * self.size:
            raise RuntimeError("not every frame's questions were seen")
        await self.timed("answer all", answer_all(self.call, areas))

    async def notes(self) -> None:
        await self.call("hand_note", tag="lesson", text="The first")
        [file] = self.folder.glob(".xuexi/notes/*.jsonl")
        first = json.loads(file.read_bytes().splitlines()[-1])
        with file.open("a", encoding="utf-8") as notes:
            notes.writelines(f"{json.dumps(first | {'text': str(n)})}\n" for n in range(self.size))
        opened = await self.afresh("eye_open", lambda: self.call("eye_open"))
        if opened["notes"][0]["text"] != str(self.size - 1):
            raise RuntimeError("the newest note did not come back")
        await self.afresh("hand_note", lambda: self.call("hand_note", tag="lesson", text="More"))


async def measure(kind: str, size: int, root: Path) -> dict[str, Cost]:
    port, debugging = free_port(), free_port()
    framed = pages.document("Part", pages.quiz_form(pages.questions(2)))
    site = {"page": html(kind, size, port), "framed": framed}
    folder = workspace(root, cdp={"endpoint": f"http://127.0.0.1:{debugging}"})
    with (
        pages.serve(port, site) as base,
        chromium(debugging, folder / "profile", f"{base}/page") as cdp,
    ):
        async with python(folder) as call:
            trial = Trial(call, cdp, folder, size)
            await trial.timed("attach and first look", call("eye_open"))
            await getattr(trial, kind)()
    return {
        name: Cost(*map(statistics.median, zip(*costs, strict=True)))
        for name, costs in trial.costs.items()
    }


async def video(root: Path) -> str:
    """Our share of a core over three seconds, from a second after a video starts."""
    folder = workspace(root, cdp={"headless": True, "throwaway": True})
    with practice.serve() as course:
        async with python(folder) as call:
            await call("hand_goto", url=course.url("en"))
            playing = asyncio.ensure_future(
                call("hand_play", i=number(await see_all(call), "media"))
            )
            await asyncio.sleep(1)
            start, cpu = time.perf_counter(), time.thread_time()  # the course has its own thread
            await asyncio.wait([playing], timeout=3)
            waited = time.perf_counter() - start
            share = (time.thread_time() - cpu) / waited
            if not (await playing)["finished"]:
                raise RuntimeError("the video did not finish")
    return f"Waiting on a video, over {waited:.1f} s: {share:.2%} of a core (target: under 1%)."


async def report(kinds: list[str], root: Path) -> str:
    rows = [["At 1x", "Work", "1x, ms", "10x, ms", "Ratio", "Our CPU ratio", "Browser CPU ratio"]]
    for kind in (kind for kind in kinds if kind in SIZES):
        print(f"{time.strftime('%X')} {kind}", file=sys.stderr)
        small, large = [await measure(kind, SIZES[kind] * times, root) for times in (1, 10)]
        for name, usual in small.items():
            ratios = [b / a if a else None for a, b in zip(usual, large[name], strict=True)]
            figures = map(cell, [usual.wall, large[name].wall, *ratios])
            rows.append([f"{SIZES[kind]:,} {UNITS.get(kind, kind)}", name, *figures])
    return markdown(rows) + (f"\n\n{await video(root)}" if "video" in kinds else "")


def main() -> None:
    everything = [*SIZES, "video"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=everything, default=everything)
    kinds = parser.parse_args().only
    with scratch() as root:
        print(asyncio.run(report(kinds, root)))


if __name__ == "__main__":
    main()
