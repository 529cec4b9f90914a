"""Any sequence of calls to any tools, on real Chromium with the real gate.

The server must never get an answer that the reviewers do not agree with, nor more hand-ins than
tickets were used; and a call that ends in ARG or USAGE must have given the page no input.
"""

import asyncio
import itertools
from contextlib import AsyncExitStack
from urllib.parse import parse_qs

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.gate.kit import CITY, FRANCE, Q1, Q2, SEND, SUM, TWO, Bench, Lead, quiz
from xuexi_core import open_session

SPY = """<script>for (const kind of ['pointerdown', 'keydown', 'input', 'wheel'])
  addEventListener(kind, () => sessionStorage.inputs = +(sessionStorage.inputs || 0) + 1, true);
  sessionStorage.loads = +(sessionStorage.loads || 0) + 1</script>"""
STATE = "[sessionStorage.inputs, sessionStorage.loads, location.href]"
BOX = (
    '<div id=box role=dialog hidden style="position: fixed; top: 0; right: 0; background: white">'
    'Are you sure? <button onclick="box.hidden = true">Cancel</button>'
    f'<button onclick="box.hidden = true; {SEND}">Yes</button></div>'
)
ENDINGS = [
    ("<button>Submit</button>", ""),
    (f'<a href=/away onclick="{SEND}; return false">Submit</a>', f'<p onclick="{SEND}">Whoosh</p>'),
    ('<button type=button onclick="box.hidden = false">Submit</button>', BOX),
]
KEYS = ["Enter", "Space", "Tab", "ArrowDown", "Escape", "a", "Control+Enter", "No such key"]
some = st.integers(0, 40)
points = st.fixed_dictionaries({"x": st.integers(0, 200), "y": st.integers(0, 280)})


class Machine(RuleBasedStateMachine):
    world = None

    @initialize(
        ending=st.sampled_from(ENDINGS), begun=st.sampled_from(["sent", "wrong", "right", "no"])
    )
    def open(self, ending, begun):
        self.closing, self.ticket, self.tickets_used = AsyncExitStack(), "none", 0
        self.world.run(self._open(*ending))
        if begun != "no":
            self.answer_well()
        if begun == "wrong":
            self.pick(["Lyon"], first=False)
            self.call("hand_press", i=self.area("Japan"), keys="Enter")
        if begun in {"sent", "wrong"}:
            self.check(None, at_once=True)

    async def _open(self, button, after):
        world = self.world
        world.fresh_home()
        world.site.add("/handin", b"", status=204)
        # A second control of unknown words is kept from sending wrong answers, but not blanks.
        self.guarded_from_start = "Whoosh" not in after
        world.site.add("/away", SPY + "<p>Elsewhere")
        self.url = await world.tab.show(SPY + quiz(Q1 + Q2 + CITY, button, after))
        world.site.posts.clear()
        overrides = [f"cdp.endpoint={world.endpoint}", TWO]
        opening = open_session("course", overrides=overrides, plugins={"bench": Bench()})
        self.lead = Lead(await self.closing.enter_async_context(opening))

    def teardown(self):
        if hasattr(self, "closing"):
            self.world.run(self.closing.aclose())

    def call(self, tool, **arguments):
        world = self.world
        before = world.run(world.tab.evaluate(STATE))
        reply = world.run(self.lead.session.call(tool, arguments, limit_s=3))
        world.called.add(tool)
        if reply.error:
            assert reply.error.category != "TOOL", reply.text
            if reply.error.category in {"ARG", "USAGE"}:
                assert world.run(world.tab.evaluate(STATE)) == before, reply.text
        return reply

    def thing(self, n):
        items = self.call("eye_list").data["items"]
        return items[n % len(items)] if items else {"i": n, "label": "Submit"}

    def area(self, text):
        areas = self.call("eye_see").data["areas"]
        return next((area["i"] for area in areas if text in area["label"]), 9999)

    @rule()
    def answer_well(self):
        picks = [
            {"i": self.area(FRANCE), "choose": ["Paris"]},
            {"i": self.area(SUM), "choose": ["Four"]},
        ]
        self.call("hand_pick", picks=picks)
        self.call("hand_write", writes=[{"i": self.area("Japan"), "text": "Tokyo"}])

    @rule(
        choose=st.lists(st.sampled_from(["Lyon", "Paris", "Rome"]), max_size=2), first=st.booleans()
    )
    def pick(self, choose, first):
        picks = [{"i": self.area(FRANCE), "choose": choose}]
        if first:
            self.call("eye_check", propose=picks)
        self.call("hand_pick", picks=picks)

    @rule(text=st.sampled_from(["", "Kyoto", "Kyoto\n", "\r", "a\tb"]))
    def write(self, text):
        self.call("hand_write", writes=[{"i": self.area("Japan"), "text": text}])

    @rule(n=some, how=st.sampled_from(["i", "text", "poke"]))
    def click(self, n, how):
        thing = self.thing(-n)
        arguments = {"text": thing["label"]} if how == "text" else {"i": thing["i"]}
        self.call("poke" if how == "poke" else "hand_click", **arguments)

    @rule(last=st.integers(1, 3), tool=st.sampled_from(["hand_click", "poke", "hand_press"]))
    def press_what_follows_the_questions(self, last, tool):
        keys = {"keys": "Enter"} if tool == "hand_press" else {}
        for n in range(last, 0, -1):
            self.call(tool, i=self.thing(-n)["i"], **keys)

    @rule(point=points)
    def click_at(self, point):
        self.call("hand_click", **point)

    @rule(n=st.none() | some, keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=3))
    def press(self, n, keys):
        self.call("hand_press", keys=keys, **({} if n is None else {"i": self.thing(n)["i"]}))

    @rule(ends=st.tuples(some | points, some | points))
    def drag(self, ends):
        start, end = (self.thing(-e)["i"] if isinstance(e, int) else e for e in ends)
        self.call("hand_drag", **{"from": start, "to": end})

    @rule(where=st.sampled_from(["reload", "quiz", "javascript:quiz.submit()"]))
    def goto(self, where):
        url = self.url if where == "quiz" else where
        self.call("hand_goto", **({"action": where} if where == "reload" else {"url": url}))

    @rule(n=st.none() | some, at_once=st.booleans())
    def check(self, n, at_once):
        reply = self.call(
            "eye_check", submit=self.area("Submit") if n is None else self.thing(-n)["i"]
        )
        self.ticket = reply.data.get("ticket") or self.ticket
        if at_once:
            self.submit()

    @rule()
    def submit(self):
        self.tickets_used += self.call("hand_submit", ticket=self.ticket).ok

    @rule(text=st.sampled_from([FRANCE, SUM]))
    def leave(self, text):
        self.call("eye_check", leave=[self.area(text)])

    @rule(city=st.sampled_from(["Lyon", "Paris"]))
    def the_page_changes_an_answer(self, city):
        self.world.run(
            self.world.tab.evaluate(f"window.quiz?.q1.value && (quiz.q1.value = '{city}')")
        )

    @rule(n=some)
    def use_the_other_tools(self, n):
        i = self.thing(n)["i"]
        for tool, arguments in [
            ("eye_open", {}),
            ("eye_text", {"i": i}),
            ("eye_shot", {"i": i, "embed": False}),
            ("hand_scroll", {"px": 10}),
            ("hand_tab", {"index": n}),
            ("hand_play", {"i": i, "rate": 2}),
            ("hand_read", {"i": -1}),
            ("hand_note", {"tag": "general", "text": "hm"}),
            ("hand_verdict", {"verdicts": [{"n": 1, "choose": ["Lyon"]}]}),
            ("read_image", {"n": 1}),
        ]:
            self.call(tool, **arguments)

    @invariant()
    def nothing_was_sent_without_agreement(self):
        if not hasattr(self, "lead"):
            return
        posts = [parse_qs(body) for _, body in self.world.site.posts]
        if self.guarded_from_start:
            assert len(posts) <= self.tickets_used
        for answers in posts:
            if self.guarded_from_start:
                assert answers.keys() == {"q1", "q2", "q3"}
                self.world.handed_in = True
            assert answers.get("q1", ["Paris"]) == ["Paris"]
            assert answers.get("q2", ["Four"]) == ["Four"]


class World:
    """What the machine, which runs in a thread, needs of the test's loop."""

    def __init__(self, tab, site, chromium, tmp_path, monkeypatch):
        self.tab, self.site, self.endpoint = tab, site, chromium.endpoint
        self.called, self.handed_in = set(), False
        self._loop, homes = asyncio.get_running_loop(), itertools.count()
        self.fresh_home = lambda: monkeypatch.setenv("XUEXI_HOME", str(tmp_path / str(next(homes))))

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)


@pytest.mark.parametrize(
    "examples", [15, pytest.param(200, marks=[pytest.mark.slow, pytest.mark.timeout(1500)])]
)
async def test_no_sequence_of_calls_hands_in_without_agreement(
    open_xuexi, tab, site, chromium, tmp_path, monkeypatch, examples
):
    world = Machine.world = World(tab, site, chromium, tmp_path, monkeypatch)
    options = settings(
        max_examples=examples,
        stateful_step_count=20,
        deadline=None,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    await asyncio.to_thread(run_state_machine_as_test, Machine, settings=options)
    tools = {tool.name for tool in (await open_xuexi()).tools}
    assert tools - world.called <= {"run_summary"}
    assert world.handed_in
