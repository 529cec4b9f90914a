"""The requests that the page's scripts have in flight."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from xuexi_hookspecs.driver import Event

from xuexi_cdp.session import Json, Session

_BY_SCRIPT = ("Fetch", "XHR", "Ping")
_IDLE_S = 0.2
"""The browser never reports the end of an uncached response that its script does not read."""
_KEEP_NO_BODIES = {"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1}


class Requests:
    def __init__(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        self._frame_of: dict[str, str] = {}
        self._idle: dict[str, asyncio.TimerHandle] = {}

    def watch(self, session: Session) -> None:
        session.on(
            {
                "Network.requestWillBeSent": self._began,
                "Network.responseReceived": self._progressed,
                "Network.dataReceived": self._progressed,
                "Network.loadingFinished": self._ended,
                "Network.loadingFailed": self._ended,
            }
        )
        session.post("Network.enable", _KEEP_NO_BODIES)

    def abandon(self, gone: Callable[[str], bool]) -> None:
        """End the requests of frames whose documents have gone; the browser may not."""
        for request in [r for r, frame in self._frame_of.items() if gone(frame)]:
            self._end(request)

    def _began(self, session: Session, params: Json) -> None:
        request = params["requestId"]
        if params.get("type") in _BY_SCRIPT and request not in self._frame_of:
            self._frame_of[request] = params.get("frameId", session.target)
            sent = params["request"]
            self._emit(Event("request", id=request, url=sent["url"], text=sent["method"]))

    def _progressed(self, _: Session, params: Json) -> None:
        request = params["requestId"]
        if request in self._frame_of:
            self._stop_timer(request)
            self._idle[request] = asyncio.get_running_loop().call_later(_IDLE_S, self._end, request)

    def _stop_timer(self, request: str) -> None:
        if timer := self._idle.pop(request, None):
            timer.cancel()

    def _ended(self, _: Session, params: Json) -> None:
        self._end(params["requestId"])

    def _end(self, request: str) -> None:
        self._stop_timer(request)
        if self._frame_of.pop(request, None):
            self._emit(Event("request_done", id=request))
