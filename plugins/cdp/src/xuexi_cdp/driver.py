"""The eye and hand hooks."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from xuexi_hookspecs import faults, hookimpl
from xuexi_hookspecs.driver import Capability, Chord, Driver, Event, Frame, PointerStep, Rect, Tab
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.launching import endpoint_name

from xuexi_cdp.capture import capture
from xuexi_cdp.files import fetch, upload
from xuexi_cdp.input import Input
from xuexi_cdp.navigation import navigate
from xuexi_cdp.session import Json
from xuexi_cdp.settings import Settings
from xuexi_cdp.tab import BoundTab, blank_if_crashed
from xuexi_cdp.tabs import Tabs

if TYPE_CHECKING:
    from xuexi_hookspecs.services import Check

    from xuexi_cdp.connect import Connector
    from xuexi_cdp.wire import Wire

_BIND_WAIT_S = 2.0
"""A tab that does not answer is bound all the same, so that the others can be reached."""


class ChromeDriver:
    def __init__(self, settings: Settings, profile: Path) -> None:
        self._settings = settings
        self._profile = profile.absolute()
        self._world = f"xuexi-{secrets.token_hex(8)}"
        self._emit: Callable[[Event], None] = lambda event: None
        self._connector: Connector | None = None
        self._connecting: asyncio.Task[None] | None = None
        self._link: tuple[Wire, Tabs] | None = None
        self._order: dict[str, None] = {}
        self._bound: tuple[BoundTab, Input] | None = None

    @hookimpl
    def xuexi_driver(self) -> Driver:
        name = "everyday" if self._settings.everyday else str(self._profile.resolve())
        if self._settings.endpoint:
            name = endpoint_name(self._settings.endpoint)
        return Driver(name, frozenset(get_args(Capability)))

    @hookimpl
    async def xuexi_attach(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        if self._connecting is None and (self._link is None or self._link[0].closed):
            self._connecting = asyncio.create_task(self._connect())
            self._connecting.add_done_callback(self._connected)
        if self._connecting:
            # The attempt outlives a cancelled call, so the person is asked for consent only once.
            await asyncio.shield(self._connecting)
        if self._bound is None or self._tab.session.ended:
            await self._bind(await self._tabs.choose(self._bound[0].id if self._bound else None))

    @hookimpl
    async def xuexi_stop(self) -> None:
        if self._connecting:
            self._connecting.cancel()
            await asyncio.wait([self._connecting])
        try:
            if self._link:
                await self._link[0].close()
        finally:
            if self._connector:
                await self._connector.release()

    @hookimpl
    async def xuexi_add_checks(self, register: Callable[[Check], None]) -> None:
        from xuexi_cdp.doctor import checks

        async for check in checks(self._settings, self._profile):
            register(check)

    @hookimpl
    async def xuexi_tabs(self) -> list[Tab]:
        bound = self._bound[0].id if self._bound else None
        return [
            Tab(info["targetId"], info["url"], info["title"], info["targetId"] == bound)
            for info in await self._tabs.list()
        ]

    @hookimpl
    async def xuexi_frames(self) -> list[Frame]:
        return (await self._ready()).frames.list()

    @hookimpl
    async def xuexi_evaluate(self, frame: str, expression: str, gesture: bool) -> Any:
        return await self._tab.sandboxes.evaluate(frame, expression, gesture)

    @hookimpl
    async def xuexi_frame_owner(self, frame: str, receiver: str) -> None:
        await self._tab.sandboxes.frame_owner(frame, receiver)

    @hookimpl
    async def xuexi_listeners(self, frame: str, receiver: str) -> None:
        await self._tab.sandboxes.listeners(frame, receiver)

    @hookimpl
    async def xuexi_closed_roots(self, frame: str, hosts: str, receiver: str) -> None:
        await self._tab.sandboxes.closed_roots(frame, hosts, receiver)

    @hookimpl
    async def xuexi_capture(self, clip: Rect | None, scale: float) -> bytes:
        return await capture(self._tab, clip, scale)

    @hookimpl
    async def xuexi_fetch(self, frame: str, url: str, limit: int) -> bytes:
        return await fetch(self._tab, frame, url, limit)

    @hookimpl
    async def xuexi_camera(self) -> bool:
        return await (await self._ready()).camera.in_use()

    @hookimpl
    async def xuexi_pointer(self, frame: str, steps: Sequence[PointerStep]) -> None:
        await self._binding[1].pointer(frame, steps)

    @hookimpl
    async def xuexi_keys(self, frame: str, chords: Sequence[Chord]) -> None:
        await self._binding[1].keys(frame, chords)

    @hookimpl
    async def xuexi_insert_text(self, frame: str, text: str) -> None:
        await self._binding[1].insert_text(frame, text)

    @hookimpl
    async def xuexi_upload(self, frame: str, element: str, files: Sequence[Path]) -> None:
        await upload(self._tab, frame, element, files)

    @hookimpl
    async def xuexi_navigate(self, url: str | None, action: str | None) -> None:
        await navigate(self._tab, url, action)

    @hookimpl
    async def xuexi_switch_tab(self, tab: str) -> None:
        try:
            await self._linked[0].browser.send("Target.activateTarget", targetId=tab)
        except faults.RefusedError:
            raise faults.tab_closed() from None
        if self._bound is None or self._tab.id != tab or self._tab.session.ended:
            await self._bind(tab)

    @hookimpl
    async def xuexi_open_tab(self, isolated: bool) -> str:
        return await self._tabs.open(isolated=isolated)

    @hookimpl
    async def xuexi_close_tab(self, tab: str) -> None:
        await self._tabs.close(tab)

    @hookimpl
    async def xuexi_answer_dialog(self, accept: bool, text: str | None) -> None:
        await self._tab.answer_dialog(accept, text)

    @property
    def _linked(self) -> tuple[Wire, Tabs]:
        if self._link is None:
            raise faults.browser_gone("No browser is attached.")
        return self._link

    @property
    def _binding(self) -> tuple[BoundTab, Input]:
        self._linked[0].browser.check()
        if self._bound is None:
            raise faults.tab_closed()
        return self._bound

    @property
    def _tabs(self) -> Tabs:
        return self._linked[1]

    @property
    def _tab(self) -> BoundTab:
        return self._binding[0]

    async def _ready(self) -> BoundTab:
        await self._tab.ready()
        return self._tab

    async def _connect(self) -> None:
        from xuexi_cdp.connect import Connector

        self._connector = self._connector or Connector(self._settings, self._profile)
        wire = await self._connector.connect()
        tabs = Tabs(wire.browser, self._order, self._tab_opened, self._tab_closed)
        try:
            await tabs.watch()
        except BaseException:
            await wire.close()
            raise
        wire.on_closed.append(self._disconnected)
        self._link = wire, tabs

    def _connected(self, attempt: asyncio.Task[None]) -> None:
        self._connecting = None
        if not attempt.cancelled():
            attempt.exception()  # Its caller may have given up.

    async def _bind(self, target: str) -> None:
        browser = self._linked[0].browser
        session = await browser.attach(target)
        await blank_if_crashed(session)
        if self._bound:
            self._bound[0].unbind(faults.frame_gone)
        tab = BoundTab(session, self._world, lambda event: self._emit(event))
        session.on({"detached": lambda *_: self._tabs.forget(target)})
        self._bound = tab, Input(tab)
        with suppress(XuexiError):
            await tab.ready(_BIND_WAIT_S)

    def _tab_opened(self, info: Json) -> None:
        if self._bound and info.get("openerId") == self._tab.id:
            url = info["url"] or self._tab.popup_url
            self._emit(Event("tab_opened", id=info["targetId"], url=url))

    def _tab_closed(self, tab: str) -> None:
        if self._bound and self._bound[0].id == tab:  # The browser may say so a moment later.
            self._bound[0].unbind(faults.tab_closed)
        self._emit(Event("tab_closed", id=tab))

    def _disconnected(self) -> None:
        self._emit(Event("disconnected", text=faults.browser_gone().message))
