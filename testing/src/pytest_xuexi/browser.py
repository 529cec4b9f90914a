"""A Chromium for tests, and the test's own line to one of its tabs."""

from __future__ import annotations

import itertools
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from xuexi_cdp.launch import Process
from xuexi_cdp.locate import find_browser
from xuexi_cdp.session import Session
from xuexi_cdp.wire import Wire
from xuexi_hookspecs.faults import RefusedError

from pytest_xuexi.site import Site
from pytest_xuexi.waiting import until

_TIMEOUT_S = 60
_LOADED = "document.readyState === 'complete' || new Promise(r => addEventListener('load', r))"
_shown = itertools.count(1)


class Chromium:
    """A browser with a pretend camera, which a page gets once it has the permission."""

    def __init__(self, profile: Path, *, headless: bool = True, flags: Sequence[str] = ()) -> None:
        self.profile = profile
        self._headless = headless
        self._flags = ("--use-fake-device-for-media-stream", "--mute-audio", *flags)
        self._start()

    @property
    def endpoint(self) -> str:
        """The value for ``cdp.endpoint``."""
        return f"http://{urlsplit(self.socket).netloc}"

    def revive(self) -> None:
        """Start again if a test has killed it."""
        if not self.process.running:
            self.process.release()
            self._start()

    def close(self) -> None:
        self.process.kill()
        self.process.release()

    @asynccontextmanager
    async def fresh_tab(self, site: Site) -> AsyncIterator[Tab]:
        """A blank tab, the browser's only one, with no cookies and no permissions."""
        self.revive()
        wire = await Wire(self.socket, _TIMEOUT_S).start_session(_TIMEOUT_S)
        try:
            browser = wire.browser
            old = await _pages(browser)
            new = await browser.send("Target.createTarget", url="about:blank")
            await browser.send_each("Target.closeTarget", ({"targetId": tab} for tab in old))
            await browser.send_all([("Storage.clearCookies", {}), ("Browser.resetPermissions", {})])

            async def alone() -> bool:
                return await _pages(browser) == [new["targetId"]]

            await until(alone)
            yield Tab(await browser.attach(new["targetId"]), site)
        finally:
            await wire.close()

    def _start(self) -> None:
        self.process = Process(
            find_browser(), self.profile, headless=self._headless, flags=self._flags
        )
        self.socket = self.process.wait_for_socket()


async def _pages(browser: Session) -> list[str]:
    reply = await browser.send("Target.getTargets", filter=[{"type": "page"}])
    return [info["targetId"] for info in reply["targetInfos"]]


class Tab:
    """Shares nothing with xuexi's connection, so a test can judge by the page's own state."""

    def __init__(self, session: Session, site: Site) -> None:
        self.id = session.target
        self.browser = session.wire.browser
        """For commands to the browser as a whole: ``await tab.browser.send(method, **params)``."""
        self._session = session
        self._site = site

    async def send(self, method: str, /, **params: Any) -> dict[str, Any]:
        """Send a DevTools Protocol command to the tab."""
        return await self._session.send(method, **params)

    async def evaluate(self, expression: str) -> Any:
        """Evaluate in the top frame's own world, await a promise, and return the value."""
        reply = await self.send(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if details := reply.get("exceptionDetails"):
            raise AssertionError(details.get("exception", {}).get("description", details["text"]))
        return reply["result"].get("value")

    async def until(self, expression: str) -> Any:
        """Wait, across navigations, for an expression to be true, and return its value."""

        async def probe() -> Any:
            with suppress(RefusedError):
                return await self.evaluate(expression)

        return await until(probe)

    async def goto(self, url: str, *, wait: bool = True) -> None:
        """Navigate, and wait for the load event unless ``wait`` is false."""
        reply = await self.send("Page.navigate", url=url)
        if error := reply.get("errorText"):
            raise AssertionError(f"Could not load {url}: {error}")
        if wait:
            await self.until(f"Promise.resolve({_LOADED}).then(() => true)")

    async def show(self, html: str, *, wait: bool = True) -> str:
        """Serve ``html`` from the ``site`` fixture, go there, and return its address."""
        url = self._site.add(f"/shown-{next(_shown)}", f"<!doctype html>{html}")
        await self.goto(url, wait=wait)
        return url

    async def other(self, target: str) -> Tab:
        """A line to another tab."""
        return Tab(await self.browser.attach(target), self._site)
