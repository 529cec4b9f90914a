"""The same words may be another question; and a redraw gives no fresh roll of the dice."""

import pytest

from tests.gate.kit import quiz, radios

ASK, MOODS = "What is its mood?", ["Glad", "Sad"]


def passage(mood):
    return f"<p>{f'They were all very {mood} on that day. ' * 4}</p><h2>Now answer</h2>" + quiz(
        radios("q", ASK, MOODS)
    )


def underline(mood):
    words = (f"<u>{word}</u>" if word == mood else word for word in ("Glad", "and", "Sad"))
    return quiz(radios("q", f"{ASK} {' '.join(words)}", MOODS))


def picture(mood, number=1):
    colour = "gold" if mood == "Glad" else "navy"
    figure = f"<svg width=60 height=60><circle cx=30 cy=30 r=25 fill={colour} /></svg>"
    return quiz(radios("q", f"{number}. {ASK}{figure}", MOODS))


@pytest.mark.parametrize("page", [passage, underline, picture])
async def test_agreement_does_not_carry_over_to_another_question(lead, tab, site, bench, page):
    bench.both(lambda question: ("Glad",))
    await tab.show(page("Glad"))
    await lead.pick("mood", "Glad")
    await lead.submit()
    bench.both(lambda question: ("Sad",))
    await tab.show(page("Sad"))
    await lead.pick("mood", "Glad")
    await lead.no_ticket("REVIEWERS_DISSENT")
    await lead.pick("mood", "Sad")
    await lead.submit()
    assert site.posts == [("/handin", "q=Glad"), ("/handin", "q=Sad")]


@pytest.mark.parametrize("page", [passage, underline, picture])
async def test_a_reload_alone_pays_for_no_further_review(lead, tab, bench, page):
    bench.both(lambda question: ("Glad",))
    for _ in range(2):
        await tab.show(page("Glad"))
        await lead.pick("mood", "Glad")
        assert await lead.ticket()
    assert len(bench.asked["a"]) == 1


@pytest.mark.parametrize(
    ("first", "again"),
    [(picture("Glad"), picture("Glad", 2)), (passage("Glad"), passage("Glad indeed"))],
    ids=["renumbered picture", "reworded passage"],
)
async def test_a_disputed_answer_stays_disputed_when_redrawn(lead, tab, bench, first, again):
    for page, mood in [(first, "Glad"), (again, "Sad")]:
        bench.both(lambda question, mood=mood: (mood,))
        await tab.show(page)
        await lead.pick("mood", "Sad")
        await lead.no_ticket("REVIEWERS_DISSENT")
    assert "Entered, not handed in" in bench.facts("pending")[0]["text"]


async def test_a_dispute_does_not_spread_to_another_picture(lead, tab, bench):
    bench.both(lambda question: ("Glad",))
    await tab.show(picture("Glad"))
    await lead.pick("mood", "Sad")
    await lead.no_ticket("REVIEWERS_DISSENT")
    bench.both(lambda question: ("Sad",))
    await tab.show(picture("Sad", 2))
    await lead.pick("mood", "Sad")
    assert await lead.ticket()
