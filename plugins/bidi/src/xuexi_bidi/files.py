"""Pictures and files out of a frame, and files into it."""

from __future__ import annotations

import asyncio
import base64
import io
from collections.abc import Sequence
from pathlib import Path

from attrs import asdict
from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Rect

from xuexi_bidi import scripts
from xuexi_bidi.tab import BoundTab


async def capture(tab: BoundTab, clip: Rect | None, scale: float) -> bytes:
    area = clip or Rect(0, 0, *await tab.sandboxes.evaluate(tab.id, "[innerWidth, innerHeight]"))
    box = {
        "type": "box",
        **asdict(area),
        "width": max(1, area.width),
        "height": max(1, area.height),
    }
    shot = await tab.send("browsingContext.captureScreenshot", context=tab.id, clip=box)
    size = max(1, round(area.width * scale)), max(1, round(area.height * scale))
    return await asyncio.to_thread(_resized, base64.b64decode(shot["data"]), size)


def _resized(png: bytes, size: tuple[int, int]) -> bytes:
    """The protocol draws only at the display's own scale."""
    from PIL import Image

    with Image.open(io.BytesIO(png)) as image:
        if image.size == size:
            return png
        result = io.BytesIO()
        image.resize(size, Image.Resampling.LANCZOS).save(result, "PNG", compress_level=1)
    return result.getvalue()


async def fetch(tab: BoundTab, frame: str, url: str, limit: int) -> bytes:
    found = await tab.sandboxes.call(frame, scripts.source("fetch-file"), url, limit)
    if "base64" in found:
        return base64.b64decode(found["base64"])
    raise faults.fetch_failed(found["why"]) if "why" in found else faults.too_large(limit)


async def upload(tab: BoundTab, frame: str, element: str, files: Sequence[Path]) -> None:
    field = await tab.sandboxes.locate(frame, element)
    await tab.sandboxes.send(
        frame,
        "input.setFiles",
        context=frame,
        element={"sharedId": field.get("sharedId", "")},
        files=[str(file.absolute()) for file in files],
    )
