"""Whether a document has asked for the camera, by observation: nothing in the page is patched.

A request is seen through a breakpoint that is in place before the document's first script. A
document older than our attachment is searched once for a live camera track instead.
"""

from __future__ import annotations

import asyncio
import secrets
from contextlib import suppress

from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp import scripts
from xuexi_cdp.frames import Frames
from xuexi_cdp.sandbox import Sandboxes
from xuexi_cdp.session import Json, Session

_TOKEN = f"xuexi-camera-{secrets.token_hex(8)}"


class Camera:
    def __init__(self, frames: Frames, sandboxes: Sandboxes) -> None:
        self._frames = frames
        self._sandboxes = sandboxes
        self._documents: dict[tuple[Session, int], Json] = {}
        """The page's own context in each document."""
        self._asked: set[tuple[Session, int]] = set()
        self._unsearched: set[tuple[Session, int]] = set()

    def watch(self, session: Session) -> None:
        session.on(
            {
                "Runtime.executionContextCreated": self._created,
                "Runtime.executionContextDestroyed": self._destroyed,
                "Runtime.executionContextsCleared": lambda s, _: self.release(s),
                "Runtime.consoleAPICalled": self._logged,
                "Debugger.paused": self._paused,
            }
        )
        session.post("Debugger.enable", {"maxScriptsCacheSize": 0})
        session.post("Debugger.setSkipAllPauses", {"skip": True})
        session.post(
            "Page.addScriptToEvaluateOnNewDocument",
            {
                "source": scripts.call("watch-camera", _TOKEN),
                "includeCommandLineAPI": True,
                "runImmediately": True,
            },
        )

    def suspect(self, session: Session) -> None:
        """The session's documents have run unwatched."""
        self._unsearched.update(key for key in self._documents if key[0] is session)

    def release(self, session: Session) -> None:
        for key in [key for key in self._documents if key[0] is session]:
            self._forget(key)

    async def in_use(self) -> bool:
        if self._unsearched and not self._frames.dialog:
            await asyncio.gather(*map(self._search, self._unsearched))
        return bool(self._asked)

    async def _search(self, key: tuple[Session, int]) -> None:
        context = self._documents.get(key)
        if context is None:
            return
        frame = context["auxData"]["frameId"]
        if frame in self._frames and self._frames[frame].asked:
            return  # It cannot answer now, and is searched later if it stays.
        try:
            if await self._holds(key[0], frame, context["uniqueId"]) and key in self._documents:
                self._asked.add(key)
        except XuexiError as error:
            if error.code != "FRAME_GONE":
                raise
        self._unsearched.discard(key)

    async def _holds(self, session: Session, frame: str, context: str) -> bool:
        if not await self._sandboxes.evaluate(frame, scripts.call("may-hold-camera")):
            return False
        world = await self._sandboxes.world(frame)
        with world.handles() as group, suppress(faults.RefusedError):
            for kind in ("MediaStream", "MediaStreamTrack"):
                if await _any_camera(session, context, kind, group):
                    return True
        return False

    def _created(self, session: Session, params: Json) -> None:
        context = params["context"]
        if context.get("auxData", {}).get("isDefault"):
            self._documents[session, context["id"]] = context

    def _destroyed(self, session: Session, params: Json) -> None:
        self._forget((session, params["executionContextId"]))

    def _forget(self, key: tuple[Session, int]) -> None:
        self._documents.pop(key, None)
        self._asked.discard(key)
        self._unsearched.discard(key)

    def _logged(self, session: Session, params: Json) -> None:
        key = session, params["executionContextId"]
        if key in self._documents and any(arg.get("value") == _TOKEN for arg in params["args"]):
            self._asked.add(key)

    def _paused(self, session: Session, _: Json) -> None:
        session.post("Debugger.setSkipAllPauses", {"skip": True})
        session.post("Debugger.resume")


async def _any_camera(session: Session, context: str, kind: str, group: str) -> bool:
    prototype = await session.send(
        "Runtime.evaluate",
        expression=f"{kind}.prototype",
        uniqueContextId=context,
        objectGroup=group,
    )
    found = await session.send(
        "Runtime.queryObjects", prototypeObjectId=prototype["result"]["objectId"], objectGroup=group
    )
    reply = await session.send(
        "Runtime.callFunctionOn",
        functionDeclaration=scripts.source("any-camera"),
        uniqueContextId=context,
        arguments=[{"objectId": found["objects"]["objectId"]}],
    )
    return reply["result"].get("value") is True
