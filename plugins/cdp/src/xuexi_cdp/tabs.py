"""The browser's tabs, and which of them the person is looking at."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp.session import Json, Session

_PROBE_S = 1.0
_CLOSE_POLLS = 200
_ATTENTION = "document.hasFocus() * 2 + (document.visibilityState === 'visible')"
_LOCAL_PAGES = "/xuexi-local/"


def _is_tab(info: Json) -> bool:
    return (
        info["type"] == "page"
        and not info.get("subtype")
        and not info["url"].startswith("devtools://")
    )


class Tabs:
    """Asks only the browser process, so it answers whatever state a page is in."""

    def __init__(
        self,
        browser: Session,
        order: dict[str, None],
        opened: Callable[[Json], None],
        closed: Callable[[str], None],
    ) -> None:
        """``order`` holds the known tabs, oldest first, and outlives a connection."""
        self._browser = browser
        self._order = order
        self._opened = opened
        self._closed = closed
        self._contexts: dict[str, str] = {}

    async def watch(self) -> None:
        # The browser does not tell a tab's age. Its place in the strip is the nearest thing.
        pages, strip = await asyncio.gather(self._pages(), self._strip())
        place = {tab["url"]: tab["embedderData"].get("tabStripIndex", 0) for tab in strip}
        for gone in self._order.keys() - pages.keys():
            del self._order[gone]
        self._order.update(
            dict.fromkeys(sorted(pages, key=lambda p: place.get(pages[p]["url"], 0)))
        )
        self._browser.on(
            {
                "Target.targetCreated": self._created,
                "Target.targetDestroyed": lambda _, params: self.forget(params["targetId"]),
            }
        )
        await self._browser.send(
            "Target.setDiscoverTargets", discover=True, filter=[{"type": "page"}]
        )

    async def list(self) -> list[Json]:
        pages = await self._pages()
        return [pages[tab] for tab in self._order if tab in pages]

    async def choose(self, preferred: str | None) -> str:
        """The tab to bind: the preferred one, else the one in front, else a new one."""
        pages = {page["targetId"]: page["url"] for page in await self.list()}
        if preferred in pages:
            return str(preferred)
        pages = {tab: url for tab, url in pages.items() if _LOCAL_PAGES not in url}
        if len(pages) < 2:
            return next(iter(pages), None) or await self.open(isolated=False, background=False)
        front = [tab for tab in await self._front_tabs() if tab in pages] or list(pages)
        if len(front) == 1:
            return front[0]
        attention = dict(
            zip(front, await asyncio.gather(*map(self._attention, front)), strict=True)
        )
        return max(reversed(front), key=lambda t: (attention[t], pages[t].startswith("http")))

    async def open(self, *, isolated: bool, background: bool = True) -> str:
        params: Json = {"background": background}
        if isolated:
            params = await self._browser.send("Target.createBrowserContext", disposeOnDetach=True)
        reply = await self._browser.send("Target.createTarget", url="about:blank", **params)
        tab: str = reply["targetId"]
        if isolated:
            self._contexts[tab] = params["browserContextId"]
        return tab

    async def close(self, tab: str) -> None:
        with suppress(faults.RefusedError):  # It has closed.
            # A navigation that commits meanwhile makes the browser forget that it was asked.
            for attempt in range(_CLOSE_POLLS):
                if attempt % 25 == 0:
                    await self._browser.send("Target.closeTarget", targetId=tab)
                if tab not in self._order:
                    break
                await asyncio.sleep(0.01)
        self.forget(tab)

    def forget(self, tab: str) -> None:
        if context := self._contexts.pop(tab, None):
            self._browser.post("Target.disposeBrowserContext", {"browserContextId": context})
        if tab in self._order:
            del self._order[tab]
            self._closed(tab)

    def _created(self, _: Session, params: Json) -> None:
        info = params["targetInfo"]
        if _is_tab(info) and info["targetId"] not in self._order:
            self._order[info["targetId"]] = None
            self._opened(info)

    async def _pages(self) -> dict[str, Json]:
        reply = await self._browser.send("Target.getTargets", filter=[{"type": "page"}])
        return {info["targetId"]: info for info in reply["targetInfos"] if _is_tab(info)}

    async def _strip(self) -> tuple[Json, ...]:
        """Tabs as the window frame knows them; nothing before Chrome 150."""
        reply = await self._browser.send("Target.getTargets", filter=[{"type": "tab"}])
        return tuple(info for info in reply["targetInfos"] if "embedderData" in info)

    async def _front_tabs(self) -> tuple[str, ...]:
        """The selected tab of each window."""
        found: list[str] = []

        def holds(_: Session, params: Json) -> None:
            found.append(params["targetInfo"]["targetId"])

        for info in await self._strip():
            if info["embedderData"].get("tabActive"):
                with suppress(XuexiError):  # A strip entry's id is not that of its page.
                    entry = await self._browser.attach(info["targetId"])
                    entry.on({"Target.attachedToTarget": holds})
                    await entry.send(
                        "Target.setAutoAttach",
                        autoAttach=True,
                        waitForDebuggerOnStart=False,
                        flatten=True,
                    )
                    entry.detach()
        return tuple(tab for tab in self._order if tab in found)

    async def _attention(self, tab: str) -> int:
        """2 for the focus and 1 for being visible. A frozen or discarded tab has neither."""
        with suppress(XuexiError):
            session = await self._browser.attach(tab)
            try:
                asked = session.post("Runtime.evaluate", {"expression": _ATTENTION})
                return int((await session.wait(asked, _PROBE_S))["result"].get("value") or 0)
            finally:
                session.detach()
        return 0
