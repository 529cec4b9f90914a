"""The bound tab: its frames, and what happens in them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Event, Frame
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi import scripts
from xuexi_bidi.loads import Loads
from xuexi_bidi.requests import Requests
from xuexi_bidi.sandbox import Sandboxes
from xuexi_bidi.tabs import Tabs, walk
from xuexi_bidi.wire import Handlers, Json, Wire


class BoundTab:
    def __init__(self, wire: Wire, tabs: Tabs, id: str, emit: Callable[[Event], None]) -> None:
        self.wire = wire
        self.tabs = tabs
        self.id = id
        self.sandboxes = Sandboxes(wire, wire.session)
        self.watchers = [emit]
        self._requests = Requests(self._emit)
        self.loads = Loads(self.sandboxes, self._emit, self._document_gone)
        self._suggested = ""
        self._subscription = ""
        handlers: Handlers = {
            "browsingContext.contextDestroyed": self._destroyed,
            "browsingContext.userPromptOpened": self._dialog_opened,
            "browsingContext.userPromptClosed": lambda _: self._emit(Event("dialog_closed")),
            "input.fileDialogOpened": lambda _: self._emit(Event("file_chooser")),
            "script.message": self._signalled,
        }
        self._handlers = [
            {name: self._if_ours(handler) for name, handler in group.items()}
            for group in (self.loads.handlers, self._requests.handlers, handlers)
        ]
        for group in self._handlers:
            wire.listen(group)

    async def watch(self) -> None:
        if dialog := self.tabs.dialogs.get(self.id):
            self._emit(dialog)
        events = ["input.fileDialogOpened", *self._requests.handlers]
        reply = await self.send("session.subscribe", events=events, contexts=[self.id])
        self._subscription = reply["subscription"]

    def end(self, fault: Callable[[], XuexiError]) -> None:
        """Stop listening, and fail every call, pending or to come."""
        if not self.sandboxes.ended:
            for group in self._handlers:
                self.wire.ignore(group)
            self.sandboxes.end(fault)
            self.loads.stop()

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
            Frame(info["context"], parent, info["url"], True, self.loads.awaited(info["context"]))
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

    def _destroyed(self, info: Json) -> None:
        for gone, _ in walk(info):
            self.loads.removed(gone["context"])
            self.tabs.tab_of.pop(gone["context"], None)

    def _document_gone(self, frame: str) -> None:
        self.sandboxes.forget(frame)
        self._requests.abandon(None if frame == self.id else frame)

    def _dialog_opened(self, info: Json) -> None:
        self._suggested = info.get("defaultValue", "")
        self._emit(self.tabs.dialogs[self.id])

    def _signalled(self, info: Json) -> None:
        if info["channel"] == self.sandboxes.name:
            text = str(scripts.plain(info["data"]))
            self._emit(Event("signal", info["source"]["context"], text=text))
