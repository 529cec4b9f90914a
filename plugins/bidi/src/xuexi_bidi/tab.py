"""The bound tab: its frames, and what happens in them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Event, Frame
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi import scripts
from xuexi_bidi.requests import Requests
from xuexi_bidi.sandbox import Sandboxes
from xuexi_bidi.tabs import Tabs, walk
from xuexi_bidi.wire import Json, Wire


class BoundTab:
    def __init__(self, wire: Wire, tabs: Tabs, id: str, emit: Callable[[Event], None]) -> None:
        self.wire = wire
        self.tabs = tabs
        self.id = id
        self.sandboxes = Sandboxes(wire, wire.session)
        self.watchers = [emit]
        self._requests = Requests(self._emit)
        self._asked: dict[str, str] = {}
        """The navigation that each frame is waiting on."""
        self._arriving: dict[str, asyncio.Task[None]] = {}
        """For each frame whose new document has not loaded, the wait for that."""
        self._suggested = ""
        self._subscription = ""
        handlers = {
            "browsingContext.navigationStarted": self._started,
            "browsingContext.navigationCommitted": self._committed,
            "browsingContext.navigationFailed": self._failed,
            "browsingContext.navigationAborted": self._failed,
            "browsingContext.downloadWillBegin": self._failed,
            "browsingContext.fragmentNavigated": self._moved,
            "browsingContext.historyUpdated": self._moved,
            "browsingContext.contextDestroyed": self._destroyed,
            "browsingContext.userPromptOpened": self._dialog_opened,
            "browsingContext.userPromptClosed": lambda _: self._emit(Event("dialog_closed")),
            "input.fileDialogOpened": lambda _: self._emit(Event("file_chooser")),
            "script.message": self._signalled,
            **self._requests.handlers,
        }
        self._handlers = {name: self._if_ours(handler) for name, handler in handlers.items()}
        wire.listen(self._handlers)

    async def watch(self) -> None:
        if dialog := self.tabs.dialogs.get(self.id):
            self._emit(dialog)
        events = ["input.fileDialogOpened", *self._requests.handlers]
        reply = await self.send("session.subscribe", events=events, contexts=[self.id])
        self._subscription = reply["subscription"]

    def end(self, fault: Callable[[], XuexiError]) -> None:
        """Stop listening, and fail every call, pending or to come."""
        if not self.sandboxes.ended:
            self.wire.ignore(self._handlers)
            self.sandboxes.end(fault)
            for wait in self._arriving.values():
                wait.cancel()

    async def unwatch(self) -> None:
        with suppress(XuexiError):
            await self.wire.send("session.unsubscribe", subscriptions=[self._subscription])

    async def send(self, method: str, /, **params: Any) -> Json:
        """Send a command about the tab as a whole."""
        self.sandboxes.check()
        try:
            return await self.wire.send(method, **params)
        except faults.RefusedError as error:
            if self.sandboxes.ended or error.reason.startswith("no such frame"):
                raise faults.tab_closed() from error
            raise

    async def frames(self) -> list[Frame]:
        (tree,) = (await self.send("browsingContext.getTree", root=self.id))["contexts"]
        self.tabs.learn(tree)
        return [
            Frame(info["context"], parent, info["url"], True, info["context"] in self._asked)
            for info, parent in walk(tree)
        ]

    async def answer_dialog(self, accept: bool, text: str | None) -> None:
        answer = self._suggested if text is None else text
        await self.send(
            "browsingContext.handleUserPrompt", context=self.id, accept=accept, userText=answer
        )

    def _emit(self, event: Event) -> None:
        for watcher in tuple(self.watchers):
            watcher(event)

    def _if_ours(self, handler: Callable[[Json], None]) -> Callable[[Json], None]:
        def filtered(info: Json) -> None:
            if self.tabs.tab_of.get(info.get("source", info)["context"]) == self.id:
                handler(info)

        return filtered

    def _started(self, info: Json) -> None:
        frame = info["context"]
        self._asked[frame] = info["navigation"]
        self._emit(Event("navigating", frame, url=info["url"]))

    def _committed(self, info: Json) -> None:
        frame = info["context"]
        self._drop_document(frame)
        self._emit(Event("navigated", frame, url=info["url"]))
        self._arriving[frame] = asyncio.create_task(self._report_load(frame))

    async def _report_load(self, frame: str) -> None:
        """Firefox reports no load for an error page, a stopped one, or one restored by going back,
        so the document itself is asked."""
        with suppress(XuexiError):
            await self.sandboxes.call(frame, scripts.source("await-load"))
        del self._arriving[frame]
        if frame not in self._asked:
            self._emit(Event("loaded", frame))

    def _failed(self, info: Json) -> None:
        frame = info["context"]
        if self._asked.get(frame) == info["navigation"]:
            del self._asked[frame]
            if frame not in self._arriving:
                self._emit(Event("loaded", frame))

    def _moved(self, info: Json) -> None:
        self._emit(Event("url_changed", info["context"], url=info["url"]))

    def _destroyed(self, info: Json) -> None:
        for gone, _ in walk(info):
            frame = gone["context"]
            if self._drop_document(frame):
                self._emit(Event("loaded", frame))
            self.tabs.tab_of.pop(frame, None)

    def _drop_document(self, frame: str) -> bool:
        """Forget a frame's document. True if the frame was on its way to one."""
        self.sandboxes.forget(frame)
        self._requests.abandon(None if frame == self.id else frame)
        if wait := self._arriving.pop(frame, None):
            wait.cancel()
        return bool(self._asked.pop(frame, None) or wait)

    def _dialog_opened(self, info: Json) -> None:
        self._suggested = info.get("defaultValue", "")
        self._emit(self.tabs.dialogs[self.id])

    def _signalled(self, info: Json) -> None:
        if info["channel"] == self.sandboxes.name:
            text = str(scripts.plain(info["data"]))
            self._emit(Event("signal", info["source"]["context"], text=text))
