"""The guard does not trap the model."""

import pytest
from pytest_xuexi.waiting import until

from tests.gate.kit import FLOAT, FRANCE, Q1, Q2, SEND, SUM, quiz, radios


async def test_a_cookie_banner_and_a_plain_link_stay_free(lead, tab, site):
    site.add("/help", "<h1>Help</h1>")
    banner = (
        f'<div id=banner style="{FLOAT}; bottom: 0">We use cookies to improve this site. '
        '<button onclick="banner.remove()">Accept all</button></div>'
    )
    await tab.show(quiz(after=f"<a href=/help>How to submit your work on this site</a>{banner}"))
    await lead.pick(FRANCE, "Lyon")
    await lead.click("Accept all")
    assert await tab.evaluate("!window.banner")
    await lead.do("hand_scroll", px=100)
    await lead.click("How to submit")
    assert "/help" in site.gets
    assert site.posts == []


NOTICES = {
    "cookies": ("We use cookies to remember your quiz", "Fine by me"),
    "consent": ("We value your privacy. Check our policy.", "I agree"),
    "presence": ("Are you still there?", "Yes"),
    "presence in Chinese": ("您已长时间未操作，请点击按钮", "我在"),
    "newsletter": ("Join our newsletter!", "Sign me up"),
    "information": ("The connection is back.", "OK"),
    "tip": ("Did you know that you can zoom?", "Got it"),
}


def notice(text, label):
    button = f'<button onclick="box.remove()">{label}</button>'
    return f'<div id=box role=dialog style="{FLOAT}; inset: 0">{text} {button}</div>'


async def pop_up(tab, text, label):
    await tab.evaluate(f"document.body.insertAdjacentHTML('beforeend', `{notice(text, label)}`)")


@pytest.mark.parametrize("words", NOTICES.values(), ids=NOTICES)
async def test_a_notice_that_comes_in_mid_quiz_stays_free(lead, tab, words):
    await tab.show(quiz(Q1 + Q2))
    await lead.pick(FRANCE, "Lyon")
    await pop_up(tab, *words)
    await lead.click(words[1])
    assert await tab.evaluate("!window.box")


async def test_a_notice_that_was_there_before_the_answers_stays_free_in_any_words(lead, tab):
    await tab.show(quiz(after=notice("Drink some water.", "Will do").replace("inset", "bottom")))
    await lead.pick(FRANCE, "Lyon")
    await lead.click("Will do")
    assert await tab.evaluate("!window.box")


async def test_a_doubtful_popup_is_got_past_with_the_answers_so_far(lead, tab, site, bench):
    await tab.show(quiz(Q1 + Q2))
    await lead.pick(FRANCE, "Paris")
    await pop_up(tab, "Drick lite vatten.", "Visst")
    await lead.no_click("Visst")
    await lead.submit("Visst")
    assert bench.facts("submitted") == []
    await lead.no_click("Submit")
    await lead.pick(SUM, "Four")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&q2=Four")]


async def test_a_left_question_does_not_hold_up_the_rest_of_a_single_page_app(lead, tab, site):
    lesson = '<button onclick="window.opened = true">Transcript</button>'
    await tab.show(
        f"<a href=#/two>Lesson two</a><main id=main>{quiz()}</main>"
        f"<script>onhashchange = () => main.innerHTML = `{quiz(Q2)}{lesson}`</script>"
    )
    await lead.pick(FRANCE, "Lyon")
    await lead.leave(FRANCE)
    await lead.click("Lesson two")
    await lead.click("Transcript")
    await lead.pick(SUM, "Four")
    await lead.submit()
    assert site.posts == [("/handin", "q2=Four")]


SEARCHES = {
    "by role": "<form role=search action=/find><input name=s aria-label=Find><button>Go</button>",
    "in the header": "<header><form action=/find><input name=s aria-label=Find><button>Go</button>",
    "by type": "<form action=/find><input type=search name=s aria-label=Find><button>Go</button>",
}


@pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
@pytest.mark.parametrize("how", ["enter", "button"])
async def test_the_sites_search_box_stays_free(lead, tab, site, how, search):
    await tab.show(f"{search}</form></header>{quiz()}")
    await lead.pick(FRANCE, "Lyon")
    box = await lead.i("Find")
    await lead.do("hand_write", writes=[{"i": box, "text": "maps"}])
    await (lead.do("hand_press", i=box, keys="Enter") if how == "enter" else lead.click("Go"))
    await until(lambda: "/find?s=maps" in site.gets)
    assert site.posts == []


async def test_a_scripted_dropdown_is_workable_and_reviewed_with_its_options(
    lead, tab, site, bench
):
    options = "".join(f"<div role=option>{text}</div>" for text in ("Three", "Four", "Five"))
    await tab.show(
        quiz(
            f"{Q1}<p id=ask>{SUM}</p><input type=hidden name=q2><div id=combo role=combobox "
            "tabindex=0 aria-labelledby=ask aria-expanded=false aria-controls=list "
            'style="border: 1px solid; width: 9em">Choose…</div>',
            after=f"""<script>combo.onclick = () => {{
              combo.ariaExpanded = true;
              document.body.insertAdjacentHTML('beforeend',
                '<div id=list role=listbox style="{FLOAT}; top: 200px">{options}</div>');
              list.onclick = ({{target}}) => {{
                quiz.q2.value = combo.textContent = target.textContent;
                combo.ariaExpanded = false;
                list.remove();
              }};
            }}</script>""",
        )
    )
    await lead.pick(FRANCE, "Paris")
    await lead.pick(SUM, "Four")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&q2=Four")]
    assert bench.asked["a"][1].options == ("Three", "Four", "Five")


async def test_a_date_picker_that_floats_stays_free(lead, tab):
    days = "".join(f'<button onclick="window.day = {n}">{n}</button>' for n in range(1, 15))
    await tab.show(quiz(after=f'<div role=dialog style="{FLOAT}; bottom: 0">March {days}</div>'))
    await lead.pick(FRANCE, "Lyon")
    await lead.click("12")
    assert await tab.evaluate("day") == 12


SCREENS = f"""<div id=screen></div><script>
  const screens = [`{Q1}<button>Next</button>`, `{Q2}<button>Back</button><button>Submit</button>`];
  const answers = {{}};
  function show(n) {{
    const screen = document.getElementById('screen');
    screen.innerHTML = screens[n];
    for (const input of screen.querySelectorAll('input')) {{
      input.checked = answers[input.name] == input.value;
      input.onchange = () => answers[input.name] = input.value;
    }}
    for (const button of screen.querySelectorAll('button'))
      button.onclick = () => button.textContent == 'Submit'
        ? fetch('/handin', {{method: 'POST', body: new URLSearchParams(answers)}}) : show(1 - n);
  }}
  show(0);
</script>"""


async def test_one_question_per_screen_is_handed_in_whole(lead, tab, site, bench):
    await tab.show(SCREENS)
    await lead.click("Next")
    await lead.pick(SUM, "Four")
    assert FRANCE in (await lead.no_ticket("EMPTY_PICK")).text
    await lead.submit("Back")
    await lead.pick(FRANCE, "Paris")
    await lead.no_click("Next")
    await lead.submit("Next")
    assert bench.facts("submitted") == []
    await lead.submit()
    assert site.posts == [("/handin", "q2=Four&q1=Paris")]
    assert len(bench.asked["a"]) == 2
    assert len(bench.facts("submitted")) == 1


async def test_a_question_left_on_an_earlier_screen_holds_only_the_hand_in(lead, tab, site):
    await tab.show(SCREENS)
    await lead.pick(FRANCE, "Lyon")
    await lead.leave(FRANCE)
    await lead.click("Next")
    await lead.pick(SUM, "Four")
    await lead.no_ticket("LEFT_TO_PERSON")
    await lead.no_click("Submit")
    assert site.posts == []


@pytest.mark.parametrize("forms", [True, False], ids=["forms", "scripts"])
async def test_two_quizzes_on_a_page_are_handed_in_apart(lead, tab, site, forms):
    send = (
        "fetch('/handin', {method: 'POST', body: this.parentNode.querySelector(':checked').value})"
    )
    tag, kind = ("form", "submit") if forms else ("section", "button")
    button = f'<button type={kind} onclick="{send}; return false">Submit</button>'
    await tab.show("".join(f"<{tag}>{question}{button}</{tag}>" for question in (Q1, Q2)))
    await lead.pick(FRANCE, "Lyon")
    await lead.pick(SUM, "Four")
    await lead.submit(nth=1)
    await lead.no_click("Submit")
    await lead.no_ticket("REVIEWERS_DISSENT")
    assert site.posts == [("/handin", "Four")]


async def test_a_skipped_quiz_does_not_hold_up_the_next_one(lead, tab, site):
    await tab.show(quiz(Q1, "<button>Submit quiz</button>"))
    await lead.pick(FRANCE, "Lyon")
    await lead.do("hand_goto", url=site.add("/second", quiz(Q2, "<button>Submit quiz</button>")))
    await lead.pick(SUM, "Four")
    await lead.submit("Submit quiz")
    assert site.posts == [("/handin", "q2=Four")]


async def test_a_question_that_pops_up_is_guarded_like_any_other(lead, tab, site):
    inner = quiz(radios("q1", FRANCE, ["Lyon", "Paris"]), f'<a onclick="{SEND}">OK</a>')
    await tab.show(f'<div role=dialog style="{FLOAT}; top: 0">{inner}</div>')
    await lead.pick(FRANCE, "Paris")
    await lead.no_click("OK")
    await lead.submit("OK")
    assert site.posts == [("/handin", "q1=Paris")]


async def test_mark_as_done_is_free_where_there_is_no_quiz(lead, tab, site):
    await tab.show("<h1>Reading</h1><form method=post action=/done><button>Mark as done</button>")
    await lead.click("Mark as done")
    assert site.posts == [("/done", "")]


@pytest.mark.parametrize("label", ["Check your knowledge", "Video 2, done"])
async def test_the_courses_contents_lead_away_from_an_untouched_quiz(lead, tab, label):
    await tab.show(f'<nav><button onclick="quiz.remove()">{label}</button></nav>{quiz()}')
    await lead.areas()
    await lead.click(label)
    assert await tab.evaluate("!window.quiz")


async def test_checks_that_share_a_form_send_only_what_is_agreed_or_set_aside(lead, tab, site):
    site.add("/handin", b"", status=204)
    blocks = (f"<div>{question}<button>Check</button></div>" for question in (Q1, Q2))
    await tab.show(quiz("".join(blocks), button=""))
    await lead.pick(SUM, "Four")
    assert await lead.ticket("Check", nth=1)
    await lead.pick(FRANCE, "Lyon")
    for _ in range(3):
        await lead.no_ticket("REVIEWERS_DISSENT", "Check", nth=1)
    await lead.leave(FRANCE)
    await lead.no_ticket("REVIEWERS_DISSENT", "Check")
    assert site.posts == []
    await lead.submit("Check", nth=1)
    await until(lambda: site.posts)


async def test_a_page_that_autosaves_and_redraws_is_not_taken_to_submit(lead, tab, site, bench):
    redraw = f"""<script>quiz.onchange = () => {{
      const chosen = quiz.q1.value;
      fetch('/save', {{method: 'POST'}});
      box.innerHTML = `{Q1}`;
      quiz.q1.value = chosen;
    }}</script>"""
    await tab.show(quiz(f"<div id=box>{Q1}</div>", after=redraw))
    await lead.click("Lyon")
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    assert site.posts[-1] == ("/handin", "q1=Paris")
    assert bench.facts("pending") == []


async def test_a_dragged_answer_is_checked_for_blanks_only(lead, tab, site, bench):
    zone = 'style="border: 1px dashed; width: 9em; height: 3em" ondragover="return false"'
    await tab.show(
        "<section><p>Drag the fruit into the box.</p><div><div id=a draggable=true>Apple</div>"
        f'<div draggable=true>Brick</div></div><div aria-label=Box {zone} ondrop="this.append(a)">'
        "</div></section><button onclick=\"fetch('/handin', {method: 'POST'})\">Submit</button>"
    )
    await lead.no_ticket("EMPTY_PICK")
    (area,) = [area for area in await lead.areas() if area["kind"] == "arrange"]
    await lead.do("hand_drag", **{"from": area["items"][0]["i"], "to": area["zones"][0]["i"]})
    await lead.submit()
    assert (len(site.posts), bench.asked["a"]) == (1, [])


async def test_a_section_that_unfolds_stays_free(lead, tab):
    fold = "<button type=button aria-expanded=false onclick='data.hidden = false'>Exhibit</button>"
    await tab.show(quiz(f"{Q1}{fold}<p id=data hidden>Figures</p>{Q2}"))
    await lead.pick(FRANCE, "Lyon")
    await lead.click("Exhibit")
    assert await tab.evaluate("!data.hidden")


async def test_another_button_beside_submit_allows_blanks_and_is_no_hand_in(lead, tab, bench):
    extras = "".join(
        f"<button type=button onclick='(window.used ??= []).push(this.innerText)'>{label}</button>"
        for label in ("Listen", "Show answer")
    )
    await tab.show(quiz(Q1 + extras + Q2))
    await lead.pick(FRANCE, "Paris")
    await lead.no_click("Listen")
    await lead.submit("Listen")
    await lead.no_click("Show answer", code="REVEALS_ANSWER")
    assert (await tab.evaluate("used"), bench.facts("submitted")) == (["Listen"], [])


BESIDE_A_LESSON = {
    "comments": "<h3>Comments</h3><form method=post><p><textarea></textarea><p><label>Name "
    "<input></label><p><button>Post</button></form>",
    "switch": "<label><input type=checkbox role=switch> Autoplay</label>",
    "progress": "<label><input type=checkbox checked> Welcome</label>"
    "<label><input type=checkbox> Basics</label>",
    "language": "<label>Language <select><option>English<option>Deutsch</select></label>",
}


@pytest.mark.parametrize("beside", BESIDE_A_LESSON.values(), ids=BESIDE_A_LESSON)
@pytest.mark.parametrize("label", ["Mark complete", "Done"])
async def test_a_lesson_with_controls_of_its_own_can_be_marked_as_done(lead, tab, label, beside):
    await tab.show(
        f"<h1>Lesson 3</h1><button onclick='window.done = true'>{label}</button>{beside}"
    )
    assert any(area["kind"] != "button" for area in await lead.areas())
    await lead.click(label)
    assert await tab.evaluate("done")


async def test_a_left_quiz_does_not_hold_up_the_next_lesson(lead, tab, site):
    lesson = "<h1>Lesson 8</h1><form method=post action=/done><button>Mark complete</button></form>"
    await tab.goto(site.add("/learn/quiz-7", f"{Q1}<button>Next</button>"))
    await lead.pick(FRANCE, "Lyon")
    await lead.leave(FRANCE)
    await lead.do("hand_goto", url=site.add("/learn/complete-guide-to-cells", lesson))
    await lead.click("Mark complete")
    assert site.posts == [("/done", "")]


async def test_a_submit_that_also_shows_the_answers_can_be_ticketed(lead, tab, site):
    await tab.show(quiz(button="<button>Submit and show answers</button>"))
    await lead.pick(FRANCE, "Paris")
    await lead.submit("Submit and show")
    assert site.posts == [("/handin", "q1=Paris")]


async def test_a_hint_in_a_quiz_that_pops_up_is_no_hand_in(lead, tab, bench):
    buttons = "<button onclick='this.after(`Think`)'>Hint</button><button>Submit</button>"
    await tab.show(f'<div role=dialog style="{FLOAT}; top: 0">{Q1}{buttons}</div>')
    await lead.pick(FRANCE, "Paris")
    await lead.submit("Hint")
    assert bench.facts("submitted") == []


async def test_a_drag_question_that_is_half_done_counts_as_blank(lead, tab):
    zone = 'style="border: 1px dashed; width: 9em; height: 3em" ondragover="return false"'
    await tab.show(
        "<section><p>Drag each city to its country.</p><div ondragstart='held = event.target'>"
        "<div draggable=true>Paris</div><div draggable=true>Rome</div></div>"
        + "".join(
            f'<div aria-label={name} {zone} ondrop="this.append(held)"></div>' for name in "FI"
        )
        + "</section><button>Submit</button>"
    )
    (area,) = [area for area in await lead.areas() if area["kind"] == "arrange"]
    for item, zone in zip(area["items"], area["zones"], strict=True):
        await lead.no_ticket("EMPTY_PICK")
        await lead.do("hand_drag", **{"from": item["i"], "to": zone["i"]})
    assert await lead.ticket()


async def test_what_is_marked_optional_may_stay_blank(lead, tab, site):
    poll = radios("poll", "Was this helpful?", ["Yes", "No"])
    await tab.show(quiz(f"{Q1}<p><label>Your reasons (optional) <input name=why></label>{poll}"))
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&why=")]


async def test_a_written_answer_about_a_forum_is_no_discussion_post(lead, tab, site):
    await tab.show(
        quiz(f"{Q1}<p><label>Name a building in the Roman Forum. <input name=w></label>")
    )
    await lead.pick(FRANCE, "Paris")
    await lead.write("Roman", "Curia")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&w=Curia")]


async def test_a_button_that_counts_down_keeps_its_ticket(lead, tab, site):
    await tab.show(quiz(button="<button>交卷 (<span id=left>1800</span>秒)</button>"))
    await lead.pick(FRANCE, "Paris")
    ticket = await lead.ticket("交卷")
    await tab.evaluate("left.textContent = 999")
    await lead.do("hand_submit", ticket=ticket)
    assert site.posts == [("/handin", "q1=Paris")]
