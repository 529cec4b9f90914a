import sys
from pathlib import Path

import pytest

SURFACE = """<canvas id=c width=100 height=100 style=position:absolute;left:50px;top:60px></canvas>
<script>seen = []; for (const type of ["mousedown", "mousemove", "mouseup"])
  c.addEventListener(type, (e) => seen.push([type, e.offsetX, e.offsetY, e.buttons]))</script>"""


async def test_a_form_is_filled_in_one_call(user, tab):
    await tab.show("""<form id=f><input name=a aria-label=A value=old>
        <input name=b aria-label=B value=x><input name=r aria-label=R type=range>
        <select name=s aria-label=S><option>One<option>Two</select>
        <label><input name=c type=checkbox style=display:none>C</label>
        <label><input name=d type=checkbox checked>D</label></form>
        <nav><select id=n aria-label=N><option>X<option>Y<option>Z</select></nav>""")
    steps = [
        {"action": "type", "ref": await user.ref("B"), "text": "y 你"},
        {"action": "press", "text": "Backspace", "times": 2},
        {"action": "fill", "ref": await user.ref("R"), "text": "73"},
        {"action": "select", "ref": await user.ref("S"), "text": "two"},
        {"action": "select", "ref": await user.ref("N"), "text": "Z"},
        {"action": "check", "ref": await user.ref("C")},
        {"action": "uncheck", "ref": await user.ref("D")},
        {"action": "focus", "ref": await user.ref("A")},
    ]
    await user.act("fill", "A", text="new", then=steps)
    sent = await tab.evaluate("Object.fromEntries(new FormData(f))")
    assert sent == {"a": "new", "b": "xy", "r": "73", "s": "Two", "c": "on"}
    assert await tab.evaluate("[n.value, document.activeElement.name]") == ["Z", "a"]


async def test_a_failed_step_stops_the_rest_and_says_how_far_it_came(user, tab):
    await tab.show("<button onclick='n++'>Go</button><script>n = 0</script>")
    go = {"action": "click", "ref": await user.ref("Go")}
    reply = await user.refused(
        "act", "NOT_FOUND", **go, then=[{"action": "click", "text": "?"}, go]
    )
    assert reply.error.details["steps_done"] == 1
    assert await tab.evaluate("n") == 1


async def test_a_stale_ref_or_a_wrong_expectation_presses_nothing(user, tab):
    await tab.show("<div id=d onclick='n++'><button>Go</button></div><script>n = 0</script>")
    click = {"action": "click", "ref": await user.ref("Go")}
    await user.refused("act", "UNEXPECTED", **click, expect_name="Stop")
    await user.refused("act", "UNEXPECTED", **click, expect_url="/elsewhere")
    await user.call("act", **click, expect_name="go", expect_url="/shown")
    await tab.evaluate("d.innerHTML = d.innerHTML")
    reply = await user.refused("act", "STALE", **click)
    assert "browser_snapshot" in reply.text
    assert "eye_" not in reply.text
    assert await tab.evaluate("n") == 1


@pytest.mark.parametrize(
    "arguments",
    [
        {"action": "fill", "ref": "@e1"},
        {"action": "click", "x": 1},
        {"action": "click", "ref": "#id"},
        {"action": "drag", "ref": "@e1", "path": [[1]]},
        {"action": "click", "text": "Go", "then": [{"action": "click", "ref": "nonsense"}]},
    ],
)
async def test_malformed_acts_are_refused_before_anything_is_done(user, tab, arguments):
    await tab.show("<button onclick='window.pressed = 1'>Go</button>")
    assert (await user.session.call("browser_act", arguments)).error.category == "ARG"
    assert not await tab.evaluate("window.pressed")


async def test_hover_opens_a_menu_whose_plain_text_can_be_double_clicked(user, tab):
    await tab.show("""<style>p {display:none} div:hover p {display:block}</style>
        <div>File<p ondblclick="window.opened = 1">Open</p></div>""")
    assert "Open" in (await user.act("hover", text="File")).text
    await user.act("dblclick", text="Open")
    assert await tab.evaluate("window.opened")


async def test_points_count_from_the_viewport_an_element_or_a_magnified_picture(user, tab):
    await tab.show(SURFACE)
    canvas = await user.ref(role="canvas")
    await user.act("click", x=60, y=80)
    await user.act("click", ref=canvas, x=30, y=40)
    assert (await user.call("screenshot", ref=canvas)).images[0].width == 400
    await user.act("click", x=200, y=240, in_picture=True)
    await user.refused("act", "OUT_OF_RANGE", action="click", x=401, y=1, in_picture=True)
    downs = [each[1:3] for each in await tab.evaluate("seen") if each[0] == "mousedown"]
    assert downs == [[10, 20], [30, 40], [50, 60]]


async def test_a_drag_passes_through_its_path_with_the_button_held(user, tab):
    await tab.show(SURFACE)
    await user.act("drag", x=60, y=70, path=[[140, 70], [140, 150]])
    seen = await tab.evaluate("seen")
    assert ["mousemove", 90, 10, 1] in seen
    assert seen[-1][:3] == ["mouseup", 90, 90]


async def test_a_shape_is_pressed_where_it_is_drawn_not_in_its_hollow(user, tab):
    await tab.show("""<svg width=200 height=200><circle cx=80 cy=80 r=60 fill=none stroke=red
        stroke-width=20 onclick="window.hit = 1" /></svg>""")
    await user.act("click", ref=await user.ref(role="circle"))
    assert await tab.evaluate("window.hit")


async def test_an_icon_that_loads_another_picture_on_hover_is_still_clicked(user, tab, site):
    for name, delay in (("a", 0), ("b", 0.05)):
        picture = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>'
        site.add(f"/{name}.svg", picture, "image/svg+xml", delay)
    await tab.show("""<style>i {content:url(/a.svg)} i:hover {content:url(/b.svg)}</style>
        <i onclick="window.hit = 1"></i>""")
    await user.act("click", ref=await user.ref(role="clickable"))
    assert await tab.evaluate("window.hit")


@pytest.mark.parametrize(
    "html",
    [
        "<p style=width:70px>One two <b>three</b> four</p>",
        "<div contenteditable>One two <b>three</b> four</div>",
        "<textarea>One two three four</textarea>",
    ],
)
async def test_text_is_selected(user, tab, html):
    await tab.show(html)
    where = {} if html.startswith("<p") else {"ref": await user.ref(role="textbox")}
    await user.act("select_text", text="two three", **where)
    assert (await tab.evaluate("String(getSelection())")).split() == ["two", "three"]


async def test_a_pane_scrolls(user, tab):
    await tab.show("<div id=d style='height:99px;overflow:auto'><p style=height:999px>Long</div>")
    await user.act("scroll", ref=await user.ref(role="pane"), px=250)
    assert await tab.evaluate("d.scrollTop") == 250


async def test_a_prompt_dialog_is_answered(user, tab):
    await tab.show("<button onclick=\"window.said = prompt('Name?')\">Go</button>")
    assert "Name?" in (await user.act("click", "Go")).text
    await user.act("fill", "OK", text="Ann")
    assert await tab.until("window.said") == "Ann"


async def test_uploads_come_only_from_the_workspace(user, tab):
    await tab.show("<input id=f type=file>")
    workspace = user.session.workspace
    for folder in (workspace, workspace.parent):
        (folder / "a.txt").write_text("x", "utf-8")
    upload = {"action": "upload", "ref": await user.ref(role="file")}
    for name in ("../a.txt", str(workspace.parent / "a.txt"), ".xuexi/numbers.json"):
        await user.refused("act", "OUTSIDE_WORKSPACE", **upload, text=name)
    await user.refused("act", "NO_FILE", **upload, text="b.txt")
    assert await tab.evaluate("f.files.length") == 0
    await user.call("act", **upload, text="a.txt")
    assert await tab.evaluate("f.files[0].name") == "a.txt"


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
async def test_xuexis_own_files_are_not_uploaded_wherever_they_are(browsing, tab, monkeypatch):
    Path("kept").mkdir()
    Path(".xuexi").symlink_to("kept")
    monkeypatch.setenv("XUEXI_HOME", "data")
    user = await browsing("browse.irreversible=allow")
    user.session.home.write("ledger.json", b"{}")
    await tab.show("<input id=f type=file>")
    upload = {"action": "upload", "ref": await user.ref(role="file")}
    for name in (".xuexi/numbers.json", "data/ledger.json"):
        await user.refused("act", "OUTSIDE_WORKSPACE", **upload, text=name)
    assert await tab.evaluate("f.files.length") == 0


async def test_named_sessions_keep_to_their_own_tabs(user, tab, site):
    home = await tab.show("<p>The person's</p>")
    for name in ("a", "b"):
        page = site.add(f"/{name}", f"<p>Page {name}</p><a href=/b target=_blank>More</a>")
        await user.call("session", action="open", name=name, url=page)
    assert "Page a" in await user.outline(session="a")
    assert "new tab" in (await user.act("click", "More")).text
    counts = [(await user.call("session", action="tabs", name=n)).data["tabs"] for n in "ab"]
    assert list(map(len, counts)) == [2, 1]
    await user.refused("session", "OUT_OF_RANGE", action="switch", name="b", tab=1)
    await user.call("session", action="close", name="b")
    await user.refused("snapshot", "NO_SESSION", session="b")
    await user.refused("session", "NO_SESSION", action="close", name="default")
    assert "The person's" in await user.outline(session="default")
    assert await tab.evaluate("location.href") == home


async def test_repeated_clicks_on_what_is_redrawn_say_how_many_landed(browsing, tab):
    user = await browsing()
    await tab.show("""<div id=bar></div><script>let n = 0;
        const draw = () => bar.innerHTML = '<button onclick="n++; draw()">Earlier</button>'; draw()
        </script>""")
    await user.refused("act", "STALE", action="click", ref=await user.ref("Earlier"), times=3)
    assert await tab.evaluate("n") == 1
    await user.call("act", action="click", text="Earlier", times=3)
    assert await tab.evaluate("n") == 4
