"""Time every course tool by each way in, answering on pages that others built, and a lesson.

Each way has a browser and a workspace of its own, and reads only the text that a model would get.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import re
import socket
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from xuexi_llm.toolbox import Xuexi

from benchmarks import lesson, pages, widgets
from benchmarks.driving import XUEXI, command, free_port, run, scratch, workspace
from benchmarks.reviewer import WRITTEN
from benchmarks.targets import cell, markdown
from benchmarks.wire import Json, Mcp, chromium, compact, ms_since, stop
from xuexi_core import open_session

Say = Callable[[str, Json], Awaitable[str]]
"""Calls a tool, and gives the text of its result."""

ROUNDS = 5
FAILED = re.compile(r"\b(?:ARG|USAGE|WORLD|TOOL) [A-Z_]+:")
WAITS = {"hand_play": " (a 3 s clip)", "hand_read": " (paced)", "eye_check": " (two reviewers)"}
PAD = """<div style="height:60px;background:#eee" onpointerup="zoom.textContent++">Pad</div>
<script>
  addEventListener('keydown', event => event.key === 'Escape' && zoom.textContent++);
  addEventListener('click', ({target}) =>
    target.textContent === 'Submit' && target.replaceWith('Submitted'));
</script>"""


@asynccontextmanager
async def by_python(folder: Path) -> AsyncIterator[Say]:
    async with open_session(folder / "preset.yaml", workspace=folder) as session:

        async def say(tool: str, arguments: Json) -> str:
            return (await session.call(tool, arguments)).text

        yield say


@asynccontextmanager
async def by_mcp(folder: Path) -> AsyncIterator[Say]:
    mcp = Mcp([*command(folder), "mcp"], dict(os.environ), folder)

    async def say(tool: str, arguments: Json) -> str:
        return mcp.call(tool, arguments).text

    try:
        mcp.handshake()
        yield say
    finally:
        stop([mcp.process.pid])


@asynccontextmanager
async def by_command(folder: Path) -> AsyncIterator[Say]:
    async def say(tool: str, arguments: Json) -> str:
        return run([*command(folder), "call", tool, compact(arguments)])

    try:
        yield say
    finally:
        run([*command(folder), "stop"])


@asynccontextmanager
async def by_llm(folder: Path) -> AsyncIterator[Say]:
    with click.Context(click.Command("llm")):  # a toolbox lasts as long as its command
        toolbox = Xuexi(str(folder / "preset.yaml"), workspace=str(folder))
        tools: dict[str, Any] = {tool.name: tool.implementation for tool in toolbox.tools()}

        async def say(tool: str, arguments: Json) -> str:
            return str(tools[tool](**arguments).output)

        yield say


WAYS = {
    "Python": by_python,
    "MCP": by_mcp,
    "xuexi call": by_command,
    "llm": by_llm,
    "Firefox": by_python,
}


@contextmanager
def firefox_settings() -> Iterator[Json]:
    """A throwaway Firefox, whose proxy refuses whatever it would ask beyond loopback."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy: Json = {"type": 1, "failover_direct": False, "allow_bypass": False}
        for kind in ("http", "ssl"):
            proxy |= {kind: "127.0.0.1", f"{kind}_port": deaf.getsockname()[1]}
        prefs = {f"network.proxy.{key}": value for key, value in proxy.items()}
        yield {"headless": True, "throwaway": True, "prefs": prefs | {"network.trr.mode": 5}}


def quiz_page(first: int) -> str:
    """Twenty questions that the gate has not met, so that it has to review them."""
    quiz = pages.questions(first + 20)[first:]
    return pages.course_page("Quiz", pages.COUNTER + PAD + pages.quiz_form(quiz))


def numbers(seen: str, words: str) -> list[int]:
    return [int(i) for i in re.findall(rf"^\[(\d+)\] {words}", seen, re.MULTILINE)]


async def every_tool(say: Say, base: str) -> dict[str, float]:
    """The median of each tool. The gate reviews and hands in once a round."""
    times = defaultdict(list)

    async def timed(tool: str, /, **arguments: object) -> str:
        start = time.perf_counter()
        text = await say(tool, arguments)
        times[tool].append(ms_since(start))
        if FAILED.search(text):
            raise RuntimeError(f"{tool}: {text[-400:]}")
        return text

    await say("eye_open", {})
    for round_ in range(ROUNDS):
        await timed("hand_goto", url=f"{base}/quiz{round_}")
        for tool in ("eye_open", "eye_list", "eye_text"):
            await timed(tool)
        await timed("eye_shot", force=True)
        await timed("hand_click", text="Enlarge")
        await timed("hand_press", keys="Escape")
        await timed("hand_drag", **{"from": {"x": 400, "y": 260}, "to": {"x": 600, "y": 260}})
        await timed("hand_scroll", px=300)
        await timed("hand_tab", index=0)
        await timed("hand_note", tag="general", text=f"Round {round_}")
        seen = await timed("eye_see")
        for i in numbers(seen, "pick"):
            await timed("hand_pick", picks=[{"i": i, "choose": ["A"]}])
        for i in numbers(seen, "write"):
            await timed("hand_write", writes=[{"i": i, "text": WRITTEN}])
        checked = await timed("eye_check", submit=numbers(seen, "button: Submit")[0])
        handed = await timed("hand_submit", ticket=re.findall(r'"ticket": "([^"]+)"', checked)[0])
        if "Submitted" not in handed:
            raise RuntimeError(f"the page took no hand-in: {handed}")
    seen = await say("hand_goto", {"url": f"{base}/lesson"})
    await timed("hand_play", i=numbers(seen, "media")[0])
    await timed("hand_read", i=numbers(seen, "document")[0])
    return {tool: statistics.median(each) for tool, each in times.items()}


async def measure(way: str, base: str, root: Path) -> dict[str, float]:
    print(f"{time.strftime('%X')} {way}", file=sys.stderr)
    with ExitStack() as stack:
        if way == "Firefox":
            settings = stack.enter_context(firefox_settings())
            folder = workspace(root, driver="bidi", bidi=settings)
        else:
            port = free_port()
            folder = workspace(root, cdp={"endpoint": f"http://127.0.0.1:{port}"})
            stack.enter_context(chromium(port, folder / "profile", f"{base}/blank"))
        async with WAYS[way](folder) as say:
            return await every_tool(say, base)


def tools(root: Path, ways: list[str]) -> str:
    site = {f"quiz{n}": quiz_page(20 * n) for n in range(ROUNDS)}
    site |= {"lesson": lesson.html(), "blank": pages.document("Blank", "")}
    medians = {}
    for way in ways:
        with pages.serve(free_port(), site) as base:  # to the gate, a new port is a new site
            medians[way] = asyncio.run(measure(way, base, root))
    rows = [
        [tool + WAITS.get(tool, ""), *(cell(medians[way][tool]) for way in ways)]
        for tool in sorted(medians[ways[0]])
    ]
    return markdown([["Median, ms", *ways], *rows])


def starts(root: Path) -> str:
    """What it costs to start a process, with no browser work in it."""

    def median(*words: str) -> str:
        times = []
        for _ in range(15):
            start = time.perf_counter()
            run(list(words))
            times.append(ms_since(start))
        return cell(statistics.median(times))

    xuexi = command(workspace(root))
    try:
        warm = median(*xuexi, "call", "hand_note", "tag=general", "text=A note")
    finally:
        run([*xuexi, "stop"])
    return markdown(
        [
            ["Command", "Median, ms", "Target"],
            ["`python -c pass`", median(sys.executable, "-c", "pass"), ""],
            ["A warm `xuexi call hand_note`", warm, "under 80"],
            ["`xuexi --help`", median(XUEXI, "--help"), "under 150"],
        ]
    )


def main() -> None:
    names = ["tools", "starts", "widgets", "lesson"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    args = parser.parse_args()
    reports = (partial(tools, ways=args.ways), starts, widgets.report, lesson.report)
    for name, report in zip(names, reports, strict=True):
        if name in args.only:
            with scratch() as root:
                print(report(root), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
