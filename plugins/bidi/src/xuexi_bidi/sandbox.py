"""A sandbox in each document, and handing it nodes that only the protocol can find."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import SIGNAL
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi.scripts import local, plain, remote
from xuexi_bidi.wire import Json, Wire

_GONE = ("no such frame", "no such node", "AbortError", "destroyed", "no longer exist")


class Sandboxes:
    def __init__(self, wire: Wire, name: str) -> None:
        self.name = name
        self.ended: Callable[[], XuexiError] | None = None
        """Makes the error that every call now gets."""
        self._wire = wire
        self._realms: dict[str, str] = {}
        """For each frame, the sandbox that has been given the signal function."""
        self._pending: dict[asyncio.Future[None], str] = {}

    def check(self) -> None:
        self._wire.check()
        if self.ended:
            raise self.ended()

    def realm(self, frame: str) -> str | None:
        """Names the document that was last reached in a frame."""
        return self._realms.get(frame)

    def forget(self, frame: str) -> None:
        """A frame's document has gone. Firefox may never answer what it was asked."""
        self._realms.pop(frame, None)
        for gone, owner in self._pending.items():
            if owner == frame and not gone.done():
                gone.set_result(None)

    def end(self, fault: Callable[[], XuexiError]) -> None:
        self.ended = fault
        for frame in set(self._pending.values()):
            self.forget(frame)

    async def send(self, frame: str, method: str, /, **params: Any) -> Json:
        """Send a command that fails as soon as the frame's document goes."""
        self.check()
        gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._pending[gone] = frame
        reply = asyncio.create_task(self._wire.send(method, **params))
        racers: list[asyncio.Future[Any]] = [reply, gone]
        try:
            await asyncio.wait(racers, return_when=asyncio.FIRST_COMPLETED)
            if reply.done():
                return reply.result()
        except faults.RefusedError as error:
            if not any(words in error.reason for words in _GONE):
                raise
        finally:
            del self._pending[gone]
            if not reply.cancel():
                reply.exception()  # Its caller may have given up.
        self.check()
        raise faults.frame_gone()

    async def evaluate(self, frame: str, expression: str, gesture: bool = False) -> Any:
        return plain(await self.locate(frame, expression, userActivation=gesture))

    async def locate(self, frame: str, expression: str, **options: Any) -> Json:
        """Evaluate, and return the protocol's account of the result."""
        if frame not in self._realms:
            await self._equip(frame)
        reply = await self._run(frame, "script.evaluate", expression=expression, **options)
        if reply["realm"] != self._realms.get(frame):  # A first blank document goes unannounced.
            await self._equip(frame)
        return remote(reply)

    async def call(self, frame: str, function: str, *arguments: str | float | Json) -> Any:
        return plain(remote(await self._call(frame, function, *arguments)))

    async def frame_owner(self, parent: str, frame: str, receiver: str) -> None:
        locator = {"type": "context", "value": {"context": frame}}
        found = await self.send(
            parent, "browsingContext.locateNodes", context=parent, locator=locator
        )
        await self._deliver(parent, receiver, found["nodes"])

    async def closed_roots(self, frame: str, hosts: str, receiver: str) -> None:
        listed = await self.locate(frame, hosts)
        roots = (host.get("value", {}).get("shadowRoot") for host in listed["value"])
        closed = [root for root in roots if root and root["value"]["mode"] == "closed"]
        await self._deliver(frame, receiver, closed)

    async def _deliver(self, frame: str, receiver: str, nodes: list[Json]) -> None:
        references = ({"sharedId": node["sharedId"]} for node in nodes)
        await self.call(frame, f"(...nodes) => {{ ({receiver})(...nodes) }}", *references)

    async def _equip(self, frame: str) -> None:
        channel = {"type": "channel", "value": {"channel": self.name}}
        reply = await self._call(frame, f"send => {{ globalThis.{SIGNAL} = send }}", channel)
        self._realms[frame] = reply["realm"]

    async def _call(self, frame: str, function: str, *arguments: str | float | Json) -> Json:
        given = [local(each) for each in arguments]
        return await self._run(
            frame, "script.callFunction", functionDeclaration=function, arguments=given
        )

    async def _run(self, frame: str, method: str, **params: Any) -> Json:
        target = {"context": frame, "sandbox": self.name}
        return await self.send(frame, method, target=target, awaitPromise=True, **params)
