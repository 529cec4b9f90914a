"""A ticket works once, for a while, for just what was checked."""

import asyncio
import time

import pytest
from pytest_xuexi.waiting import until
from xuexi_hookspecs import hookimpl

from tests.gate.kit import FRANCE, Q2, SEND, quiz

STAYING = f'<button id=go type=button onclick="{SEND}">Submit</button>'


@pytest.fixture
async def ticket(lead, tab):
    await tab.show(quiz(button=STAYING))
    await lead.pick(FRANCE, "Paris")
    return await lead.ticket()


async def test_a_ticket_outlasts_looking_and_works_once(lead, site, ticket):
    await lead.do("eye_shot")
    await lead.do("hand_scroll", px=50)
    await lead.do("hand_submit", ticket=ticket)
    await lead.refused("NEEDS_TICKET", "hand_submit", ticket=ticket)
    await lead.refused("NEEDS_TICKET", "hand_submit", ticket="made-up")
    await lead.no_click("Submit")
    assert site.posts == [("/handin", "q1=Paris")]


async def test_a_ticket_lasts_fifteen_minutes(lead, site, ticket, monkeypatch):
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 15 * 60 + 1)
    await lead.refused("TICKET_STALE", "hand_submit", ticket=ticket)
    assert site.posts == []


@pytest.mark.parametrize(
    "change",
    [
        "quiz.q1.value = 'Lyon'",
        "go.replaceWith(go.cloneNode(true))",
        "go.textContent = 'Delete the course'",
        f"quiz.insertAdjacentHTML('afterbegin', `{Q2}`)",
        None,
    ],
    ids=["answer", "button", "label", "new question", "document"],
)
async def test_what_the_page_changes_by_itself_voids_a_ticket(lead, tab, site, ticket, change):
    if change is None:
        await tab.goto(await tab.evaluate("location.href"))
    await tab.evaluate(change or "quiz.q1.value = 'Paris'")
    await lead.refused("TICKET_STALE", "hand_submit", ticket=ticket)
    assert site.posts == []


async def test_touching_the_page_voids_a_ticket(lead, site, ticket):
    await lead.pick(FRANCE, "Lyon")
    await lead.pick(FRANCE, "Paris")
    await lead.refused("NEEDS_TICKET", "hand_submit", ticket=ticket)
    assert site.posts == []


async def test_a_hand_in_that_is_cut_off_is_unknown_and_never_retried(open_lead, tab, site, bench):
    class Freeze:
        """Stands for the process dying just after the gate has let the press through."""

        XUEXI_API = 1
        reached = False

        @hookimpl
        async def xuexi_before_action(self, call):
            if call.tool.name == "hand_submit":
                self.reached = True
                await asyncio.Event().wait()

    await tab.show(quiz(button=STAYING))
    lead = await open_lead(freeze=(freeze := Freeze()))
    await lead.pick(FRANCE, "Paris")
    submitting = asyncio.create_task(lead.submit())
    await until(lambda: freeze.reached)
    submitting.cancel()
    await asyncio.gather(submitting, return_exceptions=True)

    restarted = await open_lead()
    assert "outcome is unknown" in (await restarted.do("eye_open")).text
    await restarted.no_ticket("OUTCOME_UNKNOWN")
    await restarted.no_click("Submit")
    assert "cut off" in bench.facts("pending")[0]["text"]
    assert (site.posts, bench.facts("submitted")) == ([], [])
