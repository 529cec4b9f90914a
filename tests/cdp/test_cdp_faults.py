"""Each fault gives its error while a call is waiting, and the next call works."""

import asyncio
import contextlib
import random
from urllib.parse import urlsplit

import psutil
import pytest
from pytest_xuexi import until
from pytest_xuexi.rig import failing
from xuexi_cdp.wire import Wire
from xuexi_hookspecs.driver import PointerStep
from xuexi_hookspecs.errors import XuexiError

LONG = 120  # A fault that is noticed only by the timeout fails its test.


async def waiting_call(rig, frame=None):
    call = asyncio.create_task(
        rig.evaluate("new Promise(r => { globalThis.keep = r; document.title = 'waiting' })", frame)
    )
    await rig.until("document.title === 'waiting'", frame)
    return asyncio.wait_for(call, 10)


@contextlib.asynccontextmanager
async def relay(port):
    """Forwards a local port to the browser's. `cut` drops every connection."""
    writers = []

    async def pump(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                writer.write(data)

    async def serve(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writers.extend([writer, far_writer])
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    def cut():
        for writer in writers:
            writer.transport.abort()

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    with contextlib.closing(server):
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", cut
        cut()


async def test_a_killed_browser_is_browser_gone_and_is_launched_again(make_rig):
    rig = make_rig(headless=True, timeout_s=LONG)
    before = set(psutil.Process().children())
    await rig.attach()
    await rig.show("page")
    call = await waiting_call(rig)
    (browser,) = set(psutil.Process().children()) - before
    browser.kill()
    with failing("BROWSER_GONE"):
        await call
    await rig.event("disconnected")
    for hook in ("tabs", "frames", "camera"):
        with failing("BROWSER_GONE"):
            await rig(hook)
    await rig.attach()
    await rig.show("again")
    assert await rig.evaluate("document.body.innerText") == "again"


async def test_a_dropped_socket_reconnects_to_the_same_tab_and_sandbox(attach, chromium, tab):
    async with relay(urlsplit(chromium.endpoint).port) as (endpoint, cut):
        rig = await attach(endpoint=endpoint, timeout_s=LONG)
        await rig.show(rig.framed("/inner", "inner"))
        await tab.browser.send("Target.createTarget", url="about:blank")
        call = await waiting_call(rig)
        cut()
        with failing("BROWSER_GONE"):
            await call
        await rig.event("disconnected")
        await rig.attach()
        assert await rig.bound() == tab.id
        assert await rig.evaluate("xuexiSignal('back'), typeof keep") == "function"
        assert rig.seen("signal", text="back")
        assert await rig.evaluate("document.body.innerText", (await rig.frame("/inner")).id)


async def test_closing_the_only_tab_is_tab_gone_and_a_new_one_is_bound(attach, tab):
    rig = await attach(timeout_s=LONG)
    await rig.show(rig.framed("/inner", "inner"))
    calls = [await waiting_call(rig), await waiting_call(rig, (await rig.frame("/inner")).id)]
    await tab.browser.send("Target.closeTarget", targetId=tab.id)
    for call in calls:
        with failing("TAB_GONE"):
            await call
    await rig.event("tab_closed", id=tab.id)
    await rig.attach()
    assert [each.bound for each in await rig("tabs")] == [True]
    assert len(rig.seen("tab_closed")) == 1
    assert await rig.evaluate("1 + 1") == 2


async def test_a_crashed_tab_is_blanked_and_can_go_back(attach, tab):
    url = await tab.show("lesson")
    rig = await attach(timeout_s=LONG)
    call = await waiting_call(rig)
    crash = asyncio.create_task(tab.send("Page.crash"))
    with failing("TAB_GONE") as caught:
        await call
    crash.cancel()
    assert "crashed" in caught.value.message
    await rig.event("disconnected")
    await rig.attach()
    assert await rig.bound() == tab.id
    assert await rig.evaluate("location.href") == "about:blank"
    await rig("navigate", url=None, action="back")
    assert await rig.evaluate("location.href") == url


async def test_a_crashed_frame_leaves_the_page_working(attach, tab):
    rig = await attach(timeout_s=LONG)
    await rig.show("rest" + rig.framed("/inner", "inner"))
    inner = await rig.frame("/inner")
    call = await waiting_call(rig, inner.id)
    crash = asyncio.create_task((await tab.other(inner.id)).send("Page.crash"))
    with failing("FRAME_GONE"):
        await call
    crash.cancel()
    assert len(await rig("frames")) == 1
    assert await rig.evaluate("document.body.innerText") == "rest"
    await tab.evaluate("document.querySelector('iframe').src += '?again'")
    assert await rig.evaluate("document.body.innerText", (await rig.frame("again")).id) == "inner"


async def test_a_click_that_removes_its_own_frame_returns(attach, tab):
    rig = await attach(timeout_s=LONG)
    frame = rig.framed("/inner", "<button onmousedown='parent.postMessage(0, `*`)'>close</button>")
    await rig.show(frame + "<script>onmessage = () => document.body.replaceChildren()</script>")
    await asyncio.wait_for(rig.click("button", (await rig.frame("/inner")).id), 10)
    await tab.until("!document.querySelector('iframe')")


async def test_a_navigation_in_mid_drag_does_not_leave_the_button_down(attach, tab, site):
    site.add("/next", "<button onclick='document.title = 1'>go</button>")
    await tab.show("<p draggable=true ondragstart='location = `/next`' style='height:300px'>")
    rig = await attach(timeout_s=LONG)
    moves = [PointerStep("move", 50, y) for y in range(50, 250, 10)]
    steps = [moves[0], PointerStep("down", 50, 50), *moves[1:], PointerStep("up", 50, 250)]
    await asyncio.wait_for(rig("pointer", frame=tab.id, steps=steps), 20)
    await rig.frame("/next")
    await rig.click("button")
    await tab.until("document.title")


async def test_an_endless_script_times_out_and_is_stopped(attach, tab):
    await tab.show("<button onclick='for (;;);'>go</button>")
    rig = await attach(timeout_s=2)
    with failing("TIMEOUT") as caught:
        await rig.click("button")
    assert "stopped" in caught.value.hint
    assert await rig("tabs")
    assert await rig.evaluate("document.body.innerText") == "go"


async def test_a_promise_that_never_settles_stops_no_script(attach, tab):
    rig = await attach(timeout_s=1)
    with failing("TIMEOUT") as caught:
        await rig.evaluate("globalThis.keep = new Promise(() => {})")
    assert "stopped" not in caught.value.hint


async def test_a_dialog_older_than_the_attachment_leaves_a_way_out(attach, tab, site):
    await tab.send("Page.enable")
    await tab.show("<script>navigator.sendBeacon('/up'); alert(1)</script>", wait=False)
    await until(lambda: site.posts)
    rig = await attach(timeout_s=1)
    with failing("TIMEOUT") as caught:
        await rig("frames")
    assert "dialog" in caught.value.hint
    await tab.send("Page.handleJavaScriptDialog", accept=True)
    assert len(await rig("frames")) == 1


@pytest.mark.parametrize("fault", ["frozen", "stuck"])
async def test_one_dead_tab_does_not_hold_up_the_others(attach, tab, site, fault):
    site.add("/dead", "dead")
    dead = await tab.browser.send("Target.createTarget", url="about:blank", newWindow=True)
    line = await tab.other(dead["targetId"])
    await line.goto(site.url("/dead", "localhost"))
    if fault == "frozen":
        await line.send("Page.setWebLifecycleState", state="frozen")
    else:
        site.add("/hang", "", delay=60)
        await line.evaluate(
            "x = new XMLHttpRequest(); x.open('POST', '/hang', false); setTimeout(() => x.send())"
        )
        await until(lambda: site.posts)
    await tab.show("alive")
    rig = await attach(timeout_s=LONG)
    assert len(await rig("tabs")) == 2
    assert await rig.evaluate("document.body.innerText") == "alive"


async def test_abandoned_and_refused_calls_leave_nothing_behind(chromium, tab):
    wire = await Wire(chromium.socket, 30).start_session()
    session = await wire.browser.attach(tab.id)
    never = {"expression": "globalThis.keep = new Promise(() => {})", "awaitPromise": True}
    calls = [asyncio.create_task(session.send("Runtime.evaluate", **never)) for _ in range(50)]
    with failing("BROWSER_REFUSED"):
        await session.send("No.suchMethod")
    for call in calls:
        call.cancel()
    await until(lambda: not wire._pending)
    await wire.close()
    assert wire.closed


@pytest.mark.parametrize("steps", [40, pytest.param(900, marks=pytest.mark.slow)])
async def test_frames_stay_true_through_hurried_navigation(attach, site, steps):
    """Each step begins before the last has loaded, across processes and the back-forward cache."""
    rig, chance = await attach(), random.Random(1)
    page = rig.framed("/a", rig.framed("/b", "deep", "127.0.0.1"))
    urls = [site.add("/p", page), site.url("/p", "localhost"), site.add("/q", page)]

    async def truthful():
        frames = await rig("frames")
        whole = len(frames) == (1 if frames[0].url == "about:blank" else 3)
        if not whole or any(frame.loading or not frame.url for frame in frames):
            return False
        return all([await rig.evaluate("location.href", f.id) == f.url for f in frames])

    for step in range(steps):
        url = chance.choice([*urls, None, None]) if step % 10 else urls[1]
        try:
            await rig("navigate", url=url, action=None if url else "back")
        except XuexiError as error:
            assert "first page" in error.message
        assert not await rig("camera")
        if step % 3 == 0:
            await until(truthful)
