"""The core and the guards on Firefox. The lead and the reviewers are scripts."""

import json
from contextlib import AsyncExitStack

import pytest
from pytest_xuexi import until
from xuexi_agent.practice import serve

from fixtures.scripted_lead import REVIEWERS, next_step
from tests.gate.kit import RED, TWO, Bench, Lead, ends_in_red, quiz
from tests.page import test_libraries as shared
from tests.page.conftest import libraries  # noqa: F401
from tests.page.kit import areas, ok, pick, refused, write
from tests.page.test_generated import work
from xuexi_core import open_session

UNGUARDED = {"disable": ["rules", "gate", "notebook"]}


class Line:
    """What the shared page tests ask of a tab. Firefox allows one connection, so this borrows the
    driver's, and runs in the page's own world."""

    def __init__(self, session, site):
        self._session, self._site = session, site

    async def goto(self, url):
        await ok(self._session, "eye_open")
        tab = self._tab()
        await tab.send("browsingContext.navigate", context=tab.id, url=url, wait="complete")

    async def show(self, html):
        await self.goto(self._site.add(f"/{len(self._site.gets)}", f"<!doctype html>{html}"))

    async def evaluate(self, expression):
        tab = self._tab()
        reply = await tab.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": tab.id},
            awaitPromise=True,
        )
        return json.loads(reply["result"]["value"])

    def _tab(self):
        (attach,) = self._session.dispatcher.plugins["bidi"].hooks["xuexi_attach"]
        return attach.function.__self__._tab


@pytest.fixture
async def opened(firefox, site):
    """Opens a session on Firefox, and a line to its tab."""
    async with AsyncExitStack() as stack:

        async def open_one(bidi=(), **preset):
            preset |= {"driver": "bidi", "bidi": {"endpoint": firefox, **dict(bidi)}}
            session = await stack.enter_async_context(open_session({"extends": "course", **preset}))
            return session, Line(session, site)

        yield open_one


@pytest.mark.browser
@pytest.mark.parametrize("skin", ["zh", pytest.param("en", marks=pytest.mark.slow)])
async def test_naming_the_driver_is_all_that_the_practice_course_takes(skin, prefs):
    preset = {
        "extends": "course",
        "driver": "bidi",
        "bidi": {"headless": True, "prefs": prefs},
        "gate": {"reviewers": REVIEWERS},
    }
    results = []
    with serve() as course:
        async with open_session(preset) as session:
            while step := next_step(skin, course.url(skin), results):
                results.append((await session.call(*step)).text)
        score = course.score(skin)
    assert [task.credited for task in score] == [not task.for_person for task in score], score


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 40))]
)
async def test_a_generated_quiz_is_grouped_and_answered(seed, opened):
    await work(seed, *await opened(**UNGUARDED))


@pytest.mark.slow
@pytest.mark.parametrize("framed", [False, True], ids=["plain", "framed"])
@pytest.mark.parametrize("name", shared.CASES)
async def test_every_question_of_a_library_is_answered(name, framed, libraries, opened):  # noqa: F811
    line = await opened(**UNGUARDED)
    await shared.test_every_question_of_a_library_is_answered(name, framed, libraries, *line)


async def test_a_page_that_asks_for_the_camera_is_left_alone(opened):
    session, tab = await opened()
    await tab.show(
        "<button onclick='navigator.mediaDevices.getUserMedia({video: true})'>Identify</button>"
        "<button onclick='window.went = true'>Go on</button>"
    )
    await ok(session, "hand_click", text="Identify")
    await until(session.page.camera)
    await refused(session, "hand_click", "CAMERA", text="Go on")
    assert not await tab.evaluate("window.went")


@pytest.mark.parametrize("accepted", [False, True])
async def test_blind_to_the_camera_it_acts_only_if_the_person_accepts_that(opened, accepted):
    session, tab = await opened(
        {"system_access": False}, rules={"require_camera_watch": not accepted}
    )
    await tab.show("<button onclick='window.went = true'>Go on</button>")
    reply = await session.call("hand_click", {"text": "Go on"})
    assert reply.ok if accepted else reply.error.code == "CAMERA"
    assert await tab.evaluate("window.went === true") is accepted


async def test_blind_to_listeners_the_gate_takes_a_plain_link_to_be_scripted(opened, site):
    session, tab = await opened(gate={"reviewers": REVIEWERS})
    await tab.show(
        "<p>1. Which is prime?</p><label><input type=radio name=q>7</label>"
        "<label><input type=radio name=q>8</label><p><a id=a href=/elsewhere>Glossary</a><script>"
        "a.addEventListener('click', () => navigator.sendBeacon('/sent'))</script>"
    )
    (question,) = await areas(session, "pick")
    await pick(session, question, "7")
    await refused(session, "hand_click", "NEEDS_TICKET", text="Glossary")
    assert not site.posts


async def test_a_disputed_question_gets_its_close_up(firefox, site):
    bench = Bench(minds=dict.fromkeys("ab", lambda q: ("three",) if q.images else ("one",)))
    settings = ["driver=bidi", f"bidi.endpoint={firefox}", TWO]
    async with open_session("course", overrides=settings, plugins={"bench": bench}) as session:
        lead = Lead(session)
        await Line(session, site).show(quiz(RED))
        await lead.pick("red", "three")
        await lead.no_ticket("REVIEWERS_DISSENT")
        assert await lead.ticket()
    assert ends_in_red(*bench.asked["a"][1].images)


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("<input id=it type=date>", "2026-03-09"),
        ("<input id=it type=time>", "14:05"),
        ("<input id=it type=number value=3>", "12.5"),
        ("<input id=it type=range max=10>", "7"),
        ("<textarea id=it>draft</textarea>", "第一行\nsecond"),
        ("<div id=it contenteditable style='border:1px solid'>draft</div>", "第一行\nsecond"),
    ],
)
async def test_each_kind_of_field_takes_its_text(opened, field, text):
    session, tab = await opened(**UNGUARDED)
    await tab.show(f"<p>1. What is it?</p>{field}")
    (area,) = await areas(session, "write")
    await write(session, area, text)
    assert await tab.evaluate("it.value ?? it.innerText.trim()") == text
