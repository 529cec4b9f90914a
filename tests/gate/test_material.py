"""Reviewers are given what the lesson taught, and never a text that shows the lead's picks."""

import pytest

from tests.gate.kit import FRANCE, Q1, Q2, SUM, quiz

PROSE = "".join(f"<p>Paragraph {n} tells of the harbour at Quillon.</p>" for n in range(8))
PANE = f"<h2>Guide</h2><div style='height:200px;overflow:auto'>{PROSE}</div>"


async def reviewed_material(lead, bench):
    await lead.pick(FRANCE, "Paris")
    await lead.ticket()
    return bench.asked["a"][0].material


async def test_a_document_beside_the_quiz_is_given(lead, tab, bench):
    await tab.show(PANE + quiz())
    assert "Paragraph 7 tells of the harbour" in await reviewed_material(lead, bench)


async def test_a_document_read_on_an_earlier_page_is_given(lead, tab, bench):
    await tab.show(PANE)
    await lead.do("hand_read")
    await tab.show(quiz())
    assert "Paragraph 7 tells of the harbour" in await reviewed_material(lead, bench)


PASSAGE = "Mara kept bees on a hill above the town, until she lost two of her hives to frost."
ECHO = """<p id=echo></p><script>quiz.onchange = e =>
echo.append(`You have chosen ${e.target.value}, which you may change until the end.`)</script>"""


@pytest.mark.parametrize("times", [1, 60], ids=["short", "long enough to be a document"])
async def test_the_text_round_the_questions_is_given_as_it_was_before_the_pick(
    lead, tab, bench, times
):
    await tab.show(
        f"<header><p>Signed in as Jo. {'Welcome back. ' * 5}</p></header><p>Time left: 9:58</p>"
        + f"<p>{PASSAGE}</p>" * times
        + f"<p hidden>Unseen. {PASSAGE}</p><p style='color: white'>Unseen. {PASSAGE}</p>"
        "<table><tr><th>Year<th>Hives<tr><td>1901<td>12</table>" + quiz(after=ECHO)
    )
    lines = [*[PASSAGE] * times, "Year | Hives", "1901 | 12"]
    assert (await reviewed_material(lead, bench)).splitlines() == lines


async def test_what_a_page_says_of_one_answer_is_not_given_with_the_next(lead, tab, bench):
    redraw = f"<script>oninput = e => e.target.name == 'q1' && (box.innerHTML = `{Q2}`)</script>"
    await tab.show(f"<p>{PASSAGE}</p>" + quiz(f"{Q1}<div id=box>{Q2}</div>", after=ECHO + redraw))
    await lead.pick(FRANCE, "Paris")
    await lead.pick(SUM, "Four")
    await lead.ticket()
    assert [question.material for question in bench.asked["a"]] == [PASSAGE] * 2
