"""The browser's tabs, and which of them the person is looking at."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Event, Tab
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi.scripts import plain, remote
from xuexi_bidi.wire import Json, Wire, encodable

_PROBE_S = 1.0
_ATTENTION = "document.hasFocus() * 2 + (document.visibilityState === 'visible')"
_LOCAL_PAGES = "/xuexi-local/"


def walk(context: Json, parent: str | None = None) -> Iterator[tuple[Json, str | None]]:
    """A tree of contexts, each with its parent's id, parents first."""
    yield context, parent
    for child in context["children"] or ():
        yield from walk(child, context["context"])


class Tabs:
    def __init__(
        self, wire: Wire, opened: Callable[[Json], None], closed: Callable[[str], None]
    ) -> None:
        self.tab_of: dict[str, str] = {}
        """The tab of each frame, top frames included."""
        self.dialogs: dict[str, Event] = {}
        self._wire = wire
        self._opened = opened
        self._closed = closed
        self._titles: dict[str, str] = {}
        """For each tab, oldest first, the title that it last gave."""
        self._containers: dict[str, str] = {}

    async def watch(self) -> None:
        for tab in await self._tree():  # Firefox does not tell a tab's age, only its place.
            self._titles[tab["context"]] = ""
            self.learn(tab)
        self._wire.listen(
            {
                "browsingContext.contextCreated": self._created,
                "browsingContext.contextDestroyed": self._destroyed,
                "browsingContext.userPromptOpened": self._dialog_opened,
                "browsingContext.userPromptClosed": self._dialog_closed,
            }
        )
        await self._wire.send("session.subscribe", events=["browsingContext", "script.message"])

    def learn(self, tab: Json) -> None:
        """Note the frames in a tab's tree: those of a page restored by going back come unsaid."""
        self.tab_of.update((frame["context"], tab["context"]) for frame, _ in walk(tab))

    async def list(self, bound: str | None) -> list[Tab]:
        urls = await self._urls()
        titles = await asyncio.gather(*(self._ask(tab, "document.title") for tab in urls))
        for tab, title in zip(urls, titles, strict=True):
            if title is not None and tab in self._titles:
                self._titles[tab] = title
        return [Tab(tab, url, self._titles.get(tab, ""), tab == bound) for tab, url in urls.items()]

    async def choose(self, preferred: str | None) -> str:
        """The tab to bind: the preferred one, else the one in front, else a new one."""
        urls = await self._urls()
        if preferred and preferred in urls:
            return preferred
        tabs = [tab for tab in reversed(urls) if _LOCAL_PAGES not in urls[tab]]
        if len(tabs) < 2:
            return tabs[0] if tabs else await self.open(isolated=False)
        scores = await asyncio.gather(*(self._ask(tab, _ATTENTION) for tab in tabs))
        attention = dict(zip(tabs, scores, strict=True))
        return max(tabs, key=lambda tab: (attention[tab] or 0, urls[tab].startswith("http")))

    async def open(self, *, isolated: bool) -> str:
        where = await self._wire.send("browser.createUserContext") if isolated else {}
        made = await self._wire.send("browsingContext.create", type="tab", background=True, **where)
        tab: str = made["context"]
        if isolated:
            self._containers[tab] = where["userContext"]
        return tab

    async def show(self, tab: str) -> None:
        try:
            await self._wire.send("browsingContext.activate", context=tab)
        except faults.RefusedError:
            if tab not in await self._urls():
                raise faults.tab_closed() from None

    async def close(self, tab: str) -> None:
        if list(self._titles) == [tab]:  # Firefox will not close its last tab.
            await self.open(isolated=False)
        with suppress(faults.RefusedError):  # It has closed.
            await self._wire.send("browsingContext.close", context=tab)
        self._destroyed({"context": tab, "children": None})
        if container := self._containers.pop(tab, None):
            await self._wire.send("browser.removeUserContext", userContext=container)

    async def close_isolated(self) -> None:
        """Firefox would keep their containers in the profile for good."""
        for tab in tuple(self._containers):
            await self.close(tab)

    async def _tree(self) -> Any:
        return (await self._wire.send("browsingContext.getTree"))["contexts"]

    async def _urls(self) -> dict[str, str]:
        urls = {tab["context"]: tab["url"] for tab in await self._tree()}
        return {tab: urls[tab] for tab in self._titles if tab in urls}

    async def _ask(self, tab: str, expression: str) -> Any:
        """None from a tab that is frozen, or one of Firefox's own pages."""
        target = {"context": tab, "sandbox": "xuexi-tabs"}
        params = {"expression": expression, "target": target, "awaitPromise": False}
        with suppress(XuexiError):
            return plain(remote(await self._wire.send_within(_PROBE_S, "script.evaluate", params)))
        return None

    def _created(self, info: Json) -> None:
        context = info["context"]
        if info["parent"]:
            self.tab_of[context] = self.tab_of.get(info["parent"], "")
        elif context not in self._titles:
            self.tab_of[context], self._titles[context] = context, ""
            self._opened(info)

    def _destroyed(self, info: Json) -> None:
        context = info["context"]
        if self._titles.pop(context, None) is not None:
            self.dialogs.pop(context, None)
            self.tab_of = {frame: tab for frame, tab in self.tab_of.items() if tab != context}
            self._closed(context)

    def _dialog_opened(self, info: Json) -> None:
        dialog = Event("dialog", id=info["type"], text=encodable(info["message"]))
        self.dialogs[self.tab_of.get(info["context"], "")] = dialog

    def _dialog_closed(self, info: Json) -> None:
        self.dialogs.pop(self.tab_of.get(info["context"], ""), None)
