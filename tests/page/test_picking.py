"""Pick areas: what is and is not a question, and reaching any state from any other."""

import pytest
from xuexi_hookspecs.errors import XuexiError

from tests.page.kit import areas, ok, pick, refused
from xuexi_core.browser.labels import match_options

CHECKED = "[...document.querySelectorAll('input:checked')].map(each => each.value)"


def ticks(kind, options, name="q", extra=""):
    return "".join(
        f"<label><input type={kind} name={name} value='{each}' {extra}> {each}</label><br>"
        for each in options
    )


def asked(body, text="Which is a metal?"):
    return f"<div><p>{text}</p>{body}</div>"


@pytest.mark.parametrize(
    ("wanted", "options", "meant"),
    [
        ("b", ["A. Iron", "B. Neon"], "B. Neon"),
        ("neon", ["A. Iron", "B. Neon"], "B. Neon"),
        ("B、Neon", ["A. Iron", "B. Neon"], "B. Neon"),
        ("Ｂ", ["Iron", "Neon"], "Neon"),
        ("A", ["A. B", "B. A"], "A. B"),
        ("b", ["b", "B"], "b"),
        ("10", ["1", "10", "100"], "10"),
    ],
)
def test_an_option_is_named_by_its_label_text_or_letter(wanted, options, meant):
    assert match_options(1, [wanted], options) == (meant,)


@pytest.mark.parametrize(
    ("wanted", "options"),
    [("Ne", ["Iron", "Neon"]), ("B", ["C", "Go"]), ("A. Neon", ["A. Iron", "B. Neon"])],
)
def test_a_doubtful_name_is_refused_with_the_real_options(wanted, options):
    with pytest.raises(XuexiError) as caught:
        match_options(1, [wanted], options)
    assert caught.value.details["options"] == options


async def test_a_flag_a_hidden_clear_radio_and_a_graded_question_are_not_to_answer(xuexi, tab):
    flag = "<label><input type=checkbox value=flag> Flag this question</label>"
    clear = "<input type=radio name=q id=c value=none hidden><label for=c>Clear my choice</label>"
    graded = asked(ticks("radio", ["Yes", "No"], "g", "disabled"), "Is ice cold?")
    await tab.show(asked(ticks("radio", ["Iron", "Neon"]) + clear + flag) + graded)
    live, locked = await areas(xuexi, "pick")
    assert (live["label"], live["options"]) == ("Which is a metal?", ["Iron", "Neon"])
    await refused(xuexi, "hand_pick", "LOCKED", picks=[{"i": locked["i"], "choose": ["Yes"]}])
    await pick(xuexi, live, "Iron")
    await pick(xuexi, live)
    assert await tab.evaluate(CHECKED) == ["none"]


async def test_a_radio_that_cannot_be_withdrawn_reports_its_real_state(xuexi, tab):
    await tab.show(asked(ticks("radio", ["Iron", "Neon"])))
    [area] = await areas(xuexi, "pick")
    await pick(xuexi, area, "Iron")
    reply = await refused(xuexi, "hand_pick", "NOT_TAKEN", picks=[{"i": area["i"], "choose": []}])
    assert (reply["error"]["category"], reply["error"]["chosen"]) == ("WORLD", ["Iron"])


async def test_a_pick_that_the_page_undoes_is_no_success(xuexi, tab):
    await tab.show(asked(ticks("checkbox", ["Iron", "Neon"], extra="onclick='return false'")))
    [area] = await areas(xuexi, "pick")
    await refused(xuexi, "hand_pick", "NOT_TAKEN", picks=[{"i": area["i"], "choose": ["Iron"]}])
    assert await tab.evaluate(CHECKED) == []


async def test_a_select_sees_one_change_however_far_the_option_is(xuexi, tab):
    options = "".join(f"<option>{year}</option>" for year in range(1900, 1960))
    await tab.show(asked(f"<select onchange='(window.seen ??= []).push(value)'>{options}</select>"))
    [area] = await areas(xuexi, "pick")
    await pick(xuexi, area, "1947")
    assert await tab.evaluate("seen") == ["1947"]


REDRAWN = """<div id=quiz></div><script>
const held = {};
function draw() {
  quiz.innerHTML = ['Which is a metal?', 'Which is a gas?'].map((text, q) => `<div><p>${text}</p>` +
    ['Iron', 'Neon'].map(o => `<label><input type=radio name=q${q} ${held[q] === o ? 'checked' : ''}
      onclick="held[${q}] = '${o}'; draw()">${o}</label>`).join('') + '</div>').join('');
}
draw()</script>"""


async def test_questions_keep_their_numbers_when_a_pick_redraws_the_page(xuexi, tab):
    await tab.show(REDRAWN)
    metal, gas = await areas(xuexi, "pick")
    picks = [{"i": metal["i"], "choose": ["Iron"]}, {"i": gas["i"], "choose": ["Neon"]}]
    await ok(xuexi, "hand_pick", picks=picks)
    await pick(xuexi, metal, "Neon")
    assert await tab.evaluate("held") == {"0": "Neon", "1": "Neon"}


async def test_a_new_question_in_the_same_controls_has_a_new_number(xuexi, tab):
    await tab.show(asked(ticks("radio", ["Iron", "Neon"])))
    [area] = await areas(xuexi, "pick")
    await tab.evaluate("document.querySelector('p').firstChild.data = 'Which is a gas?'")
    await refused(xuexi, "hand_pick", "STALE", picks=[{"i": area["i"], "choose": ["Iron"]}])
    assert await tab.evaluate(CHECKED) == []


async def test_a_status_beside_a_question_is_a_mark_and_no_part_of_its_label(xuexi, tab):
    head = "<div>Not yet answered</div><p>Which is <b>incorrect</b>?</p>"
    await tab.show(f"<div>{head}{ticks('radio', ['Iron', 'Neon'])}</div>")
    [area] = await areas(xuexi, "pick")
    assert (area["label"], area["marks"]) == ("Which is incorrect?", ["Not yet answered"])


@pytest.mark.parametrize(
    "body",
    [
        "<h3>Contents</h3><ul><li onclick=0>1.1 Atoms</li><li onclick=0>1.2 Ions</li></ul>",
        "<p>Ready to hand in?</p><div><button>Submit</button><button>Cancel</button></div>",
        "<dialog open><p>Are you sure?</p><button>Yes</button><button>No</button></dialog>",
        "<h4>Answer card</h4><div><b onclick=0>1</b> <b onclick=0>2</b> <b onclick=0>3</b></div>",
    ],
)
async def test_menus_and_confirmations_are_not_questions(body, xuexi, tab):
    await tab.show(body)
    assert await areas(xuexi, "pick") == []


async def test_a_pick_is_made_again_if_the_page_scrolls_under_the_press(xuexi, tab):
    await tab.show(
        "<p>1. Which is prime?</p><label><input type=radio name=q id=seven> 7</label><br>"
        "<label><input type=radio name=q> 8</label><p style='height: 3000px'></p>"
        "<script>addEventListener('pointerdown', () => scrollBy(0, 300), {once: true})</script>"
    )
    (question,) = await areas(xuexi, "pick")
    await pick(xuexi, question, "7")
    assert await tab.evaluate("seven.checked")
