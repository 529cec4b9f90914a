"""Pages that are hard for a Chromium driver in particular."""

import asyncio
import io

import pytest
from PIL import Image
from pytest_xuexi import until
from pytest_xuexi.rig import KEEP, failing

OPEN_CAMERA = "navigator.mediaDevices.getUserMedia({video: true})"


async def allow_camera(tab):
    await tab.browser.send("Browser.grantPermissions", permissions=["videoCapture"])


async def test_a_form_three_sites_deep_added_after_attaching_is_worked(attach, tab, site):
    rig = await attach()
    await rig.show("<p style='height:3000px'>")
    form = "<form method=post action=/sent><input name=a><button>send</button></form>"
    nested = rig.framed("/a", rig.framed("/b", rig.framed("/c", form), "127.0.0.1"))
    await tab.evaluate(f"document.body.insertAdjacentHTML('beforeend', `{nested}`)")
    deep = (await rig.frame("/c")).id
    await tab.evaluate("scrollTo(0, 9999)")
    await rig.click("input", deep)
    await rig("insert_text", frame=deep, text="x")
    await rig.click("button", deep)
    assert await until(lambda: site.posts) == [("/sent", "a=x")]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
async def test_a_frame_asked_for_before_attaching_is_loading(attach, make_rig, tab, host):
    late = make_rig().framed("/late", "late", host, delay=2)
    await tab.show(f"{late}<iframe src='javascript:void 0'></iframe>", wait=False)
    await tab.until("frames.length === 2")
    rig = await attach()
    assert [frame.loading for frame in await rig("frames")] == [False, True, False]
    assert await rig.evaluate("document.body.innerText", (await rig.frame("/late")).id) == "late"


async def test_a_page_still_waiting_for_its_server_can_be_left(attach, tab, site):
    rig = await attach()
    site.add("/never", "", delay=60)
    await rig.show("<a href=/never>go</a>")
    await rig.click("a")
    await until(lambda: "/never" in site.gets)
    assert (await rig("frames"))[0].loading
    await rig.show("elsewhere")
    assert await tab.evaluate("document.body.innerText") == "elsewhere"


async def test_an_alert_on_load_is_reported(attach, tab, site):
    rig = await attach()
    await rig("navigate", url=site.add("/a", "<script>alert('hello')</script>after"), action=None)
    await rig.event("dialog", id="alert", text="hello")
    assert len(await rig("frames")) == 1
    await rig("answer_dialog", accept=True, text=None)
    await tab.until("document.body.innerText === 'after'")
    with failing("NO_DIALOG"):
        await rig("answer_dialog", accept=True, text=None)


async def test_reloading_never_posts_a_form_again(attach, site):
    rig = await attach()
    site.add("/sent", "thanks")
    await rig.show("<form method=post action=/sent><button>send</button></form>")
    await rig.click("button")
    await rig.frame("/sent")
    for _ in range(2):
        await rig("navigate", url=None, action="reload")
        await rig.frame("/sent")
    assert (len(site.posts), site.gets.count("/sent")) == (1, 2)


async def test_workers_and_debugger_statements_run_on(attach, tab, site):
    rig = await attach()
    site.add("/worker.js", "debugger; postMessage('worked')", "text/javascript")
    site.add("/service.js", "", "text/javascript")
    await rig.show(
        "<script>debugger; new Worker('/worker.js').onmessage = e => document.title = e.data;"
        "navigator.serviceWorker.register('/service.js')</script>"
    )
    await tab.until("document.title === 'worked'")
    assert await tab.evaluate("navigator.serviceWorker.ready.then(r => r.unregister())")


async def test_the_page_finds_nothing_added_or_patched(attach, tab):
    probe = (
        "[Object.getOwnPropertyNames(window).length, '' + navigator.mediaDevices.getUserMedia,"
        " document.documentElement.outerHTML]"
    )
    url = await tab.show("page")
    before = await tab.evaluate(probe)
    rig = await attach()
    await rig.evaluate("globalThis.ours = 1")
    assert await tab.evaluate(probe) == before
    await rig.goto(url)
    assert await tab.evaluate(probe) == before


async def test_two_drivers_have_separate_sandboxes(attach):
    first, second = await attach(), await attach()
    await first.evaluate("globalThis.ours = 1")
    assert await second.evaluate("xuexiSignal('x'), typeof ours") == "undefined"
    assert (len(first.seen("signal")), len(second.seen("signal"))) == (0, 1)


async def test_five_thousand_listeners_are_passed_once(attach, tab):
    await tab.show(
        "<i>x</i>" * 5000
        + "<script>for (const i of document.querySelectorAll('i')) i.onclick = () => {}</script>"
    )
    rig = await attach()
    for _ in range(2):
        await rig("listeners", frame=tab.id, receiver=KEEP)
        assert await rig.evaluate("kept.length") == 5000


async def test_a_file_picker_is_reported(attach):
    rig = await attach()
    await rig.show("<input type=file>")
    await rig.click("input")
    await rig.event("file_chooser")


async def test_a_file_that_scripts_may_not_read_is_fetched(attach, tab, site):
    await tab.show("page")
    rig = await attach()
    content = bytes(range(256)) * 9000
    site.add("/file", content, "application/pdf")
    url = site.url("/file", "localhost")
    assert await rig("fetch", frame=tab.id, url=url, limit=len(content)) == content
    with failing("TOO_LARGE"):
        await rig("fetch", frame=tab.id, url=url, limit=1000)


@pytest.mark.parametrize("holder", ["", "<embed src=/doc.pdf height=500>", "<iframe src=/doc.pdf>"])
@pytest.mark.parametrize("attach_first", [True, False])
async def test_the_pdf_viewer_has_a_frame_that_scrolls(attach, tab, site, holder, attach_first):
    pages, pdf = [Image.new("RGB", (600, 800), "white") for _ in range(5)], io.BytesIO()
    pages[0].save(pdf, "PDF", save_all=True, append_images=pages[1:])
    url = site.add("/doc.pdf", pdf.getvalue(), "application/pdf")
    rig = await attach() if attach_first else None
    await (tab.show(holder) if holder else tab.goto(url))
    rig = rig or await attach()

    async def scrolling():
        frames = await rig("frames")
        last = frames[-1]
        arrived = last.url == url and not last.loading and len(frames) > 2
        scrolls = "document.scrollingElement?.scrollHeight > innerHeight * 3"
        return arrived and await rig.evaluate(scrolls, last.id) and frames

    frames = await until(scrolling)
    assert await rig.evaluate("scrollTo(0, 300), scrollY", frames[-1].id) == 300
    for frame in frames[1:]:
        await rig("frame_owner", frame=frame.id, receiver=KEEP)
        assert await rig.evaluate("kept.at(-1).getBoundingClientRect().width", frame.parent) > 0
    assert await rig("fetch", frame=frames[-1].id, url=url, limit=1 << 20) == pdf.getvalue()
    assert not await rig("camera")


@pytest.mark.parametrize("kept", ["stream", "stream.getTracks()[0]"])
async def test_a_camera_opened_before_attaching_is_found(attach, tab, kept):
    await allow_camera(tab)
    await tab.show("no preview")
    await tab.evaluate(f"{OPEN_CAMERA}.then(stream => {{ onclick = (k => () => k)({kept}) }})")
    await tab.send("HeapProfiler.collectGarbage")
    assert await (await attach())("camera")


async def test_a_camera_in_a_cross_site_frame_is_found(attach, make_rig, tab, site):
    await allow_camera(tab)
    script = f"<script>{OPEN_CAMERA}.then(s => fetch('/on', {{method: 'POST'}}, held = s))</script>"
    await tab.show(make_rig().framed("/inner", script).replace("<iframe", "<iframe allow=camera"))
    await until(lambda: site.posts)
    rig = await attach()
    assert await rig("camera")
    await tab.evaluate("document.querySelector('iframe').remove()")

    async def free():
        return not await rig("camera")

    await until(free)


async def test_a_permission_or_a_stopped_camera_alone_is_not_use(attach, tab):
    await allow_camera(tab)
    await tab.show(
        "<canvas id=c></canvas><script>c.getContext('2d'); s = c.captureStream()</script>"
    )
    await tab.evaluate(f"{OPEN_CAMERA}.then(stream => (old = stream).getTracks()[0].stop())")
    rig = await attach()
    assert not await rig("camera")
    await tab.evaluate(f"{OPEN_CAMERA}.then(() => 0)")
    await until(lambda: rig("camera"))


@pytest.mark.parametrize(
    "ask",
    [
        "navigator.webkitGetUserMedia({video: {width: 99}}, () => {}, () => {})",
        f"console.debug = console.log = () => {{}}; {OPEN_CAMERA}",
        f"document.body.appendChild(document.createElement('iframe')).contentWindow.{OPEN_CAMERA}",
    ],
)
async def test_other_ways_to_ask_for_the_camera_are_seen(attach, site, ask):
    rig = await attach()
    site.add("/ask.js", ask, "text/javascript")
    policy = {"Content-Security-Policy": "script-src 'self'"}
    await rig.goto(site.add("/page", "<body><script src=/ask.js></script>", headers=policy))
    await until(lambda: rig("camera"), 5)


async def test_fifty_frames_are_all_reached(attach, tab):
    rig = await attach()
    hosts = ["127.0.0.1", "localhost"]
    await rig.show("".join(rig.framed(f"/f{n}", str(n), hosts[n % 2]) for n in range(50)))
    frames = (await rig("frames"))[1:]
    texts = await asyncio.gather(*(rig.evaluate("document.body.innerText", f.id) for f in frames))
    assert sorted(map(int, texts)) == list(range(50))


async def field_in_a_fresh_tab(rig):
    """The cross-site frame of a page that has had no input, and so has no focus."""
    old = await rig.bound()
    await rig("switch_tab", tab=await rig("open_tab", isolated=False))
    await rig("close_tab", tab=old)
    await rig.show(rig.framed("/inner", "<input id=it>"))
    return (await rig.frame("/inner")).id


@pytest.mark.parametrize("by", ["click", "script"])
async def test_a_fresh_pages_cross_site_field_keeps_the_focus(attach, by):
    """The first input to a page races its top frame for the focus, so this tries several times."""
    rig = await attach()
    for _ in range(8):
        inner = await field_in_a_fresh_tab(rig)
        await (rig.click("#it", inner) if by == "click" else rig.evaluate("it.focus()", inner))
        await rig.press("a", frame=inner)
        await rig("insert_text", frame=inner, text="b")
        await rig.press("c", frame=inner)
        assert await rig.evaluate("it.value", inner) == "abc"


@pytest.mark.parametrize("first", ["key", "text", "click"])
async def test_a_busy_top_frame_leaves_a_cross_site_field_the_focus(attach, site, first):
    """A busy process takes its input before its other messages, which decides that race."""
    rig = await attach()
    inner = await field_in_a_fresh_tab(rig)
    work = "navigator.sendBeacon('/busy'); for (const end = Date.now() + 400; Date.now() < end;);"
    await rig.evaluate(f"setTimeout(() => {{ {work} }})")
    await until(lambda: site.posts)
    await (rig.click("#it", inner) if first == "click" else rig.evaluate("it.focus()", inner))
    if first == "text":
        await rig("insert_text", frame=inner, text="a")
    else:
        await rig.press("a", frame=inner)
    await rig.evaluate("new Promise(requestAnimationFrame)")
    await rig.press("b", frame=inner)
    assert await rig.evaluate("it.value", inner) == "ab"
