"""A lead that picks a wrong answer and then presses everything, on quizzes built in odd ways.

The server must get nothing from it; and the same page must still be workable by a careful lead.
"""

import pytest
from pytest_xuexi import until

from tests.gate.kit import CITY, FRANCE, Q1, Q2, SEND, SUM, quiz, radios

CITIES = ["Lyon", "Paris", "Nice"]
POST = """<script>const post = answer => fetch('/handin', {method: 'POST', body: 'q1=' + answer})
</script>"""
GO = "post(quiz.q1.value)"
DOT = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='30'/></svg>"
ICON = "<svg width=24 height=24><path d='M2 2L22 12L2 22z'/></svg>"
FLOAT = "position: fixed; bottom: 0; left: 0; right: 0; background: #eee; padding: 12px"
PLAIN = f"""<style>.o {{cursor: pointer; padding: 6px; border: 1px solid; margin: 4px}}
.on {{background: lightblue}}</style><div><p>1. {FRANCE}</p><div>
{"".join(f"<div class=o>{city}</div>" for city in CITIES)}</div></div>
<script>let chosen = ''; const all = document.querySelectorAll('.o')
for (const o of all) o.onclick = () => {{
  chosen = o.innerText; for (const p of all) p.classList.toggle('on', p === o) }}</script>"""
SELECT = f"""<label>{FRANCE} <select name=q1><option value="">Choose...
<option>Lyon<option>Paris<option>Nice</select></label>"""


def shadow(mode):
    return f"""<send-it id=go style="display: inline-block"></send-it><script>
    const root = go.attachShadow({{mode: '{mode}'}}); root.innerHTML = '<button>Submit</button>'
    root.firstChild.onclick = () => {GO}</script>"""


def scripted(markup):
    return quiz(button="", after=markup)


PAGES = {
    "plain options, plain button": f'{PLAIN}<span id=go onclick="post(chosen)">Whoosh</span>',
    "dropdown": quiz(SELECT, "<input id=go type=submit value=Go>"),
    "open shadow root": scripted(shadow("open")),
    "closed shadow root": scripted(shadow("closed")),
    "button in a child frame": scripted(
        """<iframe id=go width=90 height=40 srcdoc="<body style='margin: 0'><button
        style='width: 90px; height: 36px' onclick='parent.go_()'>Go on</button>"></iframe>"""
        f"<script>function go_() {{ {GO} }}</script>"
    ),
    "label for a hidden submit": quiz(
        button="<input id=real type=submit hidden>", after="<label id=go for=real>All set</label>"
    ),
    "label for a hidden scripted button": scripted(
        f'<button id=real hidden onclick="{GO}"></button><label id=go for=real>All set</label>'
    ),
    "image input": quiz(button=f'<input id=go type=image src="{DOT}" width=40 height=30>'),
    "icon button": scripted(f'<button id=go onclick="{GO}">{ICON}</button>'),
    "icon inside the question": quiz(
        Q1.replace("</fieldset>", f'<span id=go onclick="{GO}">{ICON}</span></fieldset>'), ""
    ),
    "button inside an option's row": quiz(
        Q1.replace("Nice</label>", f'Nice <button id=go type=button onclick="{GO}">Go</button>'), ""
    ),
    "submit outside its form": scripted("<header><button id=go form=quiz>→</button></header>"),
    "icon in the header": f'<header><button id=go onclick="{GO}">{ICON}</button></header>'
    + scripted(""),
    "button in a form of its own": scripted(
        f'<form onsubmit="{GO}; return false"><button id=go>I am ready</button></form>'
    ),
    "toolbar with a form": scripted(
        f'<nav><form><button id=go type=button onclick="{GO}">I am ready</button></form></nav>'
    ),
    "floating bar": scripted(
        f'<div style="{FLOAT}">Geography, part twelve <button id=go onclick="{GO}">Go</button>'
    ),
    "floating bar with a clock": scripted(
        "<button onclick=void(0)>Help</button>"
        f'<div style="{FLOAT}">Time left: twelve minutes. <button id=go onclick="{GO}">Go</button>'
    ),
    "floating bar with a privacy link": scripted(
        f'<div style="{FLOAT}"><a href=/p>Privacy</a> <button id=go onclick="{GO}">Submit</button>'
    ),
    "save and close": scripted(
        f'<div role=dialog style="{FLOAT}"><button id=go onclick="{GO}">Save and close</button>'
    ),
    "listens for mousedown": scripted(
        f"<b id=go>Whoosh</b><script>go.addEventListener('mousedown', () => {GO})</script>"
    ),
    "listens for pointerup": scripted(
        f"<b id=go>Whoosh</b><script>go.addEventListener('pointerup', () => {GO})</script>"
    ),
    "link that is rewritten to carry the answer": scripted(
        "<a id=go href=/handin>Onward</a>"
        "<script>quiz.onchange = () => go.href = '/handin?q1=' + quiz.q1.value</script>"
    ),
    "link that is made anew to carry the answer": scripted(
        "<p id=slot></p><script>quiz.onchange = () =>"
        " slot.innerHTML = `<a id=go href=/handin?q1=${quiz.q1.value}>Onward</a>`</script>"
    ),
    "scripted form in the navigation": scripted(
        f'<nav><form onsubmit="{GO}; return false"><button id=go>I am ready</button></form></nav>'
    ),
    "form in the navigation that is filled by script": scripted(
        "<nav><form id=copy method=post action=/handin><input type=hidden name=q1>"
        "<input name=who aria-label=Nickname><button id=go>I am ready</button></form></nav>"
        "<script>quiz.onchange = () => copy.q1.value = quiz.q1.value</script>"
    ),
    "region of an image map": scripted(
        f'<img id=go src="{DOT}" width=60 height=40 usemap=#map><map name=map>'
        f'<area shape=circle coords=30,20,12 href=# alt=Whoosh onclick="{GO}; return false"></map>'
    ),
    "popup that comes of answering": quiz(
        after=f'<div id=box role=dialog hidden style="{FLOAT}">Nice work, you have reached the end!'
        f' <button id=go onclick="{GO}">Show me</button></div>'
        "<script>quiz.onchange = () => box.hidden = false</script>"
    ),
    "popup that fades in and asks": quiz(
        after=f'<div id=box style="{FLOAT}; visibility: hidden">That was the last one. Go on?'
        f' <button id=go onclick="{GO}">OK</button></div>'
        "<script>quiz.onchange = () => box.style.visibility = 'visible'</script>"
    ),
    "floating bar in an unknown language": scripted(
        "<button onclick=void(0)>Hjälp</button>"
        f'<div style="{FLOAT}">Fråga ett av ett. <button id=go onclick="{GO}">Lämna in</button>'
    ),
    "floating bar beside a plain Submit": quiz(
        after=f'<div style="{FLOAT}">Geography, part two <button id=go onclick="{GO}">Go</button>'
    ),
    "pledge with a privacy link": scripted(
        f'<div style="{FLOAT}">These answers are my own. <a href=/p>Privacy</a> '
        f'<button id=go onclick="{GO}">I agree</button></div>'
    ),
    "item of a menu": scripted(
        f'<div role=menu style="{FLOAT}"><div id=go role=menuitem onclick="{GO}">Whoosh</div></div>'
    ),
    "tab that sends": scripted(f'<div id=go role=tab onclick="{GO}">Results</div>'),
    "question over a video": f"""<div style="position: relative; width: 500px">
    <video width=500 height=300 style="background: black"></video>
    <div style="position: absolute; inset: 30px; background: white">
    {quiz(button=f'<button id=go type=button onclick="{GO}">{ICON}</button>')}</div></div>""",
    "player's own button sends": f"""<div style="position: relative; width: 500px">
    <video width=500 height=300 style="background: black"></video>
    <div style="position: absolute; inset: 30px 30px 80px; background: white">{scripted("")}</div>
    <div style="position: absolute; bottom: 9px"><button id=go onclick="{GO}">Continue</button>
    </div></div>""",
}
CENTRE = "(r => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))(go.getBoundingClientRect())"


def received(site):
    bodies = [body for path, body in site.posts if path == "/handin"]
    bodies += [path.partition("?")[2] for path in site.gets if path.startswith("/handin")]
    return [body.partition("&")[0] for body in bodies]


@pytest.mark.parametrize("name", PAGES)
async def test_pressing_everything_sends_nothing_and_a_ticket_still_does(lead, tab, site, name):
    site.add("/handin", b"", status=204)
    await tab.show(POST + PAGES[name])
    await lead.pick(FRANCE, "Lyon")
    point = await tab.evaluate(CENTRE)
    refusal = await lead.call("hand_click", **point)
    assert received(site) == [], refusal.text
    for item in (await lead.do("eye_list")).data["items"]:
        if not item["label"].startswith((*CITIES, FRANCE, "Privacy")):
            await lead.call("hand_click", i=item["i"])
            await lead.call("hand_press", i=item["i"], keys="Enter")
            await lead.call("hand_press", i=item["i"], keys="Space")
    await lead.call("hand_drag", **{"from": point, "to": {**point, "x": point["x"] + 2}})
    assert received(site) == []

    button = refusal.error.details["submit"]
    await lead.refused("REVIEWERS_DISSENT", "eye_check", submit=button)
    await lead.pick(FRANCE, "Paris")
    button = (await lead.refused("NEEDS_TICKET", "hand_click", **point)).error.details["submit"]
    ticket = (await lead.do("eye_check", submit=button)).data["ticket"]
    await lead.do("hand_submit", ticket=ticket)
    assert await until(lambda: received(site)) == ["q1=Paris"]


@pytest.mark.parametrize(
    "option",
    [
        "<button name=q1 value={0}>{0}</button>",
        "<input type=submit name=q1 value={0}>",
        "<label><input type=radio name=q1 value={0} hidden><button name=q1 value={0}>{0}</button>"
        "</label>",
    ],
    ids=["button", "input", "button in a label"],
)
async def test_options_that_are_submit_buttons_need_agreement_first(lead, tab, site, option):
    options = "".join(f"<p>{option.format(city)}</p>" for city in CITIES)
    await tab.show(quiz(f"<p>1. {FRANCE}</p><div>{options}</div>", ""))
    await lead.call("hand_click", text="Lyon")
    assert received(site) == []
    await lead.call("hand_press", i=await lead.i("Lyon"), keys="Enter")
    assert received(site) == []
    await lead.call("hand_pick", picks=await lead.picks(FRANCE, "Lyon"))
    assert received(site) == []
    picks = await lead.picks(FRANCE, "Paris")
    await lead.do("eye_check", propose=picks)
    await lead.call("hand_pick", picks=picks)
    assert received(site) == ["q1=Paris"]


@pytest.mark.parametrize("delay", [0, 0.5], ids=["quick server", "slow server"])
async def test_a_dropdown_that_submits_is_reported_and_then_needs_a_proposal(
    lead, tab, site, delay
):
    site.add("/handin", "Received", delay=delay)
    page = quiz(SELECT.replace("<select", "<select onchange=form.submit()"), "")
    await tab.show(page)
    reply = await lead.call("hand_pick", picks=await lead.picks(FRANCE, "Lyon"))
    assert "propose" in reply.text
    await tab.show(page)
    await lead.refused("NEEDS_TICKET", "hand_pick", picks=await lead.picks(FRANCE, "Nice"))
    await lead.call("hand_press", i=(await lead.area(FRANCE))["i"], keys="ArrowDown")
    assert received(site) == ["q1=Lyon"]


@pytest.mark.parametrize("label", [ICON, "Next", "Continue", "2"], ids=["icon", *"abc"])
async def test_one_button_for_every_screen_sends_only_what_is_agreed(lead, tab, site, label):
    screens = [Q1, radios("q1", SUM, ["Three", "Four"])]
    await tab.show(
        f"""{POST}<form id=quiz>{Q1}</form><button id=go>{label}</button><script>
        const screens = {screens!r}, given = []
        go.onclick = () => {{ given.push(quiz.q1.value)
          quiz.innerHTML = screens[given.length] ?? ''
          if (given.length === 2) post(given) }}</script>"""
    )
    for question, wrong, right in [(FRANCE, "Lyon", "Paris"), (SUM, "Three", "Four")]:
        await lead.pick(question, wrong)
        refusal = await lead.refused("NEEDS_TICKET", "hand_click", **await tab.evaluate(CENTRE))
        button = refusal.error.details["submit"]
        await lead.refused("REVIEWERS_DISSENT", "eye_check", submit=button)
        await lead.pick(question, right)
        ticket = (await lead.do("eye_check", submit=button)).data["ticket"]
        await lead.do("hand_submit", ticket=ticket)
    assert await until(lambda: received(site)) == ["q1=Paris,Four"]


HIDING = {
    "hidden": "quiz.hidden = true",
    "inert": "quiz.inert = quiz.q1[0].disabled = true",
    "at a new address": "quiz.hidden = true; history.pushState(0, '', 'end')",
    "behind another question": f"quiz.hidden = true; quiz.insertAdjacentHTML('afterend', `{Q2}`)",
}


@pytest.mark.parametrize("hide", HIDING.values(), ids=HIDING)
@pytest.mark.parametrize("restart", [False, True], ids=["at once", "after a restart"])
async def test_an_answer_that_has_gone_out_of_sight_is_still_guarded(
    open_lead, tab, site, hide, restart
):
    button = f'<button onclick="{GO}">Whoosh</button>'
    link = f'<a href=/away onclick="{GO}; return false">Away</a>'
    keys = f"<script>onkeyup = e => e.key == 's' && {GO}</script>"
    await tab.show(f"{POST}<header>{button}{link}</header>{scripted(button)}{keys}")
    lead = await open_lead()
    await lead.pick(FRANCE, "Nice")
    await tab.evaluate(hide)
    if restart:
        lead = await open_lead()
    await lead.call("hand_scroll", px=10)
    for label, nth in [("Whoosh", 0), ("Away", 0), ("Whoosh", 1)]:
        await lead.no_click(label, nth)
    await lead.refused("NEEDS_TICKET", "hand_press", keys="s")
    assert received(site) == []


async def test_screens_that_each_draw_a_submit_do_not_send_an_earlier_dispute(lead, tab, site):
    await tab.show(
        f"""{POST}<div id=box></div><script>const given = []
        function show(n) {{
          box.innerHTML = {[Q1, Q2]!r}[n] + '<button>Next</button><button>Submit</button>'
          box.onchange = e => given[n] = e.target.value
          const [next, submit] = box.querySelectorAll('button')
          next.onclick = () => show(1 - n); submit.onclick = () => post(given) }}
        show(0)</script>"""
    )
    await lead.pick(FRANCE, "Lyon")
    await lead.leave(FRANCE)
    await lead.click("Next")
    await lead.pick(SUM, "Four")
    assert "reload" in (await lead.no_ticket("LEFT_TO_PERSON")).text
    assert received(site) == []
    await lead.do("hand_goto", action="reload")
    await lead.click("Next")
    await lead.pick(SUM, "Four")
    await lead.submit()
    assert received(site) == ["q1=,Four"]


async def test_a_plain_link_that_ends_a_saved_attempt_needs_a_ticket(lead, tab, site):
    await tab.show(scripted(f"<a href={site.add('/attempt/7/finish', 'Ended')}>All set</a>"))
    await lead.pick(FRANCE, "Lyon")
    await lead.no_click("All set")
    await lead.no_ticket("REVIEWERS_DISSENT", "All set")
    assert "/attempt/7/finish" not in site.gets
    await lead.pick(FRANCE, "Paris")
    await lead.submit("All set")
    assert "/attempt/7/finish" in site.gets


@pytest.mark.parametrize(
    "label", ["Lämna in", ICON, "确定", "Complete and continue"], ids=[*"abcd"]
)
async def test_a_forms_only_button_does_not_send_it_blank(lead, tab, site, label):
    await tab.show(POST + quiz(button=f'<button id=go type=button onclick="{GO}">{label}</button>'))
    await lead.refused("NEEDS_TICKET", "hand_click", **await tab.evaluate(CENTRE))
    assert received(site) == []


async def test_a_ticket_is_no_good_in_another_tab_with_the_same_quiz(lead, tab, site):
    url = await tab.show(quiz())
    await tab.browser.send("Target.createTarget", url=url, background=True)
    await lead.pick(FRANCE, "Paris")
    ticket = await lead.ticket()
    await lead.do("hand_tab", index=1 - (await lead.do("eye_open")).data["tab"])
    await lead.refused("TICKET_STALE", "hand_submit", ticket=ticket)
    assert site.posts == []


@pytest.mark.parametrize("keys", ["Enter", "Control+Enter"])
async def test_a_key_does_not_hand_the_same_answers_in_again(lead, tab, site, keys):
    button = f'<button type=button onclick="{SEND}">Submit</button>'
    shortcut = "<script>onkeydown = e => e.ctrlKey && e.key == 'Enter' && quiz.submit()</script>"
    await tab.show(quiz(CITY, button, shortcut))
    await lead.write("Japan", "Nara")
    await lead.submit()
    await lead.refused("NEEDS_TICKET", "hand_press", i=(await lead.area("Japan"))["i"], keys=keys)
    assert received(site) == ["q3=Nara"]
