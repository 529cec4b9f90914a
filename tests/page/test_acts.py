"""Clicks, keys and travel, and what each is said to have changed."""

import pytest
from pytest_xuexi import until

from tests.page.kit import areas, number, ok, refused

QUESTION = "<p>Which planet is red?</p><label><input type=radio name=p>Venus</label>" + (
    "<label><input type=radio name=p>Mars</label>"
)


def button(script):
    return f"<button id=b>Go</button><div id=out></div><script>b.onclick = () => {script}</script>"


async def click(xuexi):
    changes = (await ok(xuexi, "hand_click", text="Go")).data["changes"]
    return [(change["kind"], change["text"]) for change in changes]


async def test_a_click_that_does_nothing_says_so(xuexi, tab):
    await tab.show(button("0"))
    assert (await ok(xuexi, "hand_click", text="Go")).text == "Clicked. No change yet."


async def test_text_and_areas_that_come_and_go_are_told_once(xuexi, tab):
    await tab.show(button(f"{{ out.innerHTML = `<h2>Part two</h2>{QUESTION}`; b.remove() }}"))
    [go] = await areas(xuexi)
    text, gone, new = await click(xuexi)
    assert (text, gone) == (("text", "Part two"), ("vanished", str(go["i"])))
    assert new[0] == "appeared"
    assert new[1].endswith("Which planet is red?\n- Venus\n- Mars")
    assert "Since" not in (await ok(xuexi, "eye_list")).text


async def test_what_a_chain_of_requests_brings_is_waited_for(xuexi, tab, site):
    site.add("/slow", "Saved", delay=0.5)
    await tab.show(
        button("""fetch('/slow').then((r) => r.text()).then(() => fetch('/slow', {method: 'POST'}))
        .then((r) => r.text()).then((text) => out.textContent = text)""")
    )
    assert await click(xuexi) == [("request", f"POST {site.url('/slow')}"), ("text", "Saved")]


async def test_a_slow_page_is_waited_for_with_what_it_fetches(xuexi, tab, site):
    site.add("/question", QUESTION, delay=0.4)
    fetching = "fetch('/question').then((r) => r.text()).then((t) => document.body.innerHTML = t)"
    site.add("/next", f"<body><script>{fetching}</script>", delay=3.2)
    await tab.show("<a href=/next>Go</a>")
    assert [kind for kind, _ in await click(xuexi)] == ["navigation", "appeared"]


async def test_a_request_that_never_ends_is_called_busy(xuexi, tab, site):
    site.add("/never", "", delay=120)
    await tab.show(button("fetch('/never')"))
    assert [kind for kind, _ in await click(xuexi)] == ["busy"]


async def test_a_restless_page_does_not_hold_up_a_click(xuexi, tab, site):
    site.add("/poll", "", delay=0.2)
    await tab.show(f"""{button("out.textContent = 'Opened'")}<p id=p>.</p><script>
    setInterval(() => {{ fetch('/poll'); p.dataset.n++; p.animate({{opacity: 0}}, 400) }}, 100)
    </script>""")
    assert ("text", "Opened") in await click(xuexi)


async def test_a_navigation_a_second_later_is_told_once(xuexi, tab, site):
    url = site.add("/next", f"<title>Unit two</title>{QUESTION}")
    await tab.show(button("setTimeout(() => location = '/next', 1000)"))
    told = (await ok(xuexi, "hand_click", text="Go")).text
    await tab.until("document.title === 'Unit two'")
    told += (await ok(xuexi, "eye_list", find="nothing")).text
    told += (await ok(xuexi, "eye_list", find="nothing")).text
    assert (told.count(f"navigation: {url}"), told.count("Which planet is red?")) == (1, 1)


async def test_a_link_that_brings_no_page_leaves_this_one_working(xuexi, tab, site):
    site.add("/empty", "", status=204)
    await tab.show("<a href=/empty>Go</a><button onclick='window.hit = 1'>Begin</button>")
    [begin] = await areas(xuexi)
    assert await click(xuexi) == []
    await ok(xuexi, "hand_click", i=begin["i"])
    assert await tab.evaluate("window.hit") == 1


async def test_a_batch_of_picks_is_checked_whole_and_a_failure_is_accounted_for(xuexi, tab):
    await tab.show("".join(f"<div>{QUESTION.replace('=p', f'=p{n}')}</div>" for n in range(3)))
    a, b, c = [area["i"] for area in await areas(xuexi)]
    chosen = "[...document.querySelectorAll(':checked')].map((each) => each.name)"
    picks = [{"i": i, "choose": ["Mars"]} for i in (a, b, c)]
    wrong = [*picks[:2], {"i": c, "choose": ["Pluto"]}]
    assert "Venus" in (await refused(xuexi, "hand_pick", "OUT_OF_RANGE", picks=wrong)).text
    assert await tab.evaluate(chosen) == []
    await tab.evaluate("onclick = (event) => event.target.name !== 'p1', 0")
    details = (await refused(xuexi, "hand_pick", "NOT_TAKEN", picks=picks)).error.details
    assert (details["done"], details["i"], details["untried"]) == ([a], b, [c])
    assert await tab.evaluate(chosen) == ["p0"]


async def test_a_frames_navigation_is_told_by_what_it_brings(xuexi, tab, site):
    site.add("/first", "<a href=/second>Go</a>")
    site.add("/second", f"<h2>Well done</h2><p>You may go on.</p>{QUESTION}", delay=0.3)
    await tab.show(f"<iframe width=600 height=400 src={site.url('/first', 'localhost')}></iframe>")
    told = str(await click(xuexi))
    assert "Well done" in told
    assert "Which planet is red?" in told


async def test_a_popup_that_fades_in_is_told(xuexi, tab):
    await tab.show(f"""{button("d.style.opacity = 1")}
    <div id=d style="opacity:0;transition:opacity .4s .1s">Three answers are missing</div>""")
    assert await click(xuexi) == [("text", "Three answers are missing")]


async def test_a_press_never_lands_on_what_has_slid_under_it(xuexi, tab):
    await tab.show("""<button id=b style=display:block>Go</button><script>hits = [];
    b.onpointerover = () => { b.onpointerover = null; b.before(Object.assign(b.cloneNode(),
      {id: 'wrong', textContent: 'Delete'})) };
    onclick = (event) => hits.push(event.target.id)</script>""")
    await refused(xuexi, "hand_click", "MOVED", text="Go")
    await ok(xuexi, "hand_click", text="Go")
    assert await tab.evaluate("hits") == ["b"]


async def test_an_unclear_or_dead_target_is_refused(xuexi, tab):
    await tab.show("""<button>Check</button><hr><button>Check</button><hr>
    <button disabled>Next</button><script>onpointerdown = () => window.hit = 1</script>""")
    await refused(xuexi, "hand_click", "AMBIGUOUS", text="Check")
    await refused(xuexi, "hand_click", "DISABLED", text="Next")
    await refused(xuexi, "hand_click", "NOT_FOUND", text="Finish")
    await refused(xuexi, "hand_click", "STALE", i=9999)
    assert await tab.evaluate("window.hit") is None


async def test_text_with_only_a_delegated_listener_is_clicked(xuexi, tab):
    await tab.show("""<p>Chapter <b id=two>two</b></p><p id=p>Chapter <b>three</b></p>
    <script>onclick = (event) => window.hit = event.target.closest('p').id</script>""")
    await ok(xuexi, "hand_click", text="Chapter three")
    assert await tab.evaluate("window.hit") == "p"


async def test_a_malformed_link_or_an_emptied_document_breaks_nothing(xuexi, tab):
    await tab.show("""<a href="http://[" onclick="document.open(); return false">Go</a>""")
    await ok(xuexi, "hand_click", text="Go")
    assert await tab.evaluate("document.documentElement") is None
    assert await areas(xuexi) == []
    for tool in ("eye_list", "eye_text"):
        await ok(xuexi, tool)


@pytest.mark.parametrize("framed", [False, True])
async def test_keys_follow_the_focus(framed, xuexi, tab, site):
    form = """<form method=post action=/sent><p>First?</p><input name=a value=old>
    <p>Second?</p><input name=b><button>Send</button></form>"""
    site.add("/form", form)
    await tab.show(f"<iframe src={site.url('/form', 'localhost')}></iframe>" if framed else form)
    first = (await areas(xuexi))[0]
    await ok(xuexi, "hand_press", keys="Ctrl+a X y Backspace Tab 中 Space + Enter", i=first["i"])
    assert site.posts == [("/sent", "a=X&b=%E4%B8%AD+%2B")]


async def test_a_key_tells_what_it_changed_a_moment_later(xuexi, tab):
    await tab.show("""<h1 id=h>Slide one</h1><script>onkeydown = (event) =>
    event.key === 'ArrowRight' && setTimeout(() => h.textContent = 'Slide two', 120)</script>""")
    assert "Slide two" in (await ok(xuexi, "hand_press", keys=["right"])).text


async def test_keys_stop_when_the_page_moves_on(xuexi, tab, site):
    site.add("/next", "<script>keys = []; onkeydown = (event) => keys.push(event.key)</script>")
    await tab.show("<a href=/next>Go</a>")
    link = await number(xuexi, "Go")
    reply = await refused(xuexi, "hand_press", "MOVED", keys="Enter" + " x" * 50, i=link)
    assert await tab.evaluate("keys") == []
    assert "not pressed" in reply.text


async def test_going_back_and_reloading(xuexi, tab, site):
    first = await tab.show(button("out.textContent = 'Opened'"))
    await areas(xuexi)
    second = site.add("/second", QUESTION)
    assert "Which planet" in (await ok(xuexi, "hand_goto", url=second)).text
    assert "Which planet" in (await ok(xuexi, "hand_goto", action="reload")).text
    assert site.gets.count("/second") == 2
    assert (await ok(xuexi, "hand_goto", action="back")).data["url"] == first
    assert await click(xuexi) == [("text", "Opened")]


async def test_a_tab_switched_to_is_worked_and_the_others_numbers_wait(xuexi, tab, site):
    await tab.show(button("window.hit = 1"))
    [go] = await areas(xuexi)
    await tab.browser.send("Target.createTarget", url=site.add("/other", QUESTION))
    await until(lambda: "/other" in site.gets)
    assert "Which planet" in (await ok(xuexi, "hand_tab", index=1)).text
    await refused(xuexi, "hand_click", "STALE", i=go["i"])
    await refused(xuexi, "hand_tab", "OUT_OF_RANGE", index=2)
    await ok(xuexi, "hand_tab", index=0)
    await ok(xuexi, "hand_click", i=go["i"])
    assert await tab.evaluate("window.hit") == 1


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("hand_click", {}),
        ("hand_click", {"i": 1, "text": "Go"}),
        ("hand_click", {"x": 1}),
        ("hand_click", {"text": "  "}),
        ("hand_press", {"keys": "Enter Banana"}),
        ("hand_press", {"keys": "a " * 201}),
        ("hand_write", {"writes": [{"i": 1, "text": "x" * 100_001}]}),
        ("hand_write", {"writes": [{"i": n, "text": ""} for n in range(2001)]}),
        ("hand_pick", {"picks": [{"i": 1, "choose": []}] * 2}),
        ("hand_scroll", {"times": 201}),
        ("hand_play", {"rate": 17}),
        ("hand_goto", {"url": "javascript:b.click()"}),
        ("hand_goto", {"url": "no address"}),
    ],
)
async def test_bad_or_oversized_arguments_touch_nothing(tool, arguments, xuexi, tab):
    await tab.show(f"{button('0')}<script>onclick = onkeydown = () => window.hit = 1</script>")
    assert (await xuexi.call(tool, arguments)).error.category == "ARG"
    assert await tab.evaluate("window.hit") is None


async def test_a_page_of_frames_too_deep_is_refused_with_a_way_out(xuexi, tab, site):
    for depth in range(13):
        site.add(f"/{depth}", f"<iframe src=/{depth + 1}></iframe>")
    await tab.goto(site.url("/0"))
    assert "eye_shot" in (await refused(xuexi, "eye_see", "TOO_LARGE")).text
    await ok(xuexi, "eye_shot")


@pytest.mark.slow
async def test_a_page_with_too_many_elements_is_refused_with_a_way_out(xuexi, tab):
    await tab.show("<div id=out style=content-visibility:auto;margin-top:9000px></div>")
    await tab.evaluate("out.innerHTML = '<i></i>'.repeat(400_001), 0")
    assert "eye_shot" in (await refused(xuexi, "eye_see", "TOO_LARGE")).text
    await ok(xuexi, "eye_shot")
