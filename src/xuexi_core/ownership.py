"""One action at a time for each browser, within a process and across processes."""

from __future__ import annotations

import asyncio
import hashlib
import math
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from xuexi_hookspecs.errors import XuexiError

from xuexi_core import calls
from xuexi_core.store import Store
from xuexi_core.wording import shorten

IDLE_S = 5.0
"""A process gives the browser up after so long without a call."""

_turns: ContextVar[frozenset[object]] = ContextVar("xuexi_turns", default=frozenset())


class Ownership:
    """The right to use the browser that ``browser()`` names."""

    def __init__(self, home: Store, browser: Callable[[], str]) -> None:
        self._home = home
        self._browser = browser
        self._queue = asyncio.Lock()
        self._turn: object = None
        self._depth = 0
        self._doing = ""
        self._claim: ExitStack | None = None
        self._idle: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def hold(self) -> AsyncIterator[None]:
        """Keep the browser. Nested calls, and tasks that they start, share their caller's turn."""
        turns = _turns.get()
        if self._turn not in turns:
            await self._begin_turn()
        token = _turns.set(turns | {self._turn})
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth:
                self._end_turn()
            _turns.reset(token)

    def release(self) -> None:
        """Let other processes have the browser."""
        if self._idle:
            self._idle.cancel()
        if self._claim:
            self._claim.close()
        self._claim = self._idle = None

    async def _begin_turn(self) -> None:
        call = calls.running()
        seconds = call.seconds_left if call else math.inf
        try:
            async with asyncio.timeout(None if math.isinf(seconds) else seconds):
                await self._queue.acquire()
        except TimeoutError:
            message = f"The browser is still busy with {self._doing}."
            raise XuexiError("USAGE", "BUSY", message, "Call again when that has ended.") from None
        try:
            self._claim = self._claim or self._claim_browser()
        except BaseException:
            self._queue.release()
            raise
        if self._idle:
            self._idle.cancel()
        self._turn = object()
        self._doing = call.tool.name if call else "another task"

    def _end_turn(self) -> None:
        self._turn = None
        self._idle = asyncio.get_running_loop().call_later(IDLE_S, self.release)
        self._queue.release()

    def _claim_browser(self) -> ExitStack:
        name = f"owners/{hashlib.sha256(self._browser().encode()).hexdigest()[:16]}.json"
        claim = ExitStack()
        if not claim.enter_context(self._home.try_lock(name)):
            claim.close()
            raise self._busy(name)
        command = " ".join([Path(sys.argv[0]).name, *sys.argv[1:]])
        with suppress(XuexiError):  # on a full disk the lock still holds, only without a name
            owner = {"pid": os.getpid(), "command": shorten(command)}
            self._home.save(name, 1, owner, durable=False)
        return claim

    def _busy(self, name: str) -> XuexiError:
        owner = {}
        with suppress(XuexiError):
            owner = self._home.load(name, 1) or {}
        who = f"Process {owner.get('pid')} ({owner.get('command')})" if owner else "Another process"
        hint = f"It lets go after {IDLE_S:g} s without a call. Try again then, or stop it."
        return XuexiError("USAGE", "BUSY", f"{who} is using this browser.", hint, owner=owner)
