"""An ordinary long course never trips the circuit breaker at its default setting.

The lead and the reviewers are scripts, and every call is real. Time is the only pretence: between
two calls, the test moves a recording on by as much as a host's call limit would have let it play.
"""

import io
import wave

import pytest
from xuexi_gate.rules import breaker
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Step

from tests.gate.kit import Lead, radios
from xuexi_core.browser import scrolling

LESSONS, MINUTES, CALL_S = 10, 30, 50
LONG = 30
"""More steps than the breaker lets pass without progress."""
NEXT = "<button type=button onclick='show(++window.at)'>Next</button>"
SUBMIT = """<button type=button onclick="fetch('/handin', {method: 'POST',
body: new URLSearchParams(new FormData(form))})">Submit</button>"""


class Agent(Lead):
    async def call(self, tool, **arguments):
        await self.session.before_step(Step("run", "Finish this course"))
        return await super().call(tool, **arguments)


@pytest.fixture
def agent(lead, bench, monkeypatch):
    monkeypatch.setattr(scrolling, "READ_PAUSE_S", 0.001)
    bench.minds.update(dict.fromkeys("ab", lambda question: ("True",)))
    return Agent(lead.session)


def player(screens):
    """A course that shows its screens at one address, under one title."""
    templates = "".join(f"<template>{screen}</template>" for screen in screens)
    return f"""<title>Course</title><main id=stage></main>{templates}<script>
    show = (n) => stage.innerHTML = document.querySelectorAll('template')[n].innerHTML;
    show(window.at = 0)</script>"""


def document(pages):
    text = "<p style=height:300px;margin:0>The ferry leaves at nine, whatever the weather.</p>"
    return f"<h2>Reading</h2><div style=height:300px;overflow:auto>{text * pages}</div>"


def question(n):
    return radios("q", f"Is statement {n} of the handout true?", ["True", "False"])


def recording():
    out = io.BytesIO()
    with wave.open(out, "wb") as sound:
        sound.setparams((1, 1, 4000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 4000 * 60 * MINUTES)
    return out.getvalue()


async def watch(agent, tab):
    """Gives the number of calls that it took."""
    calls = 1
    while not (await agent.do("hand_play", wait_s=0)).data["finished"]:
        await tab.evaluate(f"v.currentTime = {calls * CALL_S}")
        await tab.until("!v.seeking")
        calls += 1
    return calls


async def read(agent):
    while not (await agent.do("hand_read", wait_s=0)).data["finished"]:
        pass


async def test_five_hours_of_lessons_that_look_alike_are_no_loop(agent, tab, site):
    site.add("/talk", recording(), "audio/wav")
    talk = f"<h2>Lecture</h2><video id=v controls src=/talk></video>{NEXT}"
    quizzes = [f"<h2>Quiz</h2><form>{question(n)}{SUBMIT}</form>{NEXT}" for n in range(LESSONS)]
    screens = [each for quiz in quizzes for each in (talk, document(3) + NEXT, quiz)]
    await tab.show(player([*screens, "<h2>Well done</h2>"]))
    await agent.do("eye_open")
    for _ in range(LESSONS):
        await agent.do("eye_see")
        assert await watch(agent, tab) > LONG
        await agent.click("Next")
        await read(agent)
        await agent.do("eye_text")
        await agent.click("Next")
        await agent.pick("statement", "True")
        await agent.submit()
        await agent.do("hand_note", tag="pending", text="The discussion is yours.")
        await agent.click("Next")
    assert site.posts == [("/handin", "q=True")] * LESSONS
    assert await tab.evaluate("stage.innerText") == "Well done"


async def test_long_documents_read_in_many_calls_are_no_loop(agent, tab):
    await tab.show(player([document(LONG) + NEXT] * 2 + ["<h2>Well done</h2>"]))
    for _ in range(2):
        await read(agent)
        assert await tab.evaluate("stage.querySelector('div').scrollTop") == 300 * (LONG - 1)
        await agent.click("Next")


async def test_one_question_a_screen_with_the_same_next_is_no_loop(agent, tab, site):
    button = SUBMIT.replace('})">Submit', '}); show(++window.at)">Next')
    screens = [f"<form>{question(n)}{button}</form>" for n in range(LONG)]
    await tab.show(player([*screens, "<h2>Well done</h2>"]))
    for _ in range(LONG):
        await agent.pick("statement", "True")
        await agent.submit("Next")
    assert site.posts == [("/handin", "q=True")] * LONG


async def page_through(agent, tab, slides):
    await tab.show(f"""<canvas id=slide width=800></canvas>{NEXT}<script>window.at = 0;
    show = (n) => n <= {slides} && slide.getContext('2d').fillRect(n * 8, 0, 4, 99)</script>""")
    i = await agent.i("Next")
    for _ in range(LONG):
        await agent.do("hand_click", i=i)
        await agent.do("eye_shot", force=True)


async def test_slides_that_are_only_pictures_are_no_loop(agent, tab):
    await page_through(agent, tab, LONG)
    assert await tab.evaluate("at") == LONG


@pytest.mark.parametrize(("slides", "most"), [(3, 200), (LONG, 3)], ids=["ended", "endless"])
async def test_pictures_do_not_hide_a_loop_for_ever(agent, tab, monkeypatch, slides, most):
    monkeypatch.setattr(breaker, "MOST_PICTURES", most)
    with pytest.raises(XuexiError, match="nothing new"):
        await page_through(agent, tab, slides)


async def test_a_reading_that_gets_no_further_is_still_a_loop(agent, tab):
    await tab.show(player([document(LONG)]))
    await tab.evaluate("void ((pane) => pane.onscroll = () => pane.scrollTop = 0)(stage.lastChild)")
    with pytest.raises(XuexiError, match="nothing new"):
        for _ in range(2 * LONG):
            await agent.do("hand_read", wait_s=0)
