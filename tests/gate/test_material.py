"""Reviewers are given what the lesson taught, and never a text that shows the lead's picks."""

from tests.gate.kit import FRANCE, quiz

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


async def test_a_document_that_holds_the_quiz_is_left_out(lead, tab, bench):
    await tab.show(PROSE * 6 + quiz())
    assert "document" in [area["kind"] for area in await lead.areas()]
    assert await reviewed_material(lead, bench) == ""
