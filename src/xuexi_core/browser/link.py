"""The line to the driver: attaching, and keeping up with what the tab is doing."""

from __future__ import annotations

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from attrs import evolve
from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Capability, Event, Frame, Tab
from xuexi_hookspecs.errors import XuexiError

from xuexi_core import calls
from xuexi_core.browser.addresses import masked
from xuexi_core.dispatch import Dispatcher

_OUR_PAGE = re.compile(r"https?://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?/+xuexi-local/", re.I)
_REPORTED = {"navigated", "url_changed", "request", "tab_opened", "file_chooser"}


def is_our_page(url: str) -> bool:
    """Whether an address is one of xuexi's own pages for the person, which no tool may reach."""
    return bool(_OUR_PAGE.match(url))


def our_page_refusal() -> XuexiError:
    message = "That page is xuexi's own, for the person alone."
    return XuexiError("USAGE", "NOT_ALLOWED", message, "Work in another tab: hand_tab.")


class DialogOpen(XuexiError):
    """A JavaScript dialog blocks the page."""

    def __init__(self) -> None:
        hint = "Call eye_see, then hand_click one of the dialog's buttons."
        super().__init__("WORLD", "DIALOG_OPEN", "A dialog is blocking the page.", hint)


class Link:
    """Everything that reaches the driver passes through here."""

    def __init__(self, dispatcher: Dispatcher, on_gone: Callable[[str], None]) -> None:
        self._dispatcher = dispatcher
        self._on_gone = on_gone
        self.attached = False
        self._loss: XuexiError | None = None
        self.tab = ""
        self.top = ""
        """The id of the top frame."""
        self._closed = ""
        """The last tab that closed while it was bound."""
        self.rebound_in: object = None
        """The call during which the bound tab was found gone, and another was bound."""
        self.dialog: Event | None = None
        self.untold: deque[Event] = deque(maxlen=200)
        self.changed_frames: set[str] = set()
        self.requests: dict[str, float] = {}
        self.navigations: dict[str, float] = {}
        """When each request, and each frame's navigation, that is still in flight began."""
        self.last_event = self.last_answer = self.last_document = 0.0
        """When anything last happened, a request or a load ended, and a document arrived."""
        self.last_form = self.last_request = 0.0
        """When a form was last read, as it is just before it is sent; and a request began."""
        self._waiters: set[asyncio.Future[None]] = set()
        self._blocked: set[asyncio.Future[Any]] = set()

    @cached_property
    def capabilities(self) -> frozenset[Capability]:
        found: frozenset[Capability] = self._dispatcher.driver_now("xuexi_driver").capabilities
        return found

    def check(self) -> None:
        """End a call that has acted, if the socket has dropped or the tab has crashed since."""
        call = calls.running()
        if self._loss and call and call.touched:
            raise self._loss

    def check_open(self, tab: str) -> None:
        """End work that belongs to a tab which has closed, rather than go on in the next one."""
        if tab == self._closed:
            raise faults.tab_closed()

    async def attach(self) -> None:
        """Attach, unless that is done."""
        if self.attached:
            return
        self.check()
        before = self.tab
        self._reset()
        await self._dispatcher.driver("xuexi_attach", emit=self._receive)
        self.attached, self._loss = True, None
        tabs: list[Tab] = await self._dispatcher.driver("xuexi_tabs")
        bound = next(tab for tab in tabs if tab.bound)
        self.tab = bound.id
        if is_our_page(bound.url):
            other = next((tab.id for tab in tabs if not is_our_page(tab.url)), None)
            await self.bind(other or await self.send("xuexi_open_tab", isolated=False))
        if before and self.tab != before:
            self._on_gone(before)
            self.untold.append(Event("tab_closed", url=masked(bound.url)))
            self.rebound_in = calls.running() if bound.url.startswith("http") else None

    async def bind(self, tab: str) -> None:
        """Bind a tab and bring it forward."""
        if tab != self.tab:
            self._reset()
        await self.send("xuexi_switch_tab", tab=tab)
        self.tab = tab

    async def send(self, hook: str, /, **arguments: Any) -> Any:
        """Call a driver hook that a dialog does not block."""
        await self.attach()
        try:
            return await self._dispatcher.driver(hook, **arguments)
        except XuexiError as error:
            if error.code in {"BROWSER_GONE", "TAB_GONE"}:
                self.attached = False
            raise

    async def ask(self, hook: str, /, **arguments: Any) -> Any:
        """Call a driver hook, giving up with :class:`DialogOpen` as soon as a dialog opens."""
        await self.attach()
        if self.dialog:
            raise DialogOpen
        work = asyncio.ensure_future(self.send(hook, **arguments))
        self._blocked.add(work)
        try:
            return await work
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if work in self._blocked or (task and task.cancelling()):
                raise
            raise DialogOpen from None
        finally:
            self._blocked.discard(work)

    def was_closed(self, error: XuexiError) -> bool:
        """Whether an error comes of the bound tab's closing, rather than its crashing."""
        return error.code == "TAB_GONE" and self._closed == self.tab

    async def tabs(self) -> list[Tab]:
        tabs = (tab for tab in await self.send("xuexi_tabs") if not is_our_page(tab.url))
        return [evolve(tab, url=masked(tab.url), title=masked(tab.title)) for tab in tabs]

    async def frames(self) -> dict[str, Frame]:
        """The bound tab's frames by id, parents first."""
        frames: list[Frame] = await self.ask("xuexi_frames")
        self.top = frames[0].id
        if is_our_page(frames[0].url):
            raise our_page_refusal()
        return {frame.id: frame for frame in frames if not is_our_page(frame.url)}

    async def next_event(self, seconds: float) -> None:
        """Wait until the tab does something, or for so long."""
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.add(waiter)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(waiter, seconds)
        finally:
            self._waiters.discard(waiter)

    def _reset(self) -> None:
        self.dialog = None
        for pending in (self.changed_frames, self.requests, self.navigations, self.untold):
            pending.clear()

    def _receive(self, event: Event) -> None:
        now = time.monotonic()
        match event.kind:
            case "signal" if event.text == "sending":
                self.last_form = now
            case "signal":
                self.changed_frames.add(event.frame)
            case "navigating":
                self.navigations[event.frame] = now
            case "navigated":
                self.navigations.setdefault(event.frame, now)
                self.last_document = now
                self.changed_frames.add(event.frame)
                self._on_gone(event.frame)
                if event.frame == self.top:
                    self.requests.clear()
                    self.navigations = {event.frame: self.navigations[event.frame]}
            case "loaded":
                self.navigations.pop(event.frame, None)
                self.last_answer = now
                self.changed_frames.add(event.frame)
            case "request":
                self.requests[event.id] = self.last_request = now
            case "request_done":
                self.requests.pop(event.id, None)
                self.last_answer = now
            case "dialog":
                self.dialog = event
                while self._blocked:
                    self._blocked.pop().cancel()
            case "dialog_closed":
                self.dialog = None
            case "disconnected":
                crash = faults.tab_crashed()
                self._loss = crash if event.text == str(crash) else faults.browser_gone()
                self.attached = False
            case "tab_closed" if event.id == self.tab:
                self.attached = False
                self._closed = event.id
        if event.kind in _REPORTED and (event.kind != "request" or event.text != "GET"):
            self.untold.append(evolve(event, url=masked(event.url)))
        self.last_event = now
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)
