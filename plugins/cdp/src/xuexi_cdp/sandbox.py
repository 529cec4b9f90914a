"""An isolated world in each document, and handing it nodes that only the protocol can find."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import define, field
from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import SIGNAL, Event
from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp.frames import Frames
from xuexi_cdp.session import Json, Session

_PRESSES = frozenset(
    {"click", "mousedown", "mouseup", "pointerdown", "pointerup", "touchstart", "touchend"}
)
_BATCH = 2000
_BAD_RESULT = ("returned by value", "reference chain", "serializ")
_NODE_IDS = {
    "serialization": "deep",
    "maxDepth": 1,
    "additionalParameters": {"maxNodeDepth": 0, "includeShadowTree": "none"},
}
_groups = itertools.count()


@define(eq=False)
class World:
    session: Session
    frame: str
    number: int
    """Reused after a navigation, so nothing is ever run by it."""
    unique: str
    roots: tuple[str, str, int] | None = None
    listening: set[int] = field(factory=set)

    async def run(self, expression: str, **options: Any) -> Json:
        """Evaluate, and return the protocol's account of the result."""
        return _result(
            await self.session.send(
                "Runtime.evaluate", expression=expression, uniqueContextId=self.unique, **options
            )
        )

    async def page_roots(self) -> tuple[str, str, int]:
        """Handles on the document and window in the page's own world, and the document's id.

        Asking through a handle of our world crashes the renderer at a later click (Chromium 156).
        The handle is in no group: with one, the browser wraps every listener's function.
        """
        ours = (await self.run("document"))["objectId"]
        node = (await self.session.send("DOM.describeNode", objectId=ours))["node"]
        theirs = await self.session.send("DOM.resolveNode", backendNodeId=node["backendNodeId"])
        document = theirs["object"]["objectId"]
        window = await self.session.send(
            "Runtime.callFunctionOn", objectId=document, functionDeclaration="() => window"
        )
        return document, window["result"]["objectId"], node["backendNodeId"]

    @contextmanager
    def handles(self) -> Iterator[str]:
        """A group for remote objects, which the page may collect afterwards."""
        group = f"xuexi-{next(_groups)}"
        try:
            yield group
        finally:
            self.session.post("Runtime.releaseObjectGroup", {"objectGroup": group})

    async def deliver(self, nodes: Collection[int], receiver: str, *types: int) -> None:
        """Call ``receiver`` with those of the nodes that still exist and are of these types."""
        wanted = f"n => {list(types)}.includes(n?.nodeType)"
        call = f"(...all) => {{ ({receiver})(...all.filter({wanted})) }}"
        ids = list(nodes)
        for start in range(0, len(ids), _BATCH):
            with self.handles() as group:
                into = {"executionContextId": self.number, "objectGroup": group}
                found = await self.session.send_each(
                    "DOM.resolveNode",
                    ({"backendNodeId": node, **into} for node in ids[start : start + _BATCH]),
                )
                handles = filter(None, (each["object"].get("objectId") for each in found))
                reply = await self.session.send(
                    "Runtime.callFunctionOn",
                    functionDeclaration=call,
                    uniqueContextId=self.unique,
                    arguments=[{"objectId": handle} for handle in handles],
                    objectGroup=group,
                )
                _result(reply)


def _result(reply: Json) -> Json:
    if details := reply.get("exceptionDetails"):
        thrown = details.get("exception", {})
        raise faults.script_failed(
            str(thrown.get("description") or thrown.get("value") or details["text"])
        )
    result: Json = reply["result"]
    return result


@contextmanager
def in_document() -> Iterator[None]:
    """The browser has a dozen wordings for a document that went away under a command."""
    try:
        yield
    except faults.RefusedError as error:
        if any(words in error.reason for words in (*_BAD_RESULT, "terminated")):
            raise faults.script_failed(error.reason) from error
        raise faults.frame_gone() from error


class Sandboxes:
    def __init__(self, name: str, frames: Frames, emit: Callable[[Event], None]) -> None:
        self._name = name
        self._frames = frames
        self._emit = emit
        self._worlds: dict[Session, dict[str, World]] = {}

    def watch(self, session: Session) -> None:
        self._worlds[session] = {}
        session.on(
            {
                "Runtime.executionContextCreated": self._created,
                "Runtime.executionContextDestroyed": self._destroyed,
                "Runtime.executionContextsCleared": lambda s, _: self._worlds[s].clear(),
                "Runtime.bindingCalled": self._signalled,
            }
        )
        session.post("Runtime.addBinding", {"name": SIGNAL, "executionContextName": self._name})

    def release(self, session: Session) -> None:
        self._worlds.pop(session, None)

    async def world(self, frame: str) -> World:
        session = self._frames[frame].session
        worlds = self._worlds.get(session, {})
        if frame not in worlds:
            with in_document():
                await session.send("Page.createIsolatedWorld", frameId=frame, worldName=self._name)
        if frame not in worlds:
            raise faults.frame_gone()
        return worlds[frame]

    async def evaluate(self, frame: str, expression: str, gesture: bool = False) -> Any:
        options = {"returnByValue": True, "awaitPromise": True, "silent": True}
        try:
            world = await self.world(frame)
            with in_document():
                result = await world.run(expression, userGesture=gesture, **options)
        except XuexiError as error:
            if error.code == "FRAME_GONE":
                await self._frames.top.session.check_afresh()
            raise
        return result.get("value")

    async def frame_owner(self, frame: str, receiver: str) -> None:
        parent = self._frames[frame].parent
        if parent is None:
            raise faults.frame_gone()
        world = await self.world(parent)
        with in_document():
            owner = await world.session.send("DOM.getFrameOwner", frameId=frame)
            await world.deliver([owner["backendNodeId"]], receiver, 1)

    async def listeners(self, frame: str, receiver: str) -> None:
        world = await self.world(frame)
        with in_document():
            document, window, root = world.roots = world.roots or await world.page_roots()
            asked: list[Json] = [
                {"objectId": document, "depth": -1, "pierce": True},
                {"objectId": window},  # Its listeners count as the document's.
            ]
            replies = await world.session.send_all(
                ("DOMDebugger.getEventListeners", each) for each in asked
            )
            nodes = {
                listener.get("backendNodeId", root)
                for reply in replies
                for listener in reply["listeners"]
                if listener["type"] in _PRESSES
            }
            await world.deliver(nodes - world.listening, receiver, 1, 9, 11)
        world.listening = nodes

    async def closed_roots(self, frame: str, hosts: str, receiver: str) -> None:
        world = await self.world(frame)
        with in_document(), world.handles() as group:
            listed = await world.run(hosts, objectGroup=group, serializationOptions=_NODE_IDS)
            nodes = (item.get("value", {}) for item in listed["deepSerializedValue"]["value"])
            # That account shows which hosts have a root, but calls the browser's own ones closed.
            described = await world.session.send_each(
                "DOM.describeNode",
                (
                    {"backendNodeId": node["backendNodeId"], "depth": 0}
                    for node in nodes
                    if node.get("shadowRoot")
                ),
            )
            roots = [
                root["backendNodeId"]
                for host in described
                for root in host["node"].get("shadowRoots", ())
                if root["shadowRootType"] == "closed"
            ]
            await world.deliver(roots, receiver, 11)

    def _created(self, session: Session, params: Json) -> None:
        context = params["context"]
        if context["name"] == self._name:
            frame = context["auxData"]["frameId"]
            self._worlds[session][frame] = World(session, frame, context["id"], context["uniqueId"])

    def _destroyed(self, session: Session, params: Json) -> None:
        worlds = self._worlds[session]
        for world in [w for w in worlds.values() if w.unique == params["executionContextUniqueId"]]:
            del worlds[world.frame]

    def _signalled(self, session: Session, params: Json) -> None:
        for world in self._worlds[session].values():
            if world.number == params["executionContextId"]:
                self._emit(Event("signal", world.frame, text=params["payload"]))
