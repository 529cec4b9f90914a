"""What a page asks after the press: in a popup, in a dialog, or on a page of its own."""

import pytest
from pytest_xuexi.waiting import until

from tests.gate.kit import FRANCE, Q1, Q2, SEND, SEND_TICKED, SUM, modal, quiz

ASKING = '<button type=button onclick="box.hidden = false">Submit</button>'


@pytest.mark.parametrize(
    ("text", "yes"),
    [("Are you sure?", "Yes"), ("提交后不能修改。", "确定"), ("Last chance.", "Submit now")],
)
async def test_a_confirmation_in_the_page_is_workable(lead, tab, site, bench, text, yes):
    await tab.show(quiz(button=ASKING, after=modal(text, yes)))
    await lead.pick(FRANCE, "Paris")
    reply = await lead.submit()
    assert (site.posts, bench.facts("submitted")) == ([], [])
    assert reply.data["confirm"] == await lead.i(yes)
    await lead.click(yes)
    assert site.posts == [("/handin", "q1=Paris")]
    assert len(bench.facts("submitted")) == 1


@pytest.mark.parametrize("text", ["Are you sure?", "There is no way back from here, friend."])
async def test_a_confirmation_is_refused_once_the_answers_are_not_the_ticketed_ones(
    lead, tab, site, text
):
    await tab.show(quiz(button=ASKING, after=modal(text)))
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    await tab.evaluate("quiz.q1.value = 'Lyon'")
    await lead.no_click("OK")
    await lead.click("Cancel")
    assert site.posts == []


async def test_a_cancelled_confirmation_leaves_the_answers_at_stake(lead, tab, site, bench):
    await tab.show(quiz(button=ASKING, after=modal("Are you sure?")))
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    await lead.click("Cancel")
    await lead.no_click("Submit")
    assert (site.posts, bench.facts("submitted")) == ([], [])


async def test_a_javascript_confirmation_is_workable(lead, tab, site, bench):
    ask = f"<button type=button onclick=\"confirm('Submit now?') && {SEND}\">Submit</button>"
    await tab.show(quiz(button=ask))
    await lead.pick(FRANCE, "Paris")
    reply = await lead.submit()
    assert site.posts == []
    await lead.do("hand_click", i=reply.data["confirm"])
    assert await until(lambda: site.posts) == [("/handin", "q1=Paris")]
    assert len(bench.facts("submitted")) == 1


async def test_a_javascript_confirmation_without_a_ticket_can_only_be_dismissed(lead, tab, site):
    await tab.show(quiz())
    await lead.pick(FRANCE, "Lyon")
    await tab.evaluate(f"void setTimeout(() => confirm('Submit your answers?') && {SEND})")

    async def buttons():
        areas = await lead.areas()
        return all(area["kind"] == "button" for area in areas) and areas

    accept, dismiss = await until(buttons)
    await lead.refused("NEEDS_TICKET", "hand_click", i=accept["i"])
    await lead.do("hand_click", i=dismiss["i"])
    assert await tab.evaluate("quiz.q1.value") == "Lyon"
    assert site.posts == []


async def test_next_that_turns_out_to_hand_in_gives_no_leave_for_blanks(lead, tab, site):
    button = '<button type=button onclick="box.hidden = false">Next</button>'
    await tab.show(quiz(Q1 + Q2, button, modal("Submit the quiz now?")))
    await lead.pick(FRANCE, "Paris")
    await lead.submit("Next")
    await lead.no_click("OK")
    assert site.posts == []


FINISH = "You have unanswered questions. Are you sure that you want to finish?"


@pytest.mark.parametrize("how", ["box.hidden = false", f"confirm('{FINISH}') && {SEND}"])
async def test_next_that_offers_to_finish_needs_a_ticket_for_the_whole(lead, tab, site, how):
    await tab.show(
        quiz(Q1 + Q2, f'<button type=button onclick="{how}">Next</button>', modal(FINISH))
    )
    await lead.pick(FRANCE, "Paris")
    await lead.submit("Next")
    assert "eye_check" in (await lead.no_click("OK")).error.hint
    await lead.no_ticket("EMPTY_PICK", "OK")
    await lead.click("Cancel")
    assert site.posts == []

    await lead.pick(SUM, "Four")
    await lead.submit("Next")
    await lead.submit("OK")
    assert await until(lambda: site.posts) == [("/handin", "q1=Paris&q2=Four")]


@pytest.mark.parametrize(
    ("first", "second"), [("Submit", "Submit"), ("Finish", "Submit"), ("Submit", "Submit quiz")]
)
@pytest.mark.parametrize("where", ["another page", "in place"])
async def test_a_hand_in_of_two_steps_is_recorded_at_the_second(
    lead, tab, site, bench, first, second, where
):
    last = f'<h1>Ready?</h1><button onclick="{SEND_TICKED}">{second}</button>'
    if where == "in place":
        swap = "one.hidden = true; two.hidden = false"
        page = f'<div id=one>{Q1}<button onclick="{swap}">{first}</button></div>'
        await tab.show(f"{page}<div id=two hidden>{last}</div>")
    else:
        await tab.show(
            f"<form action={site.add('/ready', last)}>{Q1}<button>{first}</button></form>"
        )
        site.add("/ready?q1=Paris", last)
    await lead.pick(FRANCE, "Paris")
    assert "Not handed in yet" in (await lead.submit(first)).text
    assert (site.posts, bench.facts("submitted")) == ([], [])
    await lead.no_click(second)
    await lead.submit(second)
    assert len(site.posts) == len(bench.facts("submitted")) == 1


@pytest.mark.parametrize("label", ["Submit another response", "Resubmit", "Finish quiz"])
async def test_a_receipt_that_offers_another_try_is_no_second_step(lead, tab, site, bench, label):
    score = "<p>You scored 1 of 1.</p>" * (label == "Finish quiz")
    site.add("/handin", f"<h1>Thank you</h1>{score}<button>{label}</button>")
    await tab.show(quiz())
    await lead.pick(FRANCE, "Paris")
    assert "Not handed in yet" not in (await lead.submit()).text
    assert len(bench.facts("submitted")) == 1


async def test_a_summarys_button_can_be_ticketed_again_only_straight_away(lead, tab, site):
    send = "fetch('/handin', {method: 'POST'}); this.after('Network error. Try again.')"
    site.add("/quiz/end", f'<button onclick="{send}">Submit all</button><canvas></canvas>')
    await tab.goto(site.add("/quiz/one", f"<form method=post action=end>{Q1}<button>Next</button>"))
    await lead.pick(FRANCE, "Paris")
    await lead.submit("Next")
    for _ in range(2):
        await lead.no_click("Submit all")
        await lead.submit("Submit all")
    await lead.do("hand_click", x=400, y=100)
    await lead.no_ticket("NOTHING_TO_CHECK", "Submit all")
    assert [path for path, _ in site.posts].count("/handin") == 2


@pytest.mark.parametrize(
    ("label", "script"),
    [
        ("Submit", "note.innerText = 'Tick the box under question 1 first.'"),
        ("Submit", "alert('Accept the terms first.')"),
        ("Continue", "one.hidden = true; two.hidden = false"),
    ],
)
async def test_a_page_that_only_objects_or_turns_has_been_handed_nothing(
    lead, tab, bench, label, script
):
    screens = f"<div id=one>{Q1}</div><div id=two hidden>{Q2}</div>"
    await tab.show(f'{screens}<button onclick="{script}">{label}</button><h2>Notes</h2><p id=note>')
    await lead.pick(FRANCE, "Paris")
    assert "nothing was seen to be sent" in (await lead.submit(label)).text
    assert bench.facts("submitted") == []


async def test_continue_after_a_check_is_no_confirmation(lead, tab, bench):
    check = f"{SEND_TICKED}; foot.innerHTML = '<b>Correct!</b><button>Continue</button>'"
    await tab.show(f'<button>×</button>{Q1}<p id=foot><button onclick="{check}">Check</button></p>')
    await lead.pick(FRANCE, "Paris")
    assert (await lead.submit("Check")).data["confirm"] is None
    assert len(bench.facts("submitted")) == 1
