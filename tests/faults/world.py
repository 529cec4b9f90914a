"""A whole session whose browser, socket, disk and plugins the test can break."""

import asyncio
import errno
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from unittest import mock
from urllib.parse import urlsplit

import psutil
from pytest_xuexi import until
from xuexi_hookspecs import hookimpl

from tests.gate.kit import TWO, Bench, Lead
from tests.page.test_media import silence
from xuexi_core import open_session, store

TIMEOUT_S = 5
LONG_TEXT = "".join(f"<p>Paragraph {n} of a long lesson.</p>" for n in range(400))
WELL = "<button onclick=\"fetch('/well', {method: 'POST'}); this.after('Rung')\">Ring</button>"
TROUBLE = """<a href=/slow>Slow</a>
<button onclick="navigator.sendBeacon('/begun'); for (;;);">Spin</button>
<script>addEventListener('scroll', () => navigator.sendBeacon('/begun'), {once: true})</script>"""
PLAYER = """<video controls src=/sound onplaying="navigator.sendBeacon('/begun')"></video>"""


def using(profile):
    """The processes that were started on a profile in this folder."""
    found = psutil.process_iter(["cmdline"])
    return [each for each in found if str(profile) in " ".join(each.info["cmdline"] or ())]


class Relay:
    """Forwards a steady local port to the test's browser, whichever port that has now."""

    def __init__(self, chromium):
        self._chromium, self._writers = chromium, set()

    async def serve(self, reader, writer):
        with closing(writer), suppress(OSError):
            port = urlsplit(self._chromium.endpoint).port
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader, writer):
        self._writers.add(writer)
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                writer.write(data)
        self._writers.discard(writer)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()


class Brittle:
    XUEXI_API = 1
    broken = False

    @hookimpl
    def xuexi_before_action(self):
        if self.broken:
            raise RuntimeError("brittle")


class World:
    """Each fault is a method that gives the interrupted call's reply. ``took`` is then the time
    from the fault to that reply."""

    def __init__(self, chromium, site):
        self.chromium, self.site, self.took = chromium, site, 0.0
        self.bench, self._brittle, self.relay = Bench(), Brittle(), Relay(chromium)
        self._line = AsyncExitStack()
        site.add("/slow", "Late", delay=30)
        site.add("/well.html", WELL)
        site.add("/trouble", TROUBLE + PLAYER + LONG_TEXT)
        site.add("/sound", silence(60), "audio/wav")
        inner = site.url("/trouble", "localhost")
        site.add("/framed", f"<iframe src={inner} width=700 height=400></iframe>")

    @asynccontextmanager
    async def opened(self, *overrides):
        server = await asyncio.start_server(self.relay.serve, "127.0.0.1", 0)
        settings = [
            f"cdp.endpoint=http://127.0.0.1:{server.sockets[0].getsockname()[1]}",
            f"cdp.timeout_s={TIMEOUT_S}",
            "rules.allowed_hosts=[127.0.0.1]",
            TWO,
            *overrides,
        ]
        plugins = {"bench": self.bench, "brittle": self._brittle}
        with closing(server):
            async with self._line:
                await self.new_tab()
                async with open_session("course", overrides=settings, plugins=plugins) as session:
                    self.lead = Lead(session)
                    yield self
            self.relay.cut()

    async def works(self):
        """The very next call succeeds, and a press after it reaches the server."""
        await self.lead.do("hand_goto", url=self.site.url("/well.html"))
        self.site.posts.clear()
        await self.lead.do("hand_click", text="Ring")
        await until(lambda: ("/well", "") in self.site.posts)

    async def killed_browser(self, during):
        call = await self._begin(during)
        self.chromium.process.kill()
        reply = await self._ended(call)
        await self.new_tab()
        return reply

    async def closed_tab(self, during, path="/trouble"):
        call = await self._begin(during, path)
        await self.tab.browser.send("Target.createTarget", url="about:blank")
        await self.tab.browser.send("Target.closeTarget", targetId=self.tab.id)
        reply = await self._ended(call)
        tabs = await self.tab.browser.send("Target.getTargets", filter=[{"type": "page"}])
        (left,) = {each["targetId"] for each in tabs["targetInfos"]} - {self.tab.id}
        self.tab = await self.tab.other(left)
        return reply

    async def closed_tab_with_frame(self, during):
        return await self.closed_tab(during, "/framed")

    async def crashed_tab(self, during):
        call = await self._begin(during)
        crash = asyncio.create_task(self.tab.send("Page.crash"))
        reply = await self._ended(call)
        crash.cancel()
        await asyncio.gather(crash, return_exceptions=True)
        self.tab = await self.tab.other(self.tab.id)
        return reply

    async def killed_renderer(self, during):
        """A crash that can come in mid-navigation, which the protocol's own cannot."""
        call = await self._begin(during)
        for child in psutil.Process(self.chromium.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "--type=renderer" in " ".join(child.cmdline()):
                    child.kill()
        return await self._ended(call)

    async def dropped_socket(self, during):
        call = await self._begin(during)
        self.relay.cut()
        return await self._ended(call)

    async def cancelled_call(self, during):
        call = await self._begin(during)
        call.cancel()
        with suppress(asyncio.CancelledError):
            return await self._ended(call)

    async def detached_frame(self, during):
        call = await self._begin(during, "/framed")
        await self.tab.evaluate("document.querySelector('iframe').remove()")
        return await self._ended(call)

    async def navigation(self, during):
        call = await self._begin(during)
        await self.tab.evaluate("location = '/well.html'")
        return await self._ended(call)

    async def endless_script(self, during):
        await self._show("/trouble")
        return await self._ended(self.lead.call("hand_click", text="Spin"))

    async def raising_plugin(self, during):
        await self._show("/trouble")
        with mock.patch.object(self._brittle, "broken", True):
            return await self._ended(self.lead.call("hand_click", text="Spin"))

    async def full_disk(self, during):
        full = OSError(errno.ENOSPC, "No space left on device")
        with mock.patch.object(store, "_put", side_effect=full):
            return await self._ended(self.lead.call("hand_note", tag="general", text="Lost"))

    async def new_tab(self):
        await self._line.aclose()
        self.tab = await self._line.enter_async_context(self.chromium.fresh_tab(self.site))

    async def _show(self, path):
        await self.lead.do("hand_goto", url=self.site.url(path))
        self.site.posts.clear()
        self.site.gets.clear()

    async def _begin(self, during, path="/trouble"):
        """Start a call that would take long, and wait until the server knows that it has begun."""
        await self._show(path)
        arguments = {"hand_click": {"text": "Slow"}, "hand_goto": {"url": self.site.url("/slow")}}
        call = asyncio.create_task(self.lead.call(during, **arguments.get(during, {})))
        await until(lambda: call.done() or self.site.posts or "/slow" in self.site.gets)
        assert not call.done(), call.result().text
        return call

    async def _ended(self, call):
        start = time.monotonic()
        try:
            return await asyncio.wait_for(call, 70)
        finally:
            self.took = time.monotonic() - start


STUDIES = ("hand_read", "hand_play")
WAITS = (*STUDIES, "hand_click", "hand_goto")
FAULTS = [
    *[("killed_browser", during, "BROWSER_GONE") for during in WAITS],
    *[("dropped_socket", during, "BROWSER_GONE") for during in WAITS],
    *[("closed_tab", during, "TAB_GONE") for during in (*STUDIES, "hand_goto")],
    *[("closed_tab_with_frame", during, "TAB_GONE") for during in STUDIES],
    *[("cancelled_call", during, None) for during in WAITS],
    *[("crashed_tab", during, "TAB_GONE") for during in STUDIES],
    ("detached_frame", "hand_read", "STALE"),
    ("navigation", "hand_read", "STALE"),
    ("detached_frame", "hand_play", "gone"),
    ("navigation", "hand_play", "gone"),
    ("endless_script", "hand_click", "TIMEOUT"),
    ("raising_plugin", "hand_click", "GUARD_FAILED"),
    ("full_disk", "hand_note", "DISK_FAILED"),
]
"""Each fault, the call that it interrupts, and the :func:`cause` that this must give."""


def cause(reply):
    """A reply's error code, or what stopped a playback. A cancelled call has no reply."""
    return reply and (reply.error.code if reply.error else reply.data.get("stopped_by", "nothing"))
