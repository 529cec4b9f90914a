"""Commands to Firefox and events from it, by way of the keeper."""

from __future__ import annotations

import asyncio
import itertools
import json
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import asdict
from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi.launch import APART, START_LIMIT_S
from xuexi_bidi.settings import Settings

Json = dict[str, Any]
Handlers = Mapping[str, Callable[[Json], None]]

_LINE_LIMIT = 1 << 30
_LEAVE_DIALOGS = {"default": "ignore", "beforeUnload": "ignore", "file": "ignore"}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """A page's string may hold half a surrogate pair, which UTF-8 cannot."""
    return _LONE_SURROGATE.sub("\ufffd", text)


class Wire:
    def __init__(self, keeper: asyncio.subprocess.Process, timeout: float) -> None:
        assert keeper.stdin and keeper.stdout
        self.timeout = timeout
        self.version = ""
        self.session = ""
        self.closed = False
        self.on_closed: Callable[[], None] = lambda: None
        self._keeper, self._out, self._in = keeper, keeper.stdin, keeper.stdout
        self._ids = itertools.count(1)
        self._pending: dict[int, asyncio.Future[Json]] = {}
        self._handlers: list[Handlers] = []
        self._reader: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, settings: Settings, profile: Path) -> Wire:
        """Reach the Firefox that the settings name, and begin a session."""
        keeper = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "xuexi_bidi.keeper"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            limit=_LINE_LIMIT,
            **APART,
        )
        wire = cls(keeper, settings.timeout_s)
        try:
            await wire._begin(settings, profile)
        except BaseException:
            await wire.close()
            raise
        return wire

    async def close(self) -> None:
        """End the session, and wait for a browser that goes with it."""
        self.on_closed = lambda: None
        self._out.close()
        await (asyncio.wait([self._reader]) if self._reader else self._in.read())
        await self._keeper.wait()

    def listen(self, handlers: Handlers) -> None:
        self._handlers.append(handlers)

    def ignore(self, handlers: Handlers) -> None:
        self._handlers.remove(handlers)

    def check(self) -> None:
        if self.closed:
            raise faults.browser_gone()

    async def send(self, method: str, /, **params: Any) -> Json:
        return await self.send_within(self.timeout, method, params)

    async def send_within(self, seconds: float, method: str, params: Json) -> Json:
        self.check()
        number = next(self._ids)
        self._pending[number] = asyncio.get_running_loop().create_future()
        self._write({"id": number, "method": method, "params": params})
        try:
            async with asyncio.timeout(seconds):
                reply = await self._pending[number]
        except TimeoutError:
            raise faults.timed_out(seconds) from None
        finally:
            del self._pending[number]
        if not reply:
            raise faults.browser_gone()
        if reply["type"] == "error":
            raise faults.RefusedError(method, encodable(f"{reply['error']}: {reply['message']}"))
        result: Json = reply["result"]
        return result

    async def _begin(self, settings: Settings, profile: Path) -> None:
        self._write({"settings": asdict(settings), "profile": str(profile)})
        greeting = await self._in.readline()
        if not greeting:
            raise faults.browser_gone("The link to Firefox did not start.", "Run `xuexi doctor`.")
        if error := json.loads(greeting):
            raise XuexiError(**error)
        self._reader = asyncio.create_task(self._read())
        wanted = {"capabilities": {"alwaysMatch": {"unhandledPromptBehavior": _LEAVE_DIALOGS}}}
        try:
            session = await self.send_within(START_LIMIT_S, "session.new", wanted)
        except faults.RefusedError as refusal:
            if "Maximum number" not in refusal.reason:
                raise
            message = "Another program is connected to this Firefox, which allows only one."
            hint = "Ask the person to end it (`xuexi stop` ends xuexi's own), or restart Firefox."
            raise XuexiError("USAGE", "BUSY", message, hint) from None
        self.version = session["capabilities"]["browserVersion"]
        self.session = session["sessionId"]

    def _write(self, message: Json) -> None:
        self._out.write(json.dumps(message).encode() + b"\n")

    async def _read(self) -> None:
        try:
            with suppress(asyncio.IncompleteReadError):
                while True:
                    self._receive(json.loads(await self._in.readuntil()))
        finally:
            self.closed = True
            self._out.close()
            for reply in self._pending.values():
                if not reply.done():
                    reply.set_result({})
            self.on_closed()

    def _receive(self, message: Json) -> None:
        if message["type"] == "event":
            for handlers in tuple(self._handlers):
                if handler := handlers.get(message["method"]):
                    handler(message["params"])
        elif (reply := self._pending.get(message["id"])) and not reply.done():
            reply.set_result(message)
