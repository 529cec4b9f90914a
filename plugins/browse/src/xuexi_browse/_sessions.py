"""Named sessions. Each works only in the tabs that it opened, whichever process it runs in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from attrs import frozen
from xuexi_hookspecs.driver import Tab
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Result, arg

DEFAULT = "default"
"""The session that works in the person's own tabs: those that no named session has."""
_FILE = "browse-sessions.json"
_VERSION = 1
_REMEMBERED = 500


@frozen
class InSession:
    session: str | None = arg("By default the one last used", None, low=1, high=60)


@frozen
class Manage:
    action: Literal["open", "back", "reload", "tabs", "switch", "close"] = arg()
    name: str | None = arg("A new name gets a tab of its own", None, low=1, high=60)
    url: str | None = arg("For open", None, low=1, high=8000)
    tab: int | None = arg("For switch, as tabs lists it", None, low=0)
    isolated: bool = arg("Open a new session without the person's cookies", False)

    def __attrs_post_init__(self) -> None:
        if (self.action == "open") != (self.url is not None):
            raise ValueError("open takes a url, and no other action does")


class Sessions:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._page = host.page
        self.current = DEFAULT
        self._last: dict[str, str] = {}
        """The tab in which each session last worked."""

    async def enter(self, name: str | None) -> None:
        """Bind a tab of the session."""
        name = name or self.current
        tabs = await self._own(name)
        if not tabs:
            message = f'The session "{name}" has no tab.'
            hint = "Open one: browser_session with action open, a name and a url."
            raise XuexiError("USAGE", "NO_SESSION", message, hint)
        last = next((tab for tab in tabs if tab.id == self._last.get(name)), tabs[-1])
        await self._bind(name, next((tab for tab in tabs if tab.bound), last))

    async def open(self, args: Manage) -> None:
        name = args.name or self.current
        if args.isolated and (name == DEFAULT or await self._own(name)):
            message = "Only a new session can be isolated."
            raise XuexiError("USAGE", "NOT_ALLOWED", message, "Give it a new name.")
        if await self._own(name):
            await self.enter(name)
            await self._host.use("hand_goto", {"url": args.url})
            return
        before = await self.tab_ids()
        try:
            await self._page.open_tab(args.url or "", isolated=args.isolated)
        finally:  # an address that fails to load leaves its tab
            if await self.adopt(before, name):
                self.current = name

    async def switch(self, name: str | None, index: int | None) -> None:
        if index is None:
            return await self.enter(name)
        tabs = await self._own(name or self.current)
        if index >= len(tabs):
            message = f"This session has no tab {index}."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "List them with action tabs.")
        return await self._bind(name or self.current, tabs[index])

    async def close(self, name: str | None) -> Result:
        name = name or self.current
        tabs = await self._own(name)
        if name == DEFAULT or not tabs:
            message = f'"{name}" is not an open named session; the person\'s tabs stay open.'
            raise XuexiError("USAGE", "NO_SESSION", message, "List them with action tabs.")
        left = 0
        for tab in tabs:
            try:
                await self._page.close_tab(tab.id)
            except XuexiError as error:
                if error.code != "NOT_ALLOWED":
                    raise
                left += 1
        self._record((tab.id for tab in tabs), None)
        self.current = DEFAULT if self.current == name else self.current
        kept = f" {left} of its tabs, not opened by this process, are left to the person."
        return Result(f'Closed "{name}".{kept if left else ""}', {"closed": len(tabs) - left})

    async def listing(self, name: str | None) -> Result:
        name = name or self.current
        tabs = await self._own(name)
        names = sorted({self._name_of(tab) or DEFAULT for tab in await self._page.tabs()})
        lines = [f"{n}{'*' * t.bound} {t.title[:80]} {t.url[:200]}" for n, t in enumerate(tabs)]
        head = f'Sessions: {", ".join(names)}. Tabs of "{name}" (* in use):'
        listed = [{"index": n, "url": t.url, "title": t.title} for n, t in enumerate(tabs)]
        data = {"session": name, "sessions": names, "tabs": listed}
        return Result(head + "\n" + untrusted("\n".join(lines)), data)

    async def tab_ids(self) -> set[str]:
        return {tab.id for tab in await self._page.tabs()}

    async def adopt(self, before: set[str], name: str | None = None) -> bool:
        """Give the session the tabs that have opened since. Tells whether there were any."""
        name = name or self.current
        new = await self.tab_ids() - before
        if new and name != DEFAULT:
            self._record(new, name)
        return bool(new)

    async def _bind(self, name: str, tab: Tab) -> None:
        if not tab.bound:
            await self._page.switch_tab(tab.id)
        self.current, self._last[name] = name, tab.id

    async def _own(self, name: str) -> list[Tab]:
        return [tab for tab in await self._page.tabs() if self._name_of(tab) == name]

    def _name_of(self, tab: Tab) -> str | None:
        """The session that has a tab; None if that is another workspace's."""
        workspace, name = self._owners().get(tab.id, (str(self._host.workspace), DEFAULT))
        return name if workspace == str(self._host.workspace) else None

    def _owners(self) -> dict[str, list[str]]:
        return dict((self._host.home.load(_FILE, _VERSION) or {}).get("tabs", {}))

    def _record(self, tabs: Iterable[str], name: str | None) -> None:
        with self._host.home.lock(_FILE):
            owners = self._owners()
            for tab in tabs:
                owners.pop(tab, None)
                if name:
                    owners[tab] = [str(self._host.workspace), name]
            latest = dict(list(owners.items())[-_REMEMBERED:])
            self._host.home.save(_FILE, _VERSION, {"tabs": latest}, durable=False)
