"""One socket to the browser, carrying every tab's and frame's session.

cdp-socket's own class cannot address a session, obeys proxy variables on loopback, can give a reply
to the wrong caller and leaves calls waiting when the browser dies. This subclass replaces the parts
concerned, which is why the library's version is pinned.
"""

from __future__ import annotations

import asyncio
import importlib
import json
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, NamedTuple, Self

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp.session import Json, Session

log = logging.getLogger(__name__)

# The browser sends one of these for every script, ours included. They are dropped unparsed.
_NOISE = b'{"method":"Debugger.script'


def _import_base() -> Any:
    """Import the class without its two HTTP helpers, whose aiohttp takes 130 ms to load.

    They load on their first use instead, should anything else in the process call them.
    """
    name = "cdp_socket.utils.conn"

    def deferred(function: str) -> Callable[..., Any]:
        return lambda *a, **kw: getattr(importlib.import_module(name), function)(*a, **kw)

    helpers = ModuleType(name)
    vars(helpers).update({each: deferred(each) for each in ("get_json", "get_websock_url")})
    sys.modules.setdefault(name, helpers)
    try:
        return importlib.import_module("cdp_socket.socket").SingleCDPSocket
    finally:
        if sys.modules[name] is helpers:
            del sys.modules[name]


def _decode(data: bytes) -> Any:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        # A script that cuts a string can leave half a surrogate pair, which no encoder takes.
        text = json.dumps(json.loads(data.decode("utf-8", "replace")), ensure_ascii=False)
        return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _encode(message: Json) -> bytes:
    try:
        return orjson.dumps(message)
    except orjson.JSONEncodeError:
        return json.dumps(message).encode("ascii")


class _Pending(NamedTuple):
    reply: asyncio.Future[Json]
    session: str
    method: str
    then: Callable[[Json], None] | None


class Wire(_import_base()):  # type: ignore[misc]
    """Commands leave in the order of posting; events and replies are handled in that of arrival."""

    def __init__(self, url: str, timeout: float) -> None:
        super().__init__(url, timeout=timeout)
        self.timeout = timeout
        self.sessions: dict[str, Session] = {}
        self.browser = Session(self, "", faults.browser_gone)
        self._pending: dict[int, _Pending] = {}
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []

    async def start_session(self, timeout: float = 10) -> Self:
        self._ws = await connect(
            self._url,
            open_timeout=timeout,
            close_timeout=1,
            proxy=None,
            compression=None,
            ping_interval=None,
            max_size=None,
            max_queue=None,
        )
        self._tasks = [asyncio.create_task(self._rec_coro()), asyncio.create_task(self._write())]
        return self

    @property
    def closed(self) -> bool:
        return self.browser.ended is not None

    async def close(self, code: int = 1000, reason: str = "") -> None:
        self.on_closed.clear()
        await self._ws.close(code, reason)
        await asyncio.wait(self._tasks)

    async def exec(self, method: str, params: Json | None = None, timeout: float = 2) -> Json:
        return await self.browser.wait(self.browser.post(method, params), timeout)

    def post(
        self,
        session: str,
        method: str,
        params: Json | None,
        then: Callable[[Json], None] | None = None,
    ) -> asyncio.Future[Json]:
        """Queue a command. ``then`` is given its result before any later event is handled."""
        self._req_count += 1
        number = self._req_count
        message = {"id": number, "method": method, "params": params or {}}
        if session:
            message["sessionId"] = session
        reply: asyncio.Future[Json] = self._loop.create_future()
        self._pending[number] = _Pending(reply, session, method, then)
        reply.add_done_callback(lambda _: self._forget(number))
        self._outbox.put_nowait(_encode(message))
        return reply

    def fail(self, session: str, fault: Callable[[], XuexiError]) -> None:
        """End a session's calls: the browser never answers those of a closed or crashed target."""
        for pending in self._pending.values():
            if pending.session == session and not pending.reply.done():
                pending.reply.set_exception(fault())

    def _forget(self, number: int) -> None:
        reply = self._pending.pop(number).reply
        if not reply.cancelled():
            reply.exception()  # Nobody need wait for a posted command.

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._ws.send(await self._outbox.get(), text=True)

    async def _rec_coro(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while True:
                    self._receive(await self._ws.recv(decode=False))
        finally:
            self._tasks[1].cancel()
            for session in list(self.sessions.values()):
                session.end(faults.browser_gone)
            for callback in self.on_closed:
                callback()

    def _receive(self, data: bytes) -> None:
        if data.startswith(_NOISE):
            return
        try:
            message = _decode(data)
            if "id" in message:
                self._answer(message)
            elif session := self.sessions.get(message.get("sessionId", "")):
                session.handle(message["method"], message.get("params", {}))
        except Exception:
            log.exception("Could not handle a message from the browser")

    def _answer(self, message: Json) -> None:
        pending = self._pending.get(message["id"])
        if pending is None or pending.reply.done():
            return
        if error := message.get("error"):
            pending.reply.set_exception(faults.RefusedError(pending.method, error["message"]))
            return
        pending.reply.set_result(message["result"])
        if pending.then:
            pending.then(message["result"])
