"""The same words may be another question; and a redraw gives no fresh roll of the dice."""

import pytest

from tests.gate.kit import Q1, quiz, radios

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


async def test_screens_that_differ_only_in_their_image_are_two_questions(lead, tab, site, bench):
    def screen(colour):
        drawing = f"<svg xmlns='http://www.w3.org/2000/svg'><circle r='99' fill='{colour}'/></svg>"
        address = site.add(f"/{colour}.svg", drawing, "image/svg+xml")
        return radios("q", f"{ASK}<img src={address} width=60 height=60>", MOODS)

    await tab.show(
        f"<div id=one>{screen('gold')}<button onclick='one.hidden = true; two.hidden = false'>Next"
        f"</button></div><div id=two hidden>{screen('navy')}<button>Finish</button></div>"
    )
    bench.both(lambda question: ("Sad",))
    await lead.click("Next")
    await lead.pick("mood", "Sad")
    await lead.no_ticket("EMPTY_PICK", "Finish")


@pytest.mark.parametrize("others", ["", Q1], ids=["alone", "among others"])
async def test_a_question_that_is_typeset_late_leaves_no_blank_behind(lead, tab, bench, others):
    bench.both(lambda question: question.options[1:2])
    raw = radios("q", r"What is <span id=sum>\(x^2\)</span> if x is 2?", ["3", "4"])
    await tab.show(quiz(others + raw, "<button>Submit quiz</button>"))
    await lead.areas()
    await tab.evaluate("sum.innerHTML = '<math><msup><mi>x</mi><mn>2</mn></msup></math>'")
    picks = [a for a in await lead.areas() if a["kind"] == "pick"]
    await lead.do("hand_pick", picks=[{"i": a["i"], "choose": a["options"][1:2]} for a in picks])
    assert await lead.ticket("Submit quiz")
