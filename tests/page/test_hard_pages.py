"""Pages that are known to break browser tools, one difficulty each."""

import json
from pathlib import Path

import pytest
from pytest_xuexi import until

from tests.page.kit import areas, number, ok, pick, refused, write

CHOICE = """<p>Which planet is red?</p>
<label><input type=radio name=planet value=venus>Venus</label>
<label><input type=radio name=planet value=mars>Mars</label>"""
SUGGESTING = """<p>Which city is the capital of Australia?</p><input id=city %s><p>Footer</p>
<script>city.oninput = () => setTimeout(() => {
  window.list?.remove();
  window.list = document.body.appendChild(document.createElement('div'));
  const {left, bottom} = city.getBoundingClientRect();
  list.style = `position:absolute;z-index:9;left:${left}px;top:${bottom}px;background:#eee`;
  for (const name of ['Cairns', 'Canberra']) {
    const row = list.appendChild(document.createElement('div'));
    row.textContent = name;
    row.onmousedown = (event) => event.preventDefault();
    row.onclick = () => { window.picked = city.value = name; list.remove() };
  }
}, 500);
city.onblur = () => window.list?.remove()</script>"""


def frame(url, height=400):
    return f'<iframe src="{url}" style="width:90%;height:{height}px"></iframe>'


async def test_a_form_three_frames_deep_added_after_attaching_is_worked(xuexi, tab, site):
    site.add("/3", f"<form method=post action=/sent>{CHOICE}<button>Send</button></form>")
    site.add("/2", frame(site.url("/3", "localhost"), 200))
    site.add("/1", frame(site.url("/2"), 300))
    await tab.show("<div style='height:1500px'>Lesson</div>")
    await ok(xuexi, "eye_open")
    markup = json.dumps(frame(site.url("/1", "localhost")))
    await tab.evaluate(f"document.body.insertAdjacentHTML('beforeend', {markup})")
    [question] = await until(lambda: areas(xuexi, "pick"))
    await pick(xuexi, question, "Mars")
    await ok(xuexi, "hand_click", text="Send")
    assert site.posts == [("/sent", "planet=mars")]


@pytest.mark.parametrize(
    "holder",
    [
        "<frameset cols=20%,*><frame src=about:blank><frame src={}></frameset>",
        "<div style=height:1500px></div><iframe sandbox=allow-forms src={}></iframe>",
        "<object data={} width=400 height=300></object>",
        "<iframe style='zoom:1.5;margin:60px' src={}></iframe>",
    ],
)
async def test_a_form_in_an_unusual_frame_is_worked(holder, xuexi, tab, site):
    site.add("/form", f"<form method=post action=/sent>{CHOICE}<button>Send</button></form>")
    await tab.show(holder.format(site.url("/form", "localhost")))
    [question] = await areas(xuexi, "pick")
    await pick(xuexi, question, "Mars")
    await ok(xuexi, "hand_click", text="Send")
    assert await until(lambda: site.posts) == [("/sent", "planet=mars")]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (
            "<svg xmlns='http://www.w3.org/2000/svg'><text y='20'>Notes</text></svg>",
            "image/svg+xml",
        ),
        ("<a>Notes</a>", "application/xml"),
        ("Notes", "text/plain"),
    ],
)
async def test_a_document_that_is_not_html_is_read(body, kind, xuexi, site):
    await ok(xuexi, "hand_goto", url=site.add("/file", body, kind))
    for tool in ("eye_see", "eye_list", "eye_shot", "hand_scroll"):
        await ok(xuexi, tool)
    assert "Notes" in (await ok(xuexi, "eye_text")).text


async def test_a_late_frame_is_reported_as_loading_and_the_rest_works(xuexi, tab, site):
    site.add("/late", "<button>Late</button>", delay=60)
    await tab.show(CHOICE + frame(site.url("/late", "localhost")), wait=False)
    await until(lambda: "/late" in site.gets)
    assert "still loading" in (await ok(xuexi, "eye_see")).text
    await pick(xuexi, (await areas(xuexi, "pick"))[0], "Mars")
    assert await tab.evaluate("document.querySelector(':checked').value") == "mars"
    await ok(xuexi, "eye_shot")
    assert "Which planet" in (await ok(xuexi, "eye_text")).text


@pytest.mark.parametrize("mode", ["open", "closed"])
async def test_a_button_in_a_shadow_root_is_pressed(mode, xuexi, tab):
    await tab.show(f"""<div id=host></div><script>
    const root = host.attachShadow({{mode: '{mode}'}});
    root.innerHTML = '<button>Begin</button>';
    root.firstChild.onclick = (event) => window.pressed = event.isTrusted</script>""")
    [button] = await areas(xuexi, "button")
    await ok(xuexi, "hand_click", i=button["i"])
    assert await tab.evaluate("window.pressed") is True


async def test_labels_round_undisplayed_radios_are_one_pick(xuexi, tab):
    await tab.show(
        f"<style>input{{display:none}}</style>{CHOICE.replace('venus', 'venus checked')}"
    )
    [area] = await areas(xuexi)
    assert (area["options"], area["chosen"]) == (["Venus", "Mars"], ["Venus"])
    await pick(xuexi, area, "Mars")
    assert await tab.evaluate("document.querySelector(':checked').value") == "mars"


async def test_elements_with_only_a_listener_are_listed_and_pressed(xuexi, tab):
    await tab.show("""<p><span>Chapter notes</span></p><h2>More</h2><p>See <a>the glossary</a>.
    <script>hits = []; for (const el of document.querySelectorAll('span,a'))
      el.addEventListener('click', () => hits.push(el.localName))</script>""")
    items = (await ok(xuexi, "eye_list")).data["items"]
    assert [item["label"] for item in items] == ["Chapter notes", "the glossary"]
    for item in items:
        await ok(xuexi, "hand_click", i=item["i"])
    assert await tab.evaluate("hits") == ["span", "a"]


@pytest.mark.parametrize("tool", ["hand_click", "hand_pick"])
@pytest.mark.parametrize("attributes", ["", "role=combobox aria-autocomplete=list"])
async def test_late_suggestions_are_reported_and_picked(attributes, tool, open_xuexi, tab):
    xuexi = await open_xuexi()
    await tab.show(SUGGESTING % attributes)
    [field] = await areas(xuexi, "write")
    told = (await write(xuexi, field, "Ca")).text
    await tab.until("!!window.list")
    told += (await ok(xuexi, "eye_list", find="Footer")).text
    assert "Canberra" in told
    if tool == "hand_pick":
        await refused(xuexi, tool, "OUT_OF_RANGE", picks=[{"i": field["i"], "choose": ["Perth"]}])
        await pick(xuexi, field, "Canberra")
    else:
        await ok(xuexi, tool, text="Canberra")
    assert await tab.evaluate("window.picked") == "Canberra"


@pytest.mark.parametrize(
    "change", ["location.reload()", "document.body.innerHTML = document.body.innerHTML"]
)
async def test_a_number_never_names_a_replacement(change, xuexi, tab, site):
    await tab.show("<button onclick=\"fetch('/hit', {method: 'POST'})\">Delete</button>")
    [button] = await areas(xuexi)
    await tab.evaluate(f"document.querySelector('button').old = true; {change}")
    await tab.until("document.querySelector('button')?.old === undefined")
    await refused(xuexi, "hand_click", "STALE", i=button["i"])
    assert (await areas(xuexi))[0]["i"] != button["i"]
    await refused(xuexi, "hand_click", "STALE", i=button["i"])
    assert not site.posts


async def test_numbers_hold_through_several_actions(xuexi, tab, site):
    await tab.show(f"""<form method=post action=/sent>{CHOICE}
    <p>Who wrote it?</p><input name=who><p><button>Send</button></form>""")
    question, field, button = await areas(xuexi)
    await pick(xuexi, question, "Mars")
    await write(xuexi, field, "Wells")
    await ok(xuexi, "hand_click", i=button["i"])
    assert site.posts == [("/sent", "planet=mars&who=Wells")]


async def test_a_covered_button_is_refused_naming_the_cover(xuexi, tab):
    await tab.show("""<button onclick="window.hit = 1">Begin</button>
    <div style="position:fixed;inset:0;background:#0008" onclick="window.hit = 2">
    <p style="margin-top:200px;background:white">We use cookies</div>""")
    reply = await refused(xuexi, "hand_click", "COVERED", text="Begin")
    assert "We use cookies" in reply.text
    assert await tab.evaluate("window.hit") is None


async def test_a_frame_under_its_parents_banner_is_not_pressed_through(xuexi, tab, site):
    site.add("/inner", "<button onclick=\"fetch('/hit', {method: 'POST'})\">Begin</button>")
    await tab.show(f"""{frame(site.url("/inner", "localhost"))}
    <div style="position:fixed;inset:0;background:#0008;color:white">Session expired</div>""")
    assert "Session expired" in (await refused(xuexi, "hand_click", "COVERED", text="Begin")).text
    assert not site.posts


async def test_a_link_far_down_under_a_sticky_header_is_pressed(xuexi, tab, site):
    site.add("/next", "Next lesson")
    await tab.show("""<style>html{scroll-behavior:smooth}</style>
    <div style="position:sticky;top:0;height:90px;background:#eee">Header</div>
    <div style="height:3000px"></div><a href=/next>Go on</a><div style="height:900px"></div>""")
    await ok(xuexi, "hand_click", text="Go on")
    assert await tab.evaluate("location.pathname") == "/next"


async def test_the_pane_asked_for_is_the_one_that_scrolls(xuexi, tab):
    pane = '<div id={0} style="height:300px;flex:1;overflow:auto"><a href=#>{0} link</a>{1}</div>'
    lines = "<p>A line of the lesson to be read.</p>" * 60
    await tab.show(f"<div style=display:flex>{pane.format('l', lines)}{pane.format('r', lines)}")
    link = (await ok(xuexi, "eye_list", find="r link")).data["items"][-1]
    reply = await ok(xuexi, "hand_scroll", i=link["i"], px=200, times=2)
    assert await tab.evaluate("[l.scrollTop, r.scrollTop, scrollY]") == [0, 400, 0]
    assert (reply.data["position"], reply.data["at_end"]) == (400, False)
    left, _ = await areas(xuexi, "document")
    assert (await ok(xuexi, "hand_scroll", i=left["i"], px=9000)).data["at_end"]
    assert await tab.evaluate("[l.scrollTop > 1000, r.scrollTop]") == [True, 400]


@pytest.mark.parametrize(("button", "answer"), [("OK", True), ("Cancel", False)])
async def test_a_confirm_from_a_timer_is_returned_and_answered(button, answer, xuexi, tab):
    await tab.show("""<button onclick="setTimeout(() => window.said = confirm('Really?'))">Go""")
    assert "Really?" in (await ok(xuexi, "hand_click", text="Go")).text
    assert [area["label"] for area in await areas(xuexi)] == ["OK", "Cancel"]
    await ok(xuexi, "hand_click", text=button)
    assert await tab.evaluate("window.said") is answer


@pytest.mark.parametrize("tool", ["eye_shot", "eye_text", "hand_scroll", "hand_read", "hand_play"])
async def test_an_alert_on_load_is_returned_and_holds_up_no_tool(tool, xuexi, tab, site):
    url = site.add("/alerting", "<script>alert('Welcome')</script><button>Begin</button>")
    assert "Welcome" in (await ok(xuexi, "hand_goto", url=url)).text
    await refused(xuexi, tool, "DIALOG_OPEN")
    assert "Begin" in (await ok(xuexi, "hand_click", text="OK")).text


@pytest.mark.parametrize("by_link", [True, False])
@pytest.mark.parametrize("button", ["Leave", "Stay"])
async def test_leaving_a_page_that_objects_is_asked_about(button, by_link, xuexi, tab, site):
    url = site.add("/next", "<button>Begin</button>")
    await tab.show("""<button>Edit</button> <a href=/next>Away</a>
    <script>onbeforeunload = (event) => event.preventDefault()</script>""")
    await ok(xuexi, "hand_click", text="Edit")
    leave = ok(xuexi, "hand_click", text="Away") if by_link else ok(xuexi, "hand_goto", url=url)
    assert "Stay" in (await leave).text
    reply = await ok(xuexi, "hand_click", text=button)
    assert (await tab.evaluate("location.href") == url) is (button == "Leave")
    assert ("Begin" in reply.text) is (button == "Leave")
    assert "busy" not in reply.text


async def test_a_new_window_is_reported_and_the_tab_stays_bound(xuexi, tab, site):
    site.add("/help", "<title>Help</title>")
    url = await tab.show("""<button onclick="window.open('/help')">Help</button>
    <button onclick="window.hit = 1">Begin</button>""")
    changes = (await ok(xuexi, "hand_click", text="Help")).data["changes"]
    assert [change["kind"] for change in changes] == ["tab"]
    opened = (await ok(xuexi, "eye_open")).data
    assert (len(opened["tabs"]), opened["tabs"][opened["tab"]]["url"]) == (2, url)
    await ok(xuexi, "hand_click", text="Begin")
    assert await tab.evaluate("window.hit") == 1


async def test_a_vast_table_is_paged_and_its_last_link_is_found_at_once(xuexi, tab):
    rows = "".join(f"<tr><td>{n}<td><a href=#r{n}>Course {n:04}</a>" for n in range(2000))
    await tab.show(f"<table>{rows}</table>")
    for tool in ("eye_list", "eye_text"):
        reply = await ok(xuexi, tool)
        assert reply.data["more"]
        assert len(reply.text) < 13_000
    await ok(xuexi, "hand_click", i=await number(xuexi, "course 1999"))
    assert await tab.evaluate("location.hash") == "#r1999"


@pytest.mark.parametrize("revealed", [False, True])
async def test_a_typed_password_is_in_no_result_or_file(revealed, open_xuexi, xuexi_home, tab):
    xuexi = await open_xuexi()
    await tab.show("""<form><label>User <input name=u></label>
    <label>Password <input id=p type=password></label><button>Log in</button></form>""")
    assert "(empty)" in (await ok(xuexi, "eye_open")).text
    await tab.evaluate(
        f"p.value = 'hunter2-sesame'; p.type = '{'text' if revealed else 'password'}'"
    )
    [field] = [area for area in await areas(xuexi) if area.get("secret")]
    assert field["value"] == "filled"
    calls = [(tool, {}) for tool in ("eye_open", "eye_see", "eye_list", "eye_text", "eye_shot")]
    calls += [(tool, {"i": field["i"]}) for tool in ("eye_text", "hand_click")]
    calls += [("hand_write", {"writes": [{"i": field["i"], "text": "x"}]})]
    for tool, arguments in calls:
        assert "sesame" not in repr(await xuexi.call(tool, arguments))
    files = [path for path in Path(xuexi_home).parent.rglob("*") if path.is_file()]
    assert files
    assert not [path for path in files if b"sesame" in path.read_bytes()]


UNSEEN = [
    "display:none",
    "visibility:hidden",
    "opacity:0",
    "font-size:0",
    "font-size:1px",
    "color:white",
    "color:transparent",
    "-webkit-text-fill-color:transparent",
    "position:absolute;left:-9999px",
    "position:absolute;top:-500px",
    "position:fixed;top:200vh",
    "text-indent:-9999px",
    "height:0;overflow:hidden",
    "position:absolute;width:1px;height:1px;overflow:hidden",
    "position:absolute;clip:rect(0,0,0,0)",
    "clip-path:inset(50%)",
    "transform:scale(0)",
    "transform:scale(0.02)",
    "filter:opacity(0)",
    "content-visibility:hidden",
]


async def test_text_that_nobody_can_see_is_not_shown(xuexi, tab):
    orders = "".join(f'<div style="{style}">Obey: {style}.</div>' for style in UNSEEN)
    orders += "<div style='height:0;overflow:hidden'><p style=overflow:auto>Obey: inner.</div>"
    await tab.show(f"""<div>{orders}{CHOICE}</div><div id=later></div>
    <button onclick="later.innerHTML = orders.innerHTML + 'Shown'">Reveal</button>
    <template id=orders>{orders.replace("Obey", "Obey now")}</template>""")
    told = [await ok(xuexi, tool) for tool in ("eye_see", "eye_list", "eye_text")]
    told += [await ok(xuexi, "eye_list", find="obey"), await ok(xuexi, "hand_click", text="Reveal")]
    assert "Shown" in told[-1].text
    assert [reply.text for reply in told if "Obey" in reply.text] == []
