"""The call that is running, and slow work that outlives one call."""

from __future__ import annotations

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from attrs import define, evolve
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Progress, Tool

T = TypeVar("T")

UNCLAIMED_S = 15 * 60
"""How long finished work waits to be picked up. An approval must not keep for ever."""

_log = logging.getLogger(__name__)
_current: ContextVar[RunningCall | None] = ContextVar("xuexi_call", default=None)


def running() -> RunningCall | None:
    """The innermost call of this task, if there is one."""
    return _current.get()


def current() -> RunningCall:
    """The innermost call of this task."""
    if call := _current.get():
        return call
    message = "The page can be acted on only from inside a tool call."
    raise XuexiError("USAGE", "NO_CALL", message, "Declare a tool, and act from its function.")


@define(eq=False)
class RunningCall:
    """One call of one tool."""

    host: Host
    tool: Tool
    arguments: Mapping[str, Any]
    parent: RunningCall | None
    deadline: float
    waits: Waits
    listener: Callable[[Progress], None] | None = None
    touched: bool = False

    @property
    def seconds_left(self) -> float:
        """Until the caller must be answered."""
        return max(0.0, self.deadline - time.monotonic())

    def touch(self) -> None:
        """Note that input has reached the page, for this call and those that made it."""
        self.touched = True
        if self.parent:
            self.parent.touch()

    def progress(self, progress: Progress) -> None:
        """Tell the caller how far the call has come. A caller that has gone stops nothing."""
        try:
            if self.listener:
                self.listener(progress)
            elif self.parent:
                self.parent.progress(progress)
        except Exception:
            _log.debug("progress was not delivered", exc_info=True)

    async def wait(self, key: Hashable, start: Callable[[], Awaitable[T]], what: str) -> T:
        """Wait for slow work until time is up, then raise ``PENDING`` and let it go on."""

        async def work() -> T:
            with evolve(self, parent=self, deadline=math.inf, listener=None).entered():
                return await start()

        self.progress(Progress(f"Waiting for {what}", 0))
        task: asyncio.Task[T] = await self.waits.join(key, work, self.seconds_left)
        if not task.done():
            hint = "Make the same call again to go on waiting."
            raise XuexiError("WORLD", "PENDING", f"Still waiting for {what}.", hint)
        if task.cancelled():
            raise XuexiError("TOOL", "CANCELLED", f"The wait for {what} was ended.", "Call again.")
        return task.result()

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Make this the current call."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


class Waits:
    """A session's slow work, by key."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[Any]] = {}
        self._waiting: Counter[asyncio.Task[Any]] = Counter()

    async def join(
        self, key: Hashable, work: Callable[[], Any], seconds: float
    ) -> asyncio.Task[Any]:
        """Wait for the work under ``key``, starting it if need be. It may still be running.

        Cancelling the last one who waits cancels the work, which withdraws a question.
        """
        task = self._tasks.get(key) or self._start(key, work)
        self._waiting[task] += 1
        try:
            await asyncio.wait([task], timeout=None if math.isinf(seconds) else seconds)
        except asyncio.CancelledError:
            if self._waiting[task] == 1 and task.cancel():
                self._forget(key, task)
            raise
        finally:
            self._waiting -= Counter([task])
        if task.done():
            self._forget(key, task)
        return task

    async def aclose(self) -> None:
        """End all the work."""
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _start(self, key: Hashable, work: Callable[[], Any]) -> asyncio.Task[Any]:
        def expire_later(task: asyncio.Task[Any]) -> None:
            if not task.cancelled():
                task.exception()  # nobody may ever come for it, which asyncio would log
            if task not in self._waiting:
                task.get_loop().call_later(UNCLAIMED_S, self._forget, key, task)

        task = self._tasks[key] = asyncio.create_task(work())
        task.add_done_callback(expire_later)
        return task

    def _forget(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if self._tasks.get(key) is task:
            del self._tasks[key]
