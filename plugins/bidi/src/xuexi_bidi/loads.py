"""Each frame's way to its next document: asked for, arrived, loaded."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from attrs import define
from xuexi_hookspecs.driver import Event
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi import scripts
from xuexi_bidi.sandbox import Sandboxes
from xuexi_bidi.wire import Handlers, Json

_RESTORE_POLL_S = 0.1


@define
class _Asked:
    navigation: str
    watch: asyncio.Task[None]
    method: str = "GET"


class Loads:
    def __init__(
        self, sandboxes: Sandboxes, emit: Callable[[Event], None], gone: Callable[[str], None]
    ) -> None:
        """``gone`` is told each frame whose document has gone."""
        self._sandboxes = sandboxes
        self._emit = emit
        self._gone = gone
        self._asked: dict[str, _Asked] = {}
        self._arriving: dict[str, asyncio.Task[None]] = {}
        self._posted: set[str] = set()
        self.handlers: Handlers = {
            "browsingContext.navigationStarted": self._started,
            "browsingContext.navigationCommitted": self._committed,
            "browsingContext.navigationFailed": self._failed,
            "browsingContext.navigationAborted": self._failed,
            "browsingContext.downloadWillBegin": self._failed,
            "browsingContext.fragmentNavigated": self._jumped,
            "browsingContext.historyUpdated": self._moved,
            "network.beforeRequestSent": self._requested,
            "network.fetchError": self._failed,  # All that is said of a 204.
        }

    def awaited(self, frame: str) -> bool:
        """Whether the frame's next document has been asked for and has not arrived."""
        return frame in self._asked

    def posted(self, frame: str) -> bool:
        """Whether the frame's document is the answer to a form."""
        return frame in self._posted

    def removed(self, frame: str) -> None:
        underway = frame in self._asked or frame in self._arriving
        self._drop_document(frame)
        if underway:
            self._emit(Event("loaded", frame))

    def stop(self) -> None:
        for task in (*self._arriving.values(), *(asked.watch for asked in self._asked.values())):
            task.cancel()

    def _started(self, info: Json) -> None:
        frame, url = info["context"], info.get("url", "")  # None while it asks whether to leave.
        self._stop_asking(frame)
        watch = self._notice_restoring(frame, url, self._sandboxes.realm(frame))
        self._asked[frame] = _Asked(info["navigation"], asyncio.create_task(watch))
        self._emit(Event("navigating", frame, url=url))

    async def _notice_restoring(self, frame: str, url: str, old: str | None) -> None:
        """Firefox does not report the arrival of a page that it kept in memory for going back."""
        while url.startswith(("http", "file")):
            await asyncio.sleep(_RESTORE_POLL_S)
            with suppress(XuexiError):
                state = await self._sandboxes.evaluate(frame, "[document.URL, document.readyState]")
                if state == [url, "complete"] and self._sandboxes.realm(frame) != old:
                    self._committed({"context": frame, "url": url})
                    return

    def _requested(self, info: Json) -> None:
        if asked := self._concerned(info):
            asked.watch.cancel()
            asked.method = info["request"]["method"]

    def _committed(self, info: Json) -> None:
        frame = info["context"]
        by_form = frame in self._asked and self._asked[frame].method == "POST"
        self._drop_document(frame)
        if by_form:
            self._posted.add(frame)
        self._emit(Event("navigated", frame, url=info["url"]))
        self._arriving[frame] = asyncio.create_task(self._report_load(frame))

    async def _report_load(self, frame: str) -> None:
        """Firefox reports no load for an error page, a stopped one or a restored one, so the
        document itself is asked."""
        with suppress(XuexiError):
            await self._sandboxes.call(frame, scripts.source("await-load"))
        del self._arriving[frame]
        self._settle(frame)

    def _failed(self, info: Json) -> None:
        if self._concerned(info):
            self._stop_asking(info["context"])
            self._settle(info["context"])

    def _moved(self, info: Json) -> None:
        self._emit(Event("url_changed", info["context"], url=info["url"]))

    def _jumped(self, info: Json) -> None:
        self._moved(info)
        self._settle(info["context"])

    def _settle(self, frame: str) -> None:
        if frame not in self._asked and frame not in self._arriving:
            self._emit(Event("loaded", frame))

    def _concerned(self, info: Json) -> _Asked | None:
        asked = self._asked.get(info["context"])
        return asked if asked and asked.navigation == info["navigation"] else None

    def _stop_asking(self, frame: str) -> None:
        if asked := self._asked.pop(frame, None):
            asked.watch.cancel()

    def _drop_document(self, frame: str) -> None:
        self._stop_asking(frame)
        self._posted.discard(frame)
        if wait := self._arriving.pop(frame, None):
            wait.cancel()
        self._gone(frame)
