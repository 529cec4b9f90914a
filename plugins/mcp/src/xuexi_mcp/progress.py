"""Passing a call's progress on to the client."""

import asyncio
from collections.abc import Awaitable, Callable

from xuexi_hookspecs.tools import Progress

Report = Callable[[float, float | None, str], Awaitable[None]]


class ProgressRelay:
    """Sends the latest progress, so that a slow client delays no tool and builds no queue.

    MCP wants a figure that only rises. A stage that counts from the start again, such as a second
    video, is therefore added to the stages before it.
    """

    def __init__(self, report: Report) -> None:
        self._report = report
        self._latest: Progress | None = None
        self._sender: asyncio.Task[None] | None = None
        self._earlier = 0.0
        self._sent = -1.0

    def __call__(self, progress: Progress) -> None:
        self._latest = progress
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send())

    def close(self) -> None:
        """Send nothing more: the request has its answer."""
        if self._sender:
            self._sender.cancel()

    async def _send(self) -> None:
        while progress := self._latest:
            self._latest = None
            if self._earlier + progress.done < self._sent:
                self._earlier = self._sent
            if (done := self._earlier + progress.done) > self._sent:
                self._sent = done
                total = None if progress.total is None else self._earlier + progress.total
                await self._report(done, total, progress.label.encode(errors="replace").decode())
