"""Options that submit by being picked, and pages that only look as if they did."""

import pytest
from pytest_xuexi.waiting import until

from tests.gate.kit import FRANCE, Q1, Q2, SEND, SEND_TICKED, SUM, quiz, radios

SAVE = "fetch('/save', {method: 'POST'})"


async def test_a_pick_that_submits_is_reported_and_then_needs_a_proposal(lead, tab, site, bench):
    eager = f"onchange=\"{SEND}; this.closest('fieldset').disabled = true\""
    first, second = (
        radios("q1", FRANCE, ["Lyon", "Paris"], eager),
        Q2.replace("<input", f"<input {eager}"),
    )
    await tab.show(quiz(first + second, button=""))
    reply = await lead.call("hand_pick", picks=await lead.picks(FRANCE, "Lyon"))
    assert "propose" in reply.text
    assert "before it was reviewed" in bench.facts("pending")[0]["text"]
    assert len(site.posts) == 1

    wrong, correct = await lead.picks(SUM, "Five"), await lead.picks(SUM, "Four")
    await lead.refused("NEEDS_TICKET", "hand_pick", picks=correct)
    await lead.refused("NEEDS_TICKET", "hand_click", text="Five")
    await lead.refused("REVIEWERS_DISSENT", "eye_check", propose=wrong)
    await lead.refused("NEEDS_TICKET", "hand_pick", picks=wrong)
    assert len(site.posts) == 1
    await lead.do("eye_check", propose=correct)
    await lead.call("hand_pick", picks=correct)
    assert site.posts[1:] == [("/handin", "q2=Four")]
    assert len(bench.facts("pending")) == 1


async def test_a_batch_stops_at_the_first_pick_that_submits(lead, tab, site):
    grade = (
        f"<script>quiz.onchange = e => {{ {SEND}; e.target.closest('fieldset').disabled = true }}"
    )
    await tab.show(quiz(Q1 + Q2, button="", after=f"{grade}</script>"))
    picks = await lead.picks(FRANCE, "Lyon") + await lead.picks(SUM, "Five")
    await lead.refused("NEEDS_TICKET", "hand_pick", picks=picks)
    assert await until(lambda: site.posts) == [("/handin", "q1=Lyon")]


async def test_an_answer_that_was_never_read_back_gets_no_ticket(lead, tab, site):
    advance = (
        f"<script>quiz.onchange = e => e.target.name == 'q1' && (box.innerHTML = `{Q2}`)</script>"
    )
    await tab.show(quiz(f"<div id=box>{Q1}</div>", after=advance))
    assert "propose" in (await lead.call("hand_pick", picks=await lead.picks(FRANCE, "Paris"))).text
    await lead.do("eye_check", propose=await lead.picks(SUM, "Four"))
    await lead.pick(SUM, "Four")
    await lead.no_ticket("UNREADABLE")
    assert site.posts == []


def on_change(script):
    return f"""<script>onchange = async ({{target}}) => {{
      const question = target.closest('fieldset'); {script} }}</script>"""


GRADE = "question.disabled = true; question.append('Incorrect')"


async def test_a_batch_waits_for_the_servers_word_on_its_first_pick(lead, tab, site, bench):
    site.add("/handin", "", delay=0.3)
    await tab.show(quiz(Q1 + Q2, "", on_change(f"await {SEND}; {GRADE}")))
    picks = await lead.picks(FRANCE, "Lyon") + await lead.picks(SUM, "Five")
    await lead.refused("NEEDS_TICKET", "hand_pick", picks=picks)
    assert site.posts == [("/handin", "q1=Lyon")]
    assert "submitted by being picked" in bench.facts("pending")[0]["text"]


@pytest.mark.parametrize("then", [GRADE, "question.remove()"], ids=["graded", "gone"])
async def test_a_pick_that_is_sent_a_moment_later_is_noticed(lead, tab, site, bench, then):
    later = f"window.go = () => {{ {SEND}; {then} }}"
    await tab.show(quiz(Q1 + Q2, "", on_change(later)))
    five = await lead.picks(SUM, "Five")
    await lead.pick(FRANCE, "Lyon")
    await tab.evaluate("go()")
    assert "propose" in (await lead.do("eye_see")).text
    await lead.refused("NEEDS_TICKET", "hand_pick", picks=five)
    await lead.refused("NEEDS_TICKET", "hand_press", keys="b")
    assert len(bench.facts("pending")) == 1


@pytest.mark.parametrize(
    "script",
    [
        f"question.disabled = true; await {SAVE}; question.disabled = false",
        f"{SAVE}; question.append('我的答案：' + target.value)",
    ],
    ids=["locked while saving", "echoes a pick that reads like a grade"],
)
async def test_autosave_is_not_taken_for_submitting(lead, tab, site, bench, script):
    site.add("/save", "", delay=0.2)
    await tab.show(
        quiz(radios("q", "巴黎在法国吗？", ["正确", "错误"]) + Q2, after=on_change(script))
    )
    await lead.pick("巴黎", "错误")
    await lead.pick(SUM, "Four")
    assert bench.facts("pending") == []


async def test_a_page_that_saves_and_moves_on_does_not_release_the_pick(lead, tab, site):
    advance = on_change(f"{SAVE}; one.hidden = true; two.hidden = false")
    end = f'<button onclick="{SEND_TICKED}">Submit all</button>'
    await tab.show(f"<div id=one>{Q1}</div><div id=two hidden>{Q2}{end}</div>{advance}")
    await lead.call("hand_pick", picks=await lead.picks(FRANCE, "Lyon"))
    await lead.do("eye_check", propose=await lead.picks(SUM, "Four"))
    await lead.pick(SUM, "Four")
    assert not (await lead.call("eye_check", submit=await lead.i("Submit all"))).ok
    assert "/handin" not in dict(site.posts)
