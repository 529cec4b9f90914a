"""Pages that write the pick into the question or beside it. Reviewers see none of that."""

import pytest

from tests.gate.kit import FRANCE, Q1, Q2, SEND_TICKED, SUM, quiz, radios

CITIES = ["A. Lyon", "B. Paris", "C. Nice"]
GAP = "The capital of France is <u id=gap>______</u>."
FILLER = "<p>Travellers have long come here for the food, the art and the fine old towns.</p>" * 30
NOTE = "notes.remove?.(); notes = document.createElement('b'); input.parentNode.append(notes);"
ECHOES = {
    "word in a gap": (GAP, "gap.innerText = input.value.slice(3)"),
    "letter in brackets": (f"{FRANCE}（<i id=gap> </i>）", "gap.innerText = input.value[0]"),
    "note after the stem": (f"{FRANCE} <i id=gap></i>", "gap.innerText = 'Yours: ' + input.value"),
    "named gap": (GAP.replace("______", "[blank]"), "gap.innerText = input.value.slice(3)"),
    "count": (f"{FRANCE} (<i id=gap>0</i> selected)", "gap.innerText = 1"),
    "known note on the option": (FRANCE, f"{NOTE} notes.innerText = ' (selected)'"),
    "other note on the option": (FRANCE, f"{NOTE} notes.innerText = ' ← ditt val'"),
    "redrawn": (
        GAP,
        "const {value} = input; gap.innerText = value; box.innerHTML += ''; quiz.q.value = value",
    ),
}


@pytest.mark.parametrize(("stem", "script"), ECHOES.values(), ids=ECHOES)
async def test_a_question_keeps_its_blank_wording(lead, tab, site, bench, stem, script):
    echo = f"<script>let notes = {{}}; onchange = ({{target: input}}) => {{ {script} }}</script>"
    await tab.show(quiz(f"<div id=box>{radios('q', stem, CITIES)}</div>", after=echo))
    bench.both(lambda question: ("B",))
    blank = await lead.area("capital")
    await lead.pick("capital", "Lyon")
    await lead.no_ticket("REVIEWERS_DISSENT")
    await lead.pick("capital", "Paris")
    await lead.submit()
    assert [(q.text, list(q.options)) for q in bench.asked["a"]] == [(blank["label"], CITIES)]
    assert site.posts == [("/handin", "q=B.+Paris")]


async def test_the_next_question_in_the_same_elements_is_not_taken_for_an_echo(lead, tab):
    turn = "<script>onchange = () => { term.innerText = 4; quiz.reset() }</script>"
    await tab.show(quiz(radios("q", "What is 1 + <b id=term>3</b>?", ["3", "4", "5"]), after=turn))
    await lead.call("hand_pick", picks=await lead.picks("What is", "4"))
    assert (await lead.area("What is"))["label"] == "What is 1 + 4?"


async def test_a_passage_in_a_pane_is_given_with_its_gap_still_blank(lead, tab, bench):
    pane = f"<div style='height: 300px; overflow: auto'><p>{GAP}</p>{FILLER}</div>"
    await tab.show(pane + quiz(after="<script>onchange = () => gap.innerText = 'Paris'</script>"))
    await lead.pick(FRANCE, "Paris")
    await lead.do("hand_read")
    await lead.ticket()
    material = bench.asked["a"][0].material
    assert material.count("The capital of France is") == 1 and "Paris" not in material


async def test_a_recap_of_an_earlier_screen_is_left_out(lead, tab, bench):
    passage = "Sums are easier when you count on your fingers, as the old schoolmasters knew."
    turn = "one.hidden = true; two.hidden = false; recap.innerText = quiz.q1.value"
    await tab.show(
        f'<form id=quiz><div id=one>{Q1}<button type=button onclick="{turn}">Next</button></div>'
        "<div id=two hidden><p>So far in this exercise you have said that the capital of France is "
        f"<b id=recap></b>.</p><p>{passage}</p><h2>Part two</h2>{Q2}"
        f'<button type=button onclick="{SEND_TICKED}">Save</button></div></form>'
    )
    await lead.pick(FRANCE, "Lyon")
    await lead.leave(FRANCE)
    await lead.click("Next")
    await lead.pick(SUM, "Four")
    await lead.ticket("Save")
    assert bench.asked["a"][0].material == passage


async def test_dropdowns_that_drop_each_others_picks_keep_their_options(lead, tab, bench):
    options = "<option value=''>Choose<option>Paris<option>Four<option>Blue"
    rows = (f"<p><label>{text} <select>{options}</select></label></p>" for text in (FRANCE, SUM))
    drop = """<script>onchange = ({target}) => {
      for (const option of quiz.querySelectorAll('option'))
        if (option.value == target.value && !option.selected) option.remove() }</script>"""
    await tab.show(quiz("".join(rows), after=drop))
    await lead.pick(FRANCE, "Paris")
    await lead.pick(SUM, "Four")
    assert await lead.ticket()
    assert [question.options for question in bench.asked["a"]] == [("Paris", "Four", "Blue")] * 2


@pytest.mark.parametrize(
    ("stem", "filling"),
    [("The capital of France is <u>{}</u>.", "Lyon"), ("法国的首都是（{}）。", "A")],
)
async def test_a_saved_pick_in_the_stem_makes_no_new_question(
    lead, tab, site, bench, stem, filling
):
    bench.both(lambda question: ("B",))
    await tab.show(quiz(radios("q", f"1. {stem.format('____')}", CITIES)))
    await lead.pick("1.", "Lyon")
    await lead.no_ticket("REVIEWERS_DISSENT")
    saved = radios("q", f"1. {stem.format(filling)}", CITIES).replace('Lyon"', 'Lyon" checked')
    await tab.show(quiz(saved))
    for _ in range(2):
        await lead.no_ticket("REVIEWERS_DISSENT")
    await lead.pick("1.", "Paris")
    await lead.submit()
    assert ["____" in question.text for question in bench.asked["a"]] == [True, True]
    assert site.posts == [("/handin", "q=B.+Paris")]
