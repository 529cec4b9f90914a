"""The requests that the page's scripts have in flight."""

from __future__ import annotations

from collections.abc import Callable

from xuexi_hookspecs.driver import Event

from xuexi_bidi.wire import Json

_BY_SCRIPT = ("fetch", "xmlhttprequest", "beacon")


class Requests:
    def __init__(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        self._frame_of: dict[str, str] = {}
        self.handlers = {
            "network.beforeRequestSent": self._began,
            "network.responseCompleted": self._completed,
            "network.fetchError": lambda info: self._end(info["request"]["request"]),
        }

    def abandon(self, frame: str | None) -> None:
        """End the requests of a frame whose document has gone, or of all frames."""
        for request in [r for r, owner in self._frame_of.items() if frame in (None, owner)]:
            self._end(request)

    def _began(self, info: Json) -> None:
        sent = info["request"]
        if sent.get("initiatorType") in _BY_SCRIPT and sent["request"] not in self._frame_of:
            self._frame_of[sent["request"]] = info["context"]
            self._emit(Event("request", id=sent["request"], url=sent["url"], text=sent["method"]))

    def _completed(self, info: Json) -> None:
        """A redirect completes too, and goes on under the same id."""
        response = info["response"]
        moved = any(header["name"].lower() == "location" for header in response["headers"])
        if not (moved and 300 <= response["status"] < 400):
            self._end(info["request"]["request"])

    def _end(self, request: str) -> None:
        if self._frame_of.pop(request, None):
            self._emit(Event("request_done", id=request))
