"""The eye and hand hooks."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xuexi_hookspecs import faults, hookimpl
from xuexi_hookspecs.driver import Capability, Chord, Driver, Event, Frame, PointerStep, Rect, Tab
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.launching import endpoint_name

from xuexi_bidi import files as transfer
from xuexi_bidi import system
from xuexi_bidi.input import Input
from xuexi_bidi.navigation import navigate
from xuexi_bidi.settings import Settings
from xuexi_bidi.tab import BoundTab
from xuexi_bidi.tabs import Tabs
from xuexi_bidi.wire import Json, Wire

if TYPE_CHECKING:
    from xuexi_hookspecs.services import Check

_ALWAYS: frozenset[Capability] = frozenset({"closed_roots", "requests", "isolated_tabs", "upload"})
_WITH_SYSTEM_ACCESS: frozenset[Capability] = _ALWAYS | {"camera"}


class FirefoxDriver:
    def __init__(self, settings: Settings, profile: Path) -> None:
        self._settings = settings
        self._profile = profile.absolute()
        self._emit: Callable[[Event], None] = lambda event: None
        self._attaching: asyncio.Task[None] | None = None
        self._link: tuple[Wire, Tabs] | None = None
        self._bound: BoundTab | None = None
        self._inputs: dict[BoundTab, Input] = {}

    @hookimpl
    def xuexi_driver(self) -> Driver:
        endpoint = self._settings.endpoint
        name = endpoint_name(endpoint) if endpoint else str(self._profile.resolve())
        return Driver(name, _WITH_SYSTEM_ACCESS if self._settings.system_access else _ALWAYS)

    @hookimpl
    async def xuexi_attach(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        if self._attaching is None or self._attaching.done():
            self._attaching = asyncio.create_task(self._attach())
            self._attaching.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.shield(self._attaching)  # A slow launch outlives the call that began it.

    @hookimpl
    async def xuexi_stop(self) -> None:
        if self._attaching:
            self._attaching.cancel()
            await asyncio.wait([self._attaching])
        if self._link:
            try:
                with suppress(XuexiError):
                    await self._tabs.close_isolated()
            finally:
                if self._bound:
                    self._bound.end(faults.browser_gone)
                await self._link[0].close()

    @hookimpl
    async def xuexi_add_checks(self, register: Callable[[Check], None]) -> None:
        from xuexi_bidi.doctor import checks

        async for check in checks(self._settings, self._profile):
            register(check)

    @hookimpl
    async def xuexi_tabs(self) -> list[Tab]:
        return await self._tabs.list(self._bound.id if self._bound else None)

    @hookimpl
    async def xuexi_frames(self) -> list[Frame]:
        return await self._tab.frames()

    @hookimpl
    async def xuexi_evaluate(self, frame: str, expression: str, gesture: bool) -> Any:
        return await self._tab.sandboxes.evaluate(frame, expression, gesture)

    @hookimpl
    async def xuexi_frame_owner(self, frame: str, receiver: str) -> None:
        parent = next((each.parent for each in await self._tab.frames() if each.id == frame), None)
        if parent is None:
            raise faults.frame_gone()
        await self._tab.sandboxes.frame_owner(parent, frame, receiver)

    @hookimpl
    async def xuexi_closed_roots(self, frame: str, hosts: str, receiver: str) -> None:
        await self._tab.sandboxes.closed_roots(frame, hosts, receiver)

    @hookimpl
    async def xuexi_capture(self, clip: Rect | None, scale: float) -> bytes:
        return await transfer.capture(self._tab, clip, scale)

    @hookimpl
    async def xuexi_fetch(self, frame: str, url: str, limit: int) -> bytes:
        return await transfer.fetch(self._tab, frame, url, limit)

    @hookimpl
    async def xuexi_camera(self) -> bool:
        return await system.run(self._tab.wire, "system-camera", self._tab.id) is not False

    @hookimpl
    async def xuexi_pointer(self, frame: str, steps: Sequence[PointerStep]) -> None:
        await self._input.pointer(frame, steps)

    @hookimpl
    async def xuexi_keys(self, frame: str, chords: Sequence[Chord]) -> None:
        await self._input.keys(frame, chords)

    @hookimpl
    async def xuexi_insert_text(self, frame: str, text: str) -> None:
        await self._input.insert_text(frame, text)

    @hookimpl
    async def xuexi_upload(self, frame: str, element: str, files: Sequence[Path]) -> None:
        await transfer.upload(self._tab, frame, element, files)

    @hookimpl
    async def xuexi_navigate(self, url: str | None, action: str | None) -> None:
        await navigate(self._tab, url, action)

    @hookimpl
    async def xuexi_switch_tab(self, tab: str) -> None:
        await self._tabs.show(tab)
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
    def _tabs(self) -> Tabs:
        return self._linked[1]

    @property
    def _tab(self) -> BoundTab:
        self._linked[0].check()
        if self._bound is None:
            raise faults.tab_closed()
        self._bound.sandboxes.check()
        return self._bound

    @property
    def _input(self) -> Input:
        return self._inputs[self._tab]

    async def _attach(self) -> None:
        if self._link is None or self._link[0].closed:
            await self._connect()
        await self._bind(await self._tabs.choose(self._bound.id if self._bound else None))
        if self._settings.system_access:
            await self.xuexi_camera()  # Requests are noted from the first asking on.

    async def _connect(self) -> None:
        wire = await Wire.open(self._settings, self._profile)
        tabs = Tabs(wire, self._tab_opened, self._tab_closed)
        try:
            await tabs.watch()
        except BaseException:
            await wire.close()
            raise
        wire.on_closed = self._disconnected
        self._link = wire, tabs

    async def _bind(self, tab: str) -> None:
        old = self._bound
        if old and old.id == tab and not old.sandboxes.ended:
            return
        self._bound = BoundTab(*self._linked, tab, lambda event: self._emit(event))
        self._inputs = {self._bound: Input(self._bound, system_access=self._settings.system_access)}
        if old:
            old.end(faults.frame_gone)
            await old.unwatch()
        await self._bound.watch()

    def _tab_opened(self, info: Json) -> None:
        if self._bound and self._tabs.tab_of.get(info["originalOpener"]) == self._bound.id:
            self._emit(Event("tab_opened", id=info["context"], url=info["url"]))

    def _tab_closed(self, tab: str) -> None:
        if self._bound and self._bound.id == tab:
            self._bound.end(faults.tab_closed)
        self._emit(Event("tab_closed", id=tab))

    def _disconnected(self) -> None:
        if self._bound:
            self._bound.end(faults.browser_gone)
        self._emit(Event("disconnected", text=faults.browser_gone().message))
