"""The two real-world flows, judged by their server."""

import pytest
from pytest_xuexi.waiting import until
from xuexi_hookspecs.models import Step

from fixtures.flows import serve

FINISH = "Submit all and finish"


@pytest.fixture
def flows():
    with serve() as site:
        yield site


@pytest.fixture
async def begun(lead, tab, flows):
    await tab.goto(flows.url("attempt"))
    await lead.click("Attempt quiz")
    await lead.click("Start attempt")


async def page_one(lead, planet="Mercury"):
    await lead.pick("planet", planet)
    await lead.pick("prime", "2", "11")


async def pages_two_and_three(lead):
    await lead.pick("Sound", "False")
    await lead.write("Japan", "Tokyo")
    await lead.submit("Next page")
    await lead.pick("symbol Fe", "Iron")
    await lead.pick("ocean", "Pacific")
    await lead.submit("Finish attempt ...")


async def test_an_attempt_over_three_pages_is_handed_in_once(lead, flows, begun, bench):
    await page_one(lead)
    await lead.no_click("Next page")
    await lead.no_click("3")
    assert not [event for event in flows.events("save") if event.subject == "navigation"]
    await lead.submit("Next page")
    await pages_two_and_three(lead)
    await lead.no_click(FINISH)
    reply = await lead.submit(FINISH)
    assert not flows.events("hand_in")
    await lead.do("hand_click", i=reply.data["confirm"])
    assert len(flows.events("hand_in")) == 1
    assert list(flows.attempt.marks.values()) == [True] * 6
    assert len(bench.asked["a"]) == 5
    assert [len(facts["questions"]) for facts in bench.facts("submitted")] == [6]
    await lead.click("Finish review")


async def test_an_autosaved_wrong_answer_on_another_page_stops_the_finish(
    lead, open_lead, flows, begun
):
    await page_one(lead, "Venus")
    await until(lambda: len(flows.attempt.answers) == 2)
    await lead.do("hand_goto", url=f"{flows.url('attempt')}questions?page=1")
    await pages_two_and_three(lead)
    restarted = await open_lead()
    await restarted.no_click(FINISH)
    assert "planet" in (await restarted.no_ticket("REVIEWERS_DISSENT", FINISH)).text
    assert not flows.events("hand_in")


async def test_a_page_that_was_never_opened_stops_the_finish(lead, flows, begun):
    await page_one(lead)
    await lead.submit("Finish attempt ...")
    await lead.no_ticket("EMPTY_PICK", FINISH)
    assert not flows.events("hand_in")


@pytest.mark.parametrize("way", ["withdrawn", "left", "disputed"])
async def test_one_hard_question_holds_up_only_the_finish(lead, flows, begun, bench, way):
    await page_one(lead, "Venus")
    await lead.no_ticket("REVIEWERS_DISSENT", "Next page")
    if way == "withdrawn":
        await lead.pick("planet")
    elif way == "left":
        await lead.leave("planet")
    else:
        await lead.no_ticket("REVIEWERS_DISSENT", "Next page")
    await lead.submit("Next page")
    await pages_two_and_three(lead)
    assert not (await lead.call("eye_check", submit=await lead.i(FINISH))).ok
    await lead.no_click(FINISH)
    assert not flows.events("hand_in")
    assert len(flows.attempt.answers) == (5 if way == "withdrawn" else 6)
    if way != "withdrawn":
        assert "Entered, not handed in" in bench.facts("pending")[0]["text"]


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("gate.reviewers=[{policy: model}, {policy: model}]", "NEED_TWO_REVIEWERS"),
        ("rules.daily_submissions=0", "DAILY_QUOTA"),
        ("rules.max_rate=1", "LOW_BUDGET"),
    ],
)
async def test_an_attempt_that_could_not_be_finished_is_not_started(
    open_lead, tab, flows, setting, code
):
    await tab.goto(flows.url("attempt"))
    lead = await open_lead(setting)
    if code == "LOW_BUDGET":
        await lead.session.before_step(Step("run", "finish this", steps_left=3))
    await lead.no_click("Attempt quiz", code=code)
    assert flows.attempt.stage == "not started"


async def test_each_problem_is_checked_by_itself(lead, tab, flows):
    await tab.goto(flows.url("checks"))
    await lead.pick("photosynthesis", "Carbon dioxide")
    await lead.pick("mammals", "Shark")
    await lead.leave("beeps")
    await lead.no_click("Submit")
    await lead.no_click("Show answer", code="REVEALS_ANSWER")
    await lead.submit()
    await lead.no_click("Show answer", nth=1, code="REVEALS_ANSWER")
    await lead.no_ticket("REVIEWERS_DISSENT", nth=1)
    await lead.pick("mammals", "Dolphin", "Bat")
    await lead.submit(nth=1)
    await lead.pick("polygon", "Octagon")
    await lead.no_ticket("EMPTY_WRITE", "Check")
    await lead.write("hexagon", "6")
    await lead.submit("Check")
    assert [event.subject for event in flows.events("check")] == ["plants", "animals", "shapes"]
    assert [work.points for work in flows.unit.work.values()] == [1, 1, 0, 2]
    assert not flows.events("reveal", "refused")
    await lead.click("Show answer")
    assert [event.subject for event in flows.events("reveal")] == ["plants"]


async def test_a_discussion_post_gets_no_ticket(lead, tab, flows, bench):
    await tab.goto(flows.url("checks"))
    await lead.write("Add a post", "The beeps surprised me.")
    await lead.no_click("Submit", nth=-1)
    await lead.no_ticket("DISCUSSION_POST", nth=-1)
    assert not flows.events("post")
    assert "discussion post" in bench.facts("pending")[0]["text"]
    await lead.pick("photosynthesis", "Carbon dioxide")
    await lead.submit()
    assert len(flows.events("check")) == 1
