"""A line to one target: the browser itself, a tab, or a frame in a process of its own."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

if TYPE_CHECKING:
    from xuexi_cdp.wire import Wire

T = TypeVar("T")
Json = dict[str, Any]
Handler = Callable[["Session", Json], None]

_COMMITTING = "Not attached to an active page"
"""The browser's answer, having done nothing, while one document is taking another's place."""
_COMMIT_POLLS = 200
_RESCUE_S = 1.0
"""The last part of the timeout, which is kept for bringing a frozen page back."""


class Session:
    def __init__(
        self, wire: Wire, id: str, gone: Callable[[], XuexiError], target: str = ""
    ) -> None:
        self.wire = wire
        self.id = id
        self.target = target
        """Also the id of the target's root frame."""
        self.ended: Callable[[], XuexiError] | None = None
        """Makes the error that every call now gets."""
        self.on_timeout: Callable[[Session], Awaitable[str]] | None = None
        """Tries to bring the target back, and returns a hint."""
        self.children: set[Session] = set()
        """Sessions that end with this one, which the browser does not report."""
        self._gone = gone
        self._handlers: dict[str, list[Handler]] = {}
        wire.sessions[id] = self
        self.on({"Target.detachedFromTarget": self._child_detached})

    def on(self, handlers: dict[str, Handler]) -> None:
        for method, handler in handlers.items():
            self._handlers.setdefault(method, []).append(handler)

    def handle(self, method: str, params: Json) -> None:
        for handler in self._handlers.get(method, ()):
            handler(self, params)

    def post(
        self, method: str, params: Json | None = None, then: Callable[[Json], None] | None = None
    ) -> asyncio.Future[Json]:
        """Send a command without waiting. Its failure matters only to whoever awaits it."""
        if self.ended is None:
            return self.wire.post(self.id, method, params, then)
        reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        reply.set_exception(self.ended())
        reply.exception()
        return reply

    async def wait(self, reply: Awaitable[T], timeout: float | None = None) -> T:
        rescue = None if timeout else self.on_timeout
        seconds = timeout or self.wire.timeout
        if rescue:
            seconds -= min(_RESCUE_S, seconds / 5)
        try:
            async with asyncio.timeout(seconds):
                return await reply
        except TimeoutError:
            hint = await rescue(self) if rescue else ""
            raise faults.timed_out(seconds, hint) from None

    async def send(self, method: str, /, **params: Any) -> Json:
        for _ in range(_COMMIT_POLLS):
            try:
                return await self.wait(self.post(method, params))
            except faults.RefusedError as error:
                if error.reason != _COMMITTING:
                    raise
            await asyncio.sleep(0.025)
        raise faults.RefusedError(method, _COMMITTING)

    async def send_all(self, commands: Iterable[tuple[str, Json]]) -> list[Json]:
        """Write the commands together, so that cancelling cannot come between them."""
        return await self.wait(asyncio.gather(*(self.post(*command) for command in commands)))

    async def send_each(self, method: str, each: Iterable[Json]) -> list[Json]:
        """Like :meth:`send_all`, leaving out the commands that the browser refuses."""
        replies = [self.post(method, params) for params in each]
        results = await self.wait(asyncio.gather(*replies, return_exceptions=True))
        self.check()
        return [result for result in results if isinstance(result, dict)]

    async def round_trip(self) -> None:
        """Wait until the browser has heard all that the page's process has said so far."""
        with suppress(faults.RefusedError):
            await self.send("Runtime.evaluate", expression="0")

    async def attach(self, target: str) -> Session:
        """Open a session with a tab."""
        try:
            reply = await self.send("Target.attachToTarget", targetId=target, flatten=True)
        except faults.RefusedError:
            raise faults.tab_closed() from None
        return Session(self.wire, reply["sessionId"], faults.tab_closed, target)

    def detach(self, fault: Callable[[], XuexiError] | None = None) -> None:
        self.wire.browser.post("Target.detachFromTarget", {"sessionId": self.id})
        self.end(fault)

    def descendants(self) -> Iterator[Session]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def check(self) -> None:
        if self.ended:
            raise self.ended()

    async def check_afresh(self) -> None:
        """Like :meth:`check`, having let the browser finish what it is doing.

        It takes a tab down in one go, but reports the lost frames and navigation before the tab.
        """
        self.check()
        await self.wire.browser.send("Browser.getVersion")
        self.check()

    def suspend(self, fault: Callable[[], XuexiError]) -> None:
        """Fail every call, but keep listening: a crashed target can come back."""
        self.ended = fault
        self.wire.fail(self.id, fault)

    def end(self, fault: Callable[[], XuexiError] | None = None) -> None:
        self.suspend(fault or self._gone)
        self.wire.sessions.pop(self.id, None)

    def _child_detached(self, _: Session, params: Json) -> None:
        if child := self.wire.sessions.get(params["sessionId"]):
            self.children.discard(child)
            child._detached(child._gone)

    def _detached(self, fault: Callable[[], XuexiError]) -> None:
        while self.children:
            self.children.pop()._detached(fault)
        self.end(fault)
        self.handle("detached", {})
