"""Questions and buttons whose words are those of a CAPTCHA, a dropdown or a search box."""

import pytest

from tests.gate.kit import Q1, quiz, radios

TOOLS = ["CAPTCHA", "I'm not a robot", "Firewall"]
ROBOT = "<label><input type=checkbox name=c>I'm not a robot</label>"
ABOUT_CAPTCHAS = {
    "radios": radios("q", "Which tool verifies that you are human?", TOOLS),
    "a short stem": radios("q", "Bots are stopped by a", TOOLS),
    "ticks": radios("q", "Which stop bots?", TOOLS).replace("radio", "checkbox"),
    "labels apart": "<p>Which tool stops bots?</p>"
    + "".join(
        f"<div><input type=radio name=q id={name}><label for={name}>{name}</label></div>"
        for name in ("CAPTCHA", "Firewall")
    ),
    "a select": "<label>Bots are stopped by a <select name=q><option value=''>Choose"
    "<option>CAPTCHA<option>Firewall</select></label>",
}


@pytest.mark.parametrize("question", ABOUT_CAPTCHAS.values(), ids=ABOUT_CAPTCHAS)
async def test_an_option_that_names_a_captcha_is_only_an_option(lead, tab, question):
    await tab.show(quiz(question))
    assert not (await lead.do("eye_see")).data["captcha"]
    await lead.pick("", "CAPTCHA")
    assert await tab.evaluate("new FormData(quiz).get('q')") in {"CAPTCHA", "on"}
    await lead.no_click("Submit", code="NEEDS_TICKET")


CAPTCHAS = {
    "a lone box": ROBOT,
    "after a question": f"{Q1}<div>{ROBOT}</div>",
    "beside the terms": f"<label><input type=checkbox name=c>I accept the terms</label><br>{ROBOT}",
    "a named one": f"<div id=captcha>{radios('c', 'Which is fruit?', ['Pear', 'Car'])}</div>",
    "a worded one": radios("c", "Prove you are human: pick the fruit", ["Car", "Pear"]),
}


@pytest.mark.parametrize("markup", CAPTCHAS.values(), ids=CAPTCHAS)
async def test_a_real_captcha_among_choices_is_still_one(lead, tab, markup):
    await tab.show(quiz(markup))
    await lead.no_click("Pear" if "Pear" in markup else "not a robot", code="CAPTCHA")
    assert not await tab.evaluate("document.querySelector(':checked') !== null")


BOX = "style='border: 1px solid; width: 12em; cursor: pointer' onclick=''"


@pytest.mark.parametrize(
    ("control", "kind"),
    [
        ("<button>Finish attempt ...</button>", "button"),
        ("<button type=button aria-haspopup=dialog>Submit…</button>", "button"),
        ("<button type=button>More options…</button>", "button"),
        (f"<div {BOX}>Finish attempt ...</div>", "button"),
        ("<p>Where is Lyon?</p><button type=button>Choose...</button>", "pick"),
        ("<p>Where is Lyon?</p><button type=button>Country… ▾</button>", "pick"),
        (f"<p>Where is Lyon?</p><div {BOX}>Country…</div>", "pick"),
    ],
)
async def test_dots_alone_make_no_dropdown_of_a_button(lead, tab, control, kind):
    await tab.show(quiz(Q1, control))
    assert [area["kind"] for area in await lead.areas()] == ["pick", kind]


@pytest.mark.parametrize(
    "field",
    [
        "<label>Which algorithm halves the range? <input placeholder='e.g. linear search'></label>",
        "<label>Algorithm <input placeholder='e.g. linear search'></label>",
        "<label>Name the one that halves the range. <input placeholder='Search algorithm'></label>",
        "<p>2. How is a sorted list searched</p><input name=search_kind>",
        "<div><p>哪种算法每次把范围减半？</p><input placeholder=查找算法的名称></div>",
        "<label>Topic <input placeholder='Your research topic'></label>",
    ],
)
async def test_an_answer_box_that_mentions_search_is_a_question(lead, tab, field):
    await tab.show(quiz(Q1 + field))
    assert [area["kind"] for area in await lead.areas()] == ["pick", "write", "button"]


@pytest.mark.parametrize(
    "field",
    [
        "<input placeholder=Search…>",
        "<input name=search>",
        "<div><input placeholder='Course search'><button>Go</button></div>",
        "<input placeholder=请输入课程名称搜索>",
        "<label>What do you want to learn? <input placeholder='Search courses'></label>",
        "<form action=/find><label>Looking for something? <input name=search></label></form>",
    ],
)
async def test_a_real_search_box_is_no_question(lead, tab, field):
    await tab.show(f"<h1>Week one</h1>{field}{quiz()}")
    assert "write" not in [area["kind"] for area in await lead.areas()]
