"""Files out of a frame and into it."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from pathlib import Path

from xuexi_hookspecs import faults

from xuexi_cdp import scripts
from xuexi_cdp.sandbox import in_document
from xuexi_cdp.session import Session
from xuexi_cdp.tab import BoundTab


async def fetch(tab: BoundTab, frame: str, url: str, limit: int) -> bytes:
    found = await tab.sandboxes.evaluate(frame, scripts.call("fetch-file", url, limit))
    if "base64" in found:
        return base64.b64decode(found["base64"])
    if "tooLarge" in found:
        raise faults.too_large(limit)
    if "status" in found:
        raise faults.fetch_failed(f"HTTP {found['status']}")
    try:
        return await _load(tab.frames[frame].session, frame, url, limit)
    except faults.RefusedError as error:
        raise faults.fetch_failed(error.reason) from error


async def _load(session: Session, frame: str, url: str, limit: int) -> bytes:
    """Through the browser, for a file that the frame may show but its scripts may not read."""
    options = {"disableCache": False, "includeCredentials": True}
    reply = await session.send(
        "Network.loadNetworkResource", frameId=frame, url=url, options=options
    )
    resource = reply["resource"]
    if not resource["success"]:
        status = resource.get("httpStatusCode")
        raise faults.fetch_failed(
            f"HTTP {status}" if status else resource.get("netErrorName", "no answer")
        )
    content = bytearray()
    try:
        while len(content) <= limit:
            part = await session.send("IO.read", handle=resource["stream"], size=1 << 20)
            data = part["data"]
            content += base64.b64decode(data) if part.get("base64Encoded") else data.encode("utf-8")
            if part["eof"] and len(content) <= limit:
                return bytes(content)
    finally:
        session.post("IO.close", {"handle": resource["stream"]})
    raise faults.too_large(limit)


async def upload(tab: BoundTab, frame: str, element: str, files: Sequence[Path]) -> None:
    world = await tab.sandboxes.world(frame)
    with world.handles() as group:
        with in_document():
            field = await world.run(element, objectGroup=group)
        await world.session.send(
            "DOM.setFileInputFiles",
            objectId=field.get("objectId", ""),
            files=[str(file.absolute()) for file in files],
        )
