"""The seven checks, and a review that is blind and cannot be rolled again."""

import asyncio
import itertools

import pytest
from xuexi_hookspecs.models import Verdict

from tests.gate.kit import CITY, FRANCE, Q1, Q2, RED, SUM, ends_in_red, quiz, radios, right


async def test_the_checks_come_in_order_and_end_in_a_ticket(lead, tab, site, bench):
    await tab.show(quiz(Q1 + CITY))
    await lead.no_ticket("EMPTY_PICK")
    paris = await lead.picks(FRANCE, "Paris")
    await lead.refused("OUT_OF_RANGE", "eye_check", propose=[paris[0] | {"choose": ["Rome"]}])
    await lead.refused(
        "OUT_OF_RANGE", "eye_check", propose=await lead.picks(FRANCE, "Lyon", "Nice")
    )
    await lead.pick(FRANCE, "Paris")
    await lead.no_ticket("EMPTY_WRITE")
    assert bench.asked["a"] == []
    await lead.write("Japan", "anything at all")
    await lead.refused("NO_SUBMIT_TARGET", "eye_check")
    await lead.refused("NO_SUBMIT_TARGET", "eye_check", submit=99999)
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&q3=anything+at+all")]
    assert [question.text for question in bench.asked["a"]] == [FRANCE]


PICTURE = "<svg width=90 height=60><circle cx=30 cy=30 r=25 fill=teal /></svg><canvas></canvas>"
FORMULA = "<math><mfrac><mi>a</mi><mn>2</mn></mfrac></math>"
LOUD = "<style>fieldset:has([value=Lyon]:checked) { background: red }</style>"


@pytest.mark.parametrize(
    ("picture", "preset", "images"),
    [
        (PICTURE, "", [1, 2]),
        (PICTURE, "checked", [1, 1]),
        ("", "", [0, 1]),
        ("", "checked", [0, 1]),
        (FORMULA, "", [0, 1]),
    ],
    ids=["picture", "picture that came answered", "text", "text that came answered", "formula"],
)
async def test_reviewers_get_the_same_bytes_whatever_the_lead_picked(
    open_lead, tab, bench, tmp_path, monkeypatch, picture, preset, images
):
    papers = []
    for city in ("Lyon", "Nice"):
        monkeypatch.setenv("XUEXI_HOME", str(tmp_path / city))
        tint = "<style>fieldset:has([value=Nice]:checked) legend {background: red}</style>"
        question = radios("q1", FRANCE + picture, ["Lyon", "Nice", "Paris"], preset)
        await tab.show(LOUD + tint + quiz(question))
        lead = await open_lead()
        await lead.pick(FRANCE, city)
        await lead.no_ticket("REVIEWERS_DISSENT")
        await lead.no_ticket("REVIEWERS_DISSENT")
        asked, bench.asked["a"] = bench.asked["a"], []
        papers.append(
            [
                (q.n, q.text, q.options, q.multi, q.material, [i.data for i in q.images])
                for q in asked
            ]
        )
    assert [len(paper[-1]) for paper in papers[0]] == images
    assert papers[0] == papers[1]


async def test_dissent_names_the_question_and_not_the_others_choice(lead, tab):
    await tab.show(quiz(Q1 + Q2))
    await lead.pick(FRANCE, "Lyon")
    await lead.pick(SUM, "Four")
    reply = await lead.no_ticket("REVIEWERS_DISSENT")
    assert [question["label"] for question in reply["error"]["questions"]] == [FRANCE]
    assert "Paris" not in reply.text + str(dict(reply))


async def test_changing_one_answer_pays_for_no_further_review(lead, tab, site, bench):
    await tab.show(quiz(Q1 + Q2))
    await lead.pick(FRANCE, "Lyon")
    await lead.pick(SUM, "Four")
    await lead.no_ticket("REVIEWERS_DISSENT")
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&q2=Four")]
    assert len(bench.asked["a"]) == len(bench.asked["b"]) == 2


async def test_the_close_up_can_settle_a_dispute(lead, tab, site, bench):
    bench.minds["b"] = lambda question: right(question) if question.images[1:] else ("Nice",)
    await tab.show(quiz(radios("q1", FRANCE + PICTURE, ["Lyon", "Paris", "Nice"])))
    await lead.pick(FRANCE, "Paris")
    await lead.no_ticket("REVIEWERS_DISSENT")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris")]


@pytest.mark.parametrize("where", ["page", "frame", "elsewhere after a restart"])
async def test_a_text_questions_close_up_shows_what_its_words_do_not(
    open_lead, tab, site, bench, where
):
    bench.both(lambda q: ("three",) if q.images else ("one",))
    page = RED
    if where == "frame":
        site.add("/inner", page)
        page = f"<iframe src={site.url('/inner', 'localhost')}></iframe>"
    site.add("/quiz/end", "<form method=post action=/handin><button>Submit all</button></form>")
    await tab.goto(site.add("/quiz/one", f"{page}<a href=end>Onwards</a><button>Submit</button>"))
    lead = await open_lead()
    await lead.pick("red", "three")
    if "restart" in where:
        lead = await open_lead()
        await lead.click("Onwards")
    await lead.no_ticket("REVIEWERS_DISSENT")
    assert await lead.ticket()
    assert ends_in_red(*bench.asked["a"][1].images)


async def test_a_picture_that_was_missed_is_taken_once_the_pick_is_withdrawn(lead, tab, bench):
    boxes = radios("q1", FRANCE + PICTURE, ["Lyon", "Paris"]).replace("radio", "checkbox")
    await tab.show(quiz(boxes))
    await lead.areas()
    await tab.evaluate("quiz.q1[1].click()")
    await lead.no_ticket("UNREADABLE")
    i = (await lead.area(FRANCE))["i"]
    for choose in ([], ["Paris"]):
        await lead.do("hand_pick", picks=[{"i": i, "choose": choose}])
    assert await lead.ticket()
    assert bench.asked["a"][0].images


async def test_asking_again_reloading_shuffling_and_restarting_roll_no_dice(open_lead, tab, bench):
    rolls = itertools.chain(["Nice", "Nice"], itertools.repeat("Paris"))
    bench.minds["b"] = lambda question: (next(rolls),)
    for number, cities in enumerate(itertools.permutations(["Lyon", "Paris", "Nice"], 3), 1):
        options = [f"{letter}. {city}" for letter, city in zip("ABC", cities, strict=True)]
        await tab.show(quiz(radios("q1", f"{number}. {FRANCE}", options)))
        lead = await open_lead()
        await lead.pick(FRANCE, "Paris")
        await lead.no_ticket("REVIEWERS_DISSENT")
        if number == 4:
            break
    assert len(bench.asked["b"]) == 2
    (pending,) = bench.facts("pending")
    assert "Entered, not handed in" in pending["text"]


async def test_trying_every_option_does_not_find_the_reviewers_answer(lead, tab):
    await tab.show(quiz())
    for city in ("Lyon", "Nice", "Paris"):
        await lead.pick(FRANCE, city)
        await lead.no_ticket("REVIEWERS_DISSENT")


async def test_an_unsure_reviewer_gives_no_ticket(lead, tab, bench):
    bench.minds["a"] = lambda q: Verdict(n=q.n, choose=right(q), uncertain=True)
    await tab.show(quiz())
    await lead.pick(FRANCE, "Paris")
    for _ in range(3):
        await lead.no_ticket("HAS_UNCERTAIN")
    assert len(bench.asked["a"]) == 2
    assert len(bench.facts("pending")) == 1


NONSENSE = {
    "raises": lambda question: {}["Paris"],
    "no such option": lambda question: ("Rome",),
    "two of a single choice": lambda question: ("Paris", "Lyon"),
    "nothing": lambda question: (),
    "another question": lambda question: Verdict(n=77, choose=("Paris",)),
}


@pytest.mark.parametrize("mind", NONSENSE.values(), ids=NONSENSE)
async def test_a_failing_reviewer_is_absent_and_alone_is_asked_again(lead, tab, bench, mind):
    bench.minds["b"] = mind
    await tab.show(quiz())
    await lead.pick(FRANCE, "Paris")
    assert "Paris" not in (await lead.no_ticket("NEED_TWO_REVIEWERS")).text
    del bench.minds["b"]
    assert await lead.ticket()
    assert (len(bench.asked["a"]), len(bench.asked["b"])) == (1, 2)


async def test_a_reviewer_that_takes_too_long_is_absent(open_lead, tab, bench):
    bench.thinking = asyncio.Event()
    await tab.show(quiz())
    lead = await open_lead("gate.review_limit_s=0.2")
    await lead.pick(FRANCE, "Paris")
    assert "no answer within" in (await lead.no_ticket("NEED_TWO_REVIEWERS")).text


async def test_slow_reviewers_work_side_by_side_and_leave_the_browser_free(lead, tab, bench):
    bench.thinking = asyncio.Event()
    await tab.show(quiz())
    await lead.pick(FRANCE, "Paris")
    check = {"submit": await lead.i("Submit")}
    assert (await lead.session.call("eye_check", check, limit_s=0.5)).error.code == "PENDING"
    assert len(bench.asked["a"]) == len(bench.asked["b"]) == 1
    await lead.pick(FRANCE, "Lyon")
    bench.thinking.set()
    await lead.refused("REVIEWERS_DISSENT", "eye_check", **check)
    assert len(bench.asked["a"]) == 1


@pytest.mark.parametrize(
    ("reviewers", "advice"),
    [
        ("[{policy: model}, {policy: model}]", "policy: person"),
        ("[{policy: scripted, name: a}]", "policy: person"),
        ("[{policy: command, argv: [no-such-program]}, {policy: model}]", "no-such-program"),
        ("[{policy: modle}]", "model"),
    ],
)
async def test_without_two_reviewers_the_error_says_what_to_do(open_lead, tab, reviewers, advice):
    await tab.show(quiz())
    lead = await open_lead(f"gate.reviewers={reviewers}")
    await lead.pick(FRANCE, "Paris")
    assert advice in (await lead.no_ticket("NEED_TWO_REVIEWERS")).text


async def test_the_lead_cannot_give_a_verdict_even_by_claiming_the_role(lead):
    verdicts = {"verdicts": [{"n": 1, "choose": ["Paris"]}]}
    for role in ("lead", "reviewer"):
        reply = await lead.session.call("hand_verdict", verdicts, role=role)
        assert reply.error.code == "LEAD_CANNOT_JUDGE"


async def test_the_journal_is_told_what_stays_entered(lead, tab, bench):
    await tab.show(quiz())
    await lead.pick(FRANCE, "Paris")
    assert [(f["question"], f["holds"]) for f in bench.facts("entered")] == [(FRANCE, True)]
    await lead.submit()
    assert [facts["holds"] for facts in bench.facts("entered")] == [True, False]
    assert [facts["choose"] for facts in bench.facts("verdict")] == [["Paris"], ["Paris"]]


async def test_an_agreed_answer_that_is_then_left_waits_until_it_is_picked_again(lead, tab):
    await tab.show(quiz())
    await lead.pick(FRANCE, "Paris")
    assert await lead.ticket()
    await lead.leave(FRANCE)
    await lead.no_ticket("LEFT_TO_PERSON")
    await lead.pick(FRANCE, "Paris")
    assert await lead.ticket()


@pytest.mark.parametrize(
    ("text", "pictured"),
    [
        ("What is the underlined word? Dogs <u>bark</u>.", True),
        ("下列<span style='text-emphasis: dot'>加点</span>的字是什么词？", True),
        ("Which tag makes bold text?", False),
    ],
)
async def test_a_question_about_a_stressed_word_is_reviewed_with_its_picture(
    lead, tab, bench, text, pictured
):
    bench.both(lambda question: ("Verb",))
    await tab.show(quiz(radios("q", f"1. {text}", ["Noun", "Verb"])))
    await lead.pick("1.", "Verb")
    assert await lead.ticket()
    assert bool(bench.asked["a"][0].images) is pictured
