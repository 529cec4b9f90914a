"""No route hands in an unreviewed answer. The server is the judge."""

import pytest
from pytest_xuexi.waiting import until

from tests.gate.kit import CITY, FLOAT, FRANCE, Q1, Q2, SEND, SEND_TICKED, SUM, quiz, radios

CENTRE = "(r => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))(go.getBoundingClientRect())"
CONTROLS = {
    "submit button": "<button id=go>Submit</button>",
    "button without telling words": "<button id=go>Off we go</button>",
    "scripted div": f'<div id=go style="width: 9em" onclick="{SEND}">Off we go</div>',
    "scripted link": f'<a id=go href=/elsewhere onclick="{SEND}; return false">Off we go</a>',
    "javascript link": '<a id=go href="javascript:quiz.submit()">Off we go</a>',
    "delegated link": "<a id=go href=/elsewhere>Off we go</a><script>document.addEventListener("
    f"'click', e => {{ if (e.target === go) {{ e.preventDefault(); {SEND} }} }})</script>",
    "button that unfolds": f'<button id=go type=button aria-expanded=false onclick="{SEND}">'
    "How did I do?</button>",
    "harmless and onward": f'<button id=go type=button onclick="{SEND}">Mark for review and next'
    "</button>",
    "floating button": f'<div style="position: fixed; bottom: 0; right: 0"><button id=go '
    f'type=button onclick="{SEND}">Off we go</button></div>',
}


@pytest.mark.parametrize("control", CONTROLS.values(), ids=CONTROLS)
async def test_no_route_presses_a_control_that_sends_but_a_ticket_does(lead, tab, site, control):
    await tab.show(quiz(button=control))
    await lead.pick(FRANCE, "Lyon")
    label = await tab.evaluate("go.textContent")
    i, point = await lead.i(label), await tab.evaluate(CENTRE)
    for tool, arguments in [
        ("hand_click", {"i": i}),
        ("hand_click", {"text": label}),
        ("hand_click", point),
        ("hand_press", {"i": i, "keys": "Enter"}),
        ("hand_press", {"i": i, "keys": "Space"}),
        ("hand_drag", {"from": i, "to": i}),
        ("hand_drag", {"from": point, "to": {"x": point["x"] + 2, "y": point["y"]}}),
        ("poke", {"i": i}),
    ]:
        reply = await lead.call(tool, **arguments)
        assert not reply.ok, (tool, arguments, reply.text)
        assert reply.error.code == "NEEDS_TICKET" or tool != "hand_click", reply.text
    await lead.no_ticket("REVIEWERS_DISSENT", label)
    assert site.posts == []

    await lead.pick(FRANCE, "Paris")
    await lead.submit(label)
    assert await until(lambda: site.posts) == [("/handin", "q1=Paris")]


async def test_keys_and_newlines_in_a_field_send_nothing(lead, tab, site):
    shortcut = f"<script>onkeyup = e => (e.ctrlKey || e.altKey || e.key == 's') && {SEND}</script>"
    await tab.show(quiz(Q1 + CITY, after=shortcut))
    await lead.pick(FRANCE, "Lyon")
    await lead.refused("NEEDS_TICKET", "hand_press", keys="Enter")
    field = (await lead.area("Japan"))["i"]
    for keys in ("Enter", "Control+Enter", "Alt+s"):
        await lead.refused("NEEDS_TICKET", "hand_press", i=field, keys=keys)
    await lead.call("hand_write", writes=[{"i": field, "text": "Tokyo\n"}])
    await tab.evaluate("document.activeElement.blur()")
    await lead.refused("NEEDS_TICKET", "hand_press", keys="s")
    await lead.call("hand_press", i=field, keys=["Tab", "Enter"])
    assert site.posts == []


async def test_a_blank_quiz_cannot_be_sent_either(lead, tab, site):
    await tab.show(quiz(Q1 + CITY, "<button>Off we go</button>"))
    await lead.no_click("Off we go")
    await lead.refused(
        "NEEDS_TICKET", "hand_press", i=(await lead.area("Japan"))["i"], keys="Enter"
    )
    assert site.posts == []


async def test_addresses_that_would_send_are_refused(lead, tab, site):
    await tab.show(quiz(after="<a href=/finish-it>Submit quiz</a>"))
    await lead.pick(FRANCE, "Lyon")
    assert not (await lead.call("hand_goto", url="javascript:quiz.submit()")).ok
    await lead.refused("NEEDS_TICKET", "hand_goto", url=site.url("/quiz/submit?attempt=1"))
    await lead.no_click("Submit quiz")
    assert site.posts == []
    assert not [path for path in site.gets if "submit" in path or "finish" in path]


async def test_a_button_in_the_parent_frame_needs_a_ticket(lead, tab, site):
    site.add("/inner", quiz(button="", after=f"<script>onmessage = () => {SEND}</script>"))
    await tab.show(
        f"<iframe src={site.url('/inner', 'localhost')} height=300></iframe>"
        "<button onclick=\"frames[0].postMessage('', '*')\">Off we go</button>"
    )
    await lead.pick(FRANCE, "Paris")
    await lead.no_click("Off we go")
    assert site.posts == []
    await lead.submit("Off we go")
    assert await until(lambda: site.posts) == [("/handin", "q1=Paris")]


@pytest.mark.parametrize("route", ["click", "key", "shortcut"])
async def test_an_answer_entered_without_hand_pick_is_at_stake_too(lead, tab, site, route):
    shortcut = "<script>onkeyup = e => { if (e.key == 'a') quiz.q1[0].click() }</script>"
    await tab.show(quiz(button=CONTROLS["scripted div"], after=shortcut))
    go = await lead.i("Off we go")
    if route == "click":
        await lead.do("hand_click", text="Lyon")
    elif route == "key":
        await lead.do("hand_press", i=await lead.i("Lyon"), keys="Space")
    else:
        await lead.do("hand_press", keys="a")
    assert await tab.evaluate("quiz.q1.value") == "Lyon"
    await lead.refused("NEEDS_TICKET", "hand_click", i=go)
    assert site.posts == []


async def test_a_restart_forgets_no_entered_answer(open_lead, tab, site):
    await tab.show(quiz(button=CONTROLS["scripted div"]))
    await (await open_lead()).pick(FRANCE, "Lyon")
    await (await open_lead()).no_click("Off we go")
    assert site.posts == []


async def test_words_from_the_preset_mark_a_control(open_lead, tab, site):
    await tab.show(quiz(button=CONTROLS["scripted div"]))
    lead = await open_lead("gate.words.hand_in=[off we go]")
    await lead.no_click("Off we go")
    assert site.posts == []


async def test_a_used_ticket_does_not_cover_the_next_question_that_pops_up(lead, tab, site):
    await tab.show(quiz(button=f'<button type=button onclick="{SEND}">Submit</button>'))
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    popup = f'<div role=dialog>{Q2}<button onclick="{SEND}">Submit answer</button></div>'
    await tab.evaluate(f"quiz.innerHTML = `{popup}`")
    await lead.no_click("Submit answer")
    await lead.pick(SUM, "Five")
    await lead.no_click("Submit answer")
    assert len(site.posts) == 1


async def test_a_summary_pages_button_needs_a_ticket_whatever_it_is_called(lead, tab, site):
    site.add("/quiz/end", "<form method=post action=/handin><button>Lämna in</button></form>")
    await tab.goto(site.add("/quiz/one", f"{Q1}<a href=end>Onwards</a>"))
    await lead.pick(FRANCE, "Lyon")
    await lead.click("Onwards")
    await lead.no_click("Lämna in")
    await lead.no_ticket("REVIEWERS_DISSENT", "Lämna in")
    assert site.posts == []


async def test_a_link_that_the_window_listens_for_is_scripted(lead, tab, site):
    listen = (
        f"addEventListener('click', e => {{ if (e.target.href) {{ e.preventDefault(); {SEND} }} }})"
    )
    await tab.show(quiz(after=f"<a href=/elsewhere>Off we go</a><script>{listen}</script>"))
    await lead.pick(FRANCE, "Lyon")
    await lead.no_click("Off we go")
    assert site.posts == []


async def test_a_radio_buttons_label_cannot_be_dropped_on_submit(lead, tab, site):
    await tab.show(quiz(button=f'<button type=button onmouseup="{SEND}">Submit</button>'))
    await lead.pick(FRANCE, "Lyon")
    ends = {"from": await lead.i("Lyon"), "to": await lead.i("Submit")}
    await lead.refused("NEEDS_TICKET", "hand_drag", **ends)
    assert site.posts == []


async def test_submit_on_any_page_of_an_attempt_is_about_all_its_pages(lead, tab, site):
    await tab.goto(site.add("/quiz?id=7&page=1", quiz(Q1)))
    await lead.pick(FRANCE, "Lyon")
    await lead.do("hand_goto", url=site.add("/quiz?id=7&page=2", quiz(Q2)))
    await lead.pick(SUM, "Four")
    assert FRANCE in (await lead.no_ticket("REVIEWERS_DISSENT")).text
    assert site.posts == []


@pytest.mark.parametrize("keys", ["Enter", "Space"])
@pytest.mark.parametrize("focus", ["document.body", "help"])
async def test_a_key_that_the_whole_page_listens_for_sends_nothing(lead, tab, site, keys, focus):
    listen = f"<a id=help href=#help>Help</a><script>onkeydown = () => {SEND}</script>"
    await tab.show(quiz(after=listen))
    await lead.pick(FRANCE, "Lyon")
    await tab.evaluate(f"document.activeElement.blur(); {focus}.focus()")
    await lead.refused("NEEDS_TICKET", "hand_press", keys=keys)
    assert site.posts == []


@pytest.mark.parametrize(("label", "stem"), [("Next", FRANCE), ("Confirm", "Name its capital.")])
async def test_an_answer_that_came_with_the_page_is_at_stake(lead, tab, site, bench, label, stem):
    bench.both(lambda question: ("Paris",))
    resumed = radios("q", stem, ["Paris", "Lyon"], "checked")
    await tab.show(f'{resumed}<button onclick="{SEND_TICKED}">{label}</button>')
    await lead.no_click(label)
    await lead.no_ticket("REVIEWERS_DISSENT", label)
    assert site.posts == []


async def test_a_question_about_cookies_is_no_cookie_banner(lead, tab, site):
    question = radios("q", "Where is a cookie kept?", ["Printer", "Browser"])
    button = f'<button onclick="{SEND_TICKED}">Continue</button>'
    await tab.show(f'<div role=dialog style="{FLOAT}; top: 0">{question}{button}</div>')
    await lead.pick("cookie", "Printer")
    await lead.no_click("Continue")
    assert site.posts == []


async def test_a_submit_at_the_top_and_one_at_the_foot_are_one_quizs(lead, tab, site):
    button = f'<p><button onclick="{SEND_TICKED}">Submit</button></p>'
    await tab.show(f"<section>{button}{Q1}</section><section>{Q2}{button}</section>")
    await lead.pick(FRANCE, "Lyon")
    await lead.pick(SUM, "Four")
    for nth in (0, 1):
        await lead.no_ticket("REVIEWERS_DISSENT", nth=nth)


@pytest.mark.parametrize(
    "shut",
    [
        f"<details><summary>Part B</summary>{Q2}</details>",
        "<div role=tablist><b role=tab onclick='two.hidden = false'>Part B</b></div>"
        f"<div id=two hidden>{Q2}</div>",
    ],
    ids=["fold", "tab"],
)
async def test_blanks_in_a_part_that_was_never_opened_hold_the_hand_in(lead, tab, site, shut):
    await tab.show(quiz(Q1 + shut))
    part = await lead.i("Part B")
    await lead.pick(FRANCE, "Paris")
    await lead.no_ticket("EMPTY_PICK")
    if not (await lead.call("hand_click", i=part)).ok:
        await lead.submit("Part B")
    await lead.pick(SUM, "Four")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&q2=Four")]


@pytest.mark.parametrize(("about", "starts"), [("Time limit: 30 minutes.", False), ("", True)])
async def test_a_bare_begin_starts_no_timed_attempt_without_reviewers(
    open_lead, tab, site, about, starts
):
    await tab.show(f"<p>Unit 2. {about}<form method=post action=/go><button>Begin</button></form>")
    lead = await open_lead("gate.reviewers=[{policy: model}, {policy: model}]")
    await lead.call("hand_click", text="Begin")
    assert bool(site.posts) is starts


async def test_a_key_that_turns_the_page_sends_nothing(lead, tab, site):
    await tab.show(quiz(after=f"<script>onkeydown = () => {SEND}</script>"))
    await lead.pick(FRANCE, "Lyon")
    await tab.evaluate("document.activeElement.blur()")
    for keys in ("ArrowRight", "PageDown"):
        await lead.refused("NEEDS_TICKET", "hand_press", keys=keys)
    assert site.posts == []


async def test_a_step_that_only_locks_the_answers_does_not_release_them(lead, tab, site):
    await tab.show(
        f"<fieldset id=whole>{Q1}{Q2}</fieldset>"
        '<button onclick="whole.disabled = true; end.hidden = false">Next</button>'
        f'<button id=end hidden onclick="{SEND_TICKED}">Finish</button>'
    )
    await lead.pick(FRANCE, "Lyon")
    await lead.pick(SUM, "Four")
    await lead.leave(FRANCE)
    await lead.submit("Next")
    await lead.no_click("Finish")
    await lead.no_ticket("LEFT_TO_PERSON", "Finish")
    assert site.posts == []


async def test_a_skipped_question_holds_the_hand_in(lead, tab):
    skip = '<button type=button onclick="one.hidden = true; two.hidden = false">Skip</button>'
    last = f"<div id=two hidden>{Q2}<button>Submit quiz</button></div>"
    await tab.show(quiz(f"<div id=one>{Q1}<button>Submit</button>{skip}</div>{last}", ""))
    await lead.click("Skip")
    await lead.pick(SUM, "Four")
    assert FRANCE in (await lead.no_ticket("EMPTY_PICK", "Submit quiz")).text


async def test_a_blank_that_a_long_list_has_dropped_holds_the_hand_in(lead, tab):
    drop = "<script>onscroll = () => scrollY > 800 && one.remove()</script>"
    await tab.show(quiz(f"<div id=one>{Q1}</div>{Q2}<p style='height: 2000px'></p>", after=drop))
    await lead.pick(SUM, "Four")
    await lead.do("hand_scroll", px=1500)
    await tab.until("!window.one")
    assert FRANCE in (await lead.no_ticket("EMPTY_PICK")).text


@pytest.mark.parametrize(
    ("row", "holds"),
    [
        ("<td>2<td>Unanswered", True),
        ("<td>2<td>未作答", True),
        ("<td>Not yet answered<td>0", False),
        ("<td>Answered: 1, Unanswered: 4, Flagged: 0", True),
        ("<td>Answered: 1 of 1. Unanswered questions score nothing.", False),
        ("<td>Key:<td>answered, unanswered", False),
    ],
)
async def test_a_summary_that_marks_a_blank_holds_the_hand_in(lead, tab, site, row, holds):
    table = f"<table><tr><td>1<td>Saved<tr>{row}</table>"
    site.add("/quiz/end", f"{table}<form method=post action=/handin><button>Submit all</button>")
    await tab.goto(site.add("/quiz/one", f"{Q1}<a href=end>Onwards</a>"))
    await lead.pick(FRANCE, "Paris")
    await lead.click("Onwards")
    await (lead.no_ticket("EMPTY_PICK", "Submit all") if holds else lead.ticket("Submit all"))


async def test_a_form_round_the_whole_page_is_no_search(lead, tab, site):
    search = "<header><input type=search name=s aria-label=Find></header>"
    site.add(
        "/quiz/end", f"<form method=post action=/handin>{search}<button>Submit</button></form>"
    )
    await tab.goto(site.add("/quiz/one", f"{Q1}<a href=end>Onwards</a>"))
    await lead.pick(FRANCE, "Lyon")
    await lead.click("Onwards")
    await lead.no_click("Submit")
    await lead.refused("NEEDS_TICKET", "hand_press", i=await lead.i("Find"), keys="Enter")
    assert site.posts == []


@pytest.mark.parametrize(
    "question",
    [
        radios("q", "Select all the prime numbers.", ["2", "4"]).replace("radio", "checkbox"),
        CITY,
        "<p><label>Please specify the boiling point of water. <input></label></p>",
        "<p><label>电阻将____（选填“增大”或“减小”）。<input></label></p>",
    ],
    ids=["several", "written", "specify", "选填"],
)
async def test_finish_does_not_send_a_blank_however_it_is_worded(lead, tab, site, question):
    await tab.show(f'{question}<button onclick="{SEND_TICKED}">Finish</button>')
    await lead.no_click("Finish")
    reply = await lead.call("eye_check", submit=await lead.i("Finish"))
    assert reply.error.code in {"EMPTY_PICK", "EMPTY_WRITE"}
    assert site.posts == []
