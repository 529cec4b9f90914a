"""Mixed calls and faults, seeded: nothing hangs, nothing is left running, and memory stays flat.

Every fault ends a document, and the page script's heap with it. So the last quarter of the calls
has no faults, and stays in one document that keeps redrawing itself.
"""

import asyncio
import gc
import random
import time
from collections import Counter, defaultdict
from contextlib import closing

import psutil
import pytest
from pytest_xuexi import until
from pytest_xuexi.browser import Chromium

from tests.faults.world import FAULTS, World, cause, using
from tests.gate.kit import CITY, FRANCE, Q1, SEND, quiz

MB = 2**20
PAGE = quiz(
    Q1 + CITY,
    f'<button type=button onclick="{SEND}">Submit</button>',
    """<nav><button onclick="redraw()">Shuffle</button></nav><ul id=list></ul><script>
    let n = 0
    const redraw = () => list.innerHTML = `<li><a href=/${++n}>Topic ${n}</a>`.repeat(20)
    </script><div style="height: 900px"></div>""",
)


class Soak:
    def __init__(self, world, seed):
        self.world, self.chance = world, random.Random(seed)
        self.calls, self.slowest, self.codes = 0, 0.0, Counter()
        self.took, self.numbers = defaultdict(list), {}

    async def call(self, tool, **arguments):
        start = time.monotonic()
        reply = await asyncio.wait_for(self.world.lead.call(tool, **arguments), 70)
        self.calls, self.slowest = self.calls + 1, max(self.slowest, time.monotonic() - start)
        self.codes[reply.error.code if reply.error else "ok"] += 1
        assert not reply.error or reply.error.category != "TOOL", reply.text
        return reply

    async def open(self):
        await self.call("hand_goto", url=self.world.site.add("/quiz", PAGE))
        areas = (await self.call("eye_see")).data["areas"]
        self.numbers = {area["label"]: area["i"] for area in areas}

    async def work(self, until_calls):
        pick, write, submit = (
            next(i for label, i in self.numbers.items() if text in label)
            for text in (FRANCE, "Japan", "Submit")
        )
        while self.calls < until_calls:
            city = self.chance.choice(["Paris", "Paris", "Lyon", "Rome"])
            weights, calls = zip(
                (20, ("eye_see", {})),
                (12, ("eye_list", {})),
                (10, ("eye_text", {})),
                (2, ("eye_open", {})),
                (1, ("eye_shot", {})),
                (10, ("hand_pick", {"picks": [{"i": pick, "choose": [city]}]})),
                (8, ("hand_write", {"writes": [{"i": write, "text": f"City {self.calls}"}]})),
                (6, ("hand_click", {"text": "Shuffle"})),
                (4, ("hand_click", {"i": submit})),
                (4, ("hand_click", {"i": 10**9})),
                (4, ("hand_press", {"i": write, "keys": "Enter"})),
                (2, ("hand_scroll", {"px": self.chance.choice([-300, 300])})),
                (6, ("eye_check", {"submit": submit})),
                (4, ("hand_note", {"tag": "general", "text": f"Note {self.calls}"})),
                (4, ("hand_pick", {"picks": "nonsense"})),
                strict=True,
            )
            ((tool, arguments),) = self.chance.choices(calls, weights)
            reply = await self.call(tool, **arguments)
            if tool == "eye_check" and reply.ok:
                self.codes["tickets"] += 1
                await self.call("hand_submit", ticket=reply.data["ticket"])
            self._judge()
        assert await self.world.tab.evaluate("location.pathname") == "/quiz"

    def _judge(self):
        """Also empties the test's own records, which would otherwise pass for a leak."""
        site, bench = self.world.site, self.world.bench
        for body in (body for path, body in site.posts if path == "/handin"):
            assert body.startswith("q1=Paris&q3=City")
            self.codes["handed in"] += 1
        assert self.codes["handed in"] <= self.codes["tickets"]
        for kept in (site.posts, site.gets, bench.records):
            kept.clear()

    async def strike(self, fault, during, code):
        reply = await getattr(self.world, fault)(during)
        assert cause(reply) == code, (fault, reply.text)
        self.took[fault].append(self.world.took)
        await self.world.works()

    async def measure(self):
        await self.world.tab.send("HeapProfiler.collectGarbage")
        heap = await self.world.tab.send("Runtime.getHeapUsage")
        gc.collect()
        return {
            "rss": psutil.Process().memory_info().rss,
            "objects": len(gc.get_objects()),
            "tasks": len(asyncio.all_tasks()),
            "heap": heap["usedSize"],
        }


@pytest.mark.browser
@pytest.mark.parametrize(
    ("calls", "faults"),
    [(160, 4), pytest.param(10_000, 200, marks=[pytest.mark.slow, pytest.mark.timeout(3000)])],
)
async def test_a_long_run_with_faults_neither_hangs_nor_leaks(site, tmp_path, calls, faults):
    profile, children = tmp_path / "profile", psutil.Process().children()
    tasks, stormy, calm = asyncio.all_tasks(), [], []
    with closing(Chromium(profile)) as chromium:
        # A random lead does repeat itself, which the breaker would rightly stop.
        async with World(chromium, site).opened("rules.repeat_limit=0") as world:
            soak = Soak(world, seed=4)
            plan = soak.chance.sample(FAULTS, len(FAULTS))
            for n in range(1, faults + 1):
                await soak.open()
                await soak.work(calls * 3 // 4 * n // faults)
                if n % (faults // 4) == 0:
                    stormy.append(await soak.measure())
                    print(n, "faults:", stormy[-1], flush=True)
                await soak.strike(*plan[n % len(plan)])
            await soak.open()
            for n in range(13, 17):
                await soak.work(calls * n // 16)
                calm.append(await soak.measure())
                print(soak.calls, "calls:", calm[-1], flush=True)
    print(f"slowest call {soak.slowest:.1f} s;", dict(soak.codes))
    print("slowest error:", {fault: round(max(took), 2) for fault, took in soak.took.items()})
    assert soak.codes["handed in"] and soak.codes["ok"] > calls / 2
    assert calm[-1]["rss"] - stormy[0]["rss"] < 20 * MB
    assert stormy[-1]["objects"] - stormy[0]["objects"] < 10_000
    assert calm[-1]["tasks"] <= stormy[0]["tasks"] + 5
    assert calm[-1]["heap"] - calm[0]["heap"] < MB
    await until(lambda: not using(profile) and psutil.Process().children() == children)
    await until(lambda: asyncio.all_tasks() <= tasks)
