"""Pictures of the viewport."""

from __future__ import annotations

import asyncio
import base64

from xuexi_hookspecs.driver import Rect

from xuexi_cdp.session import Json
from xuexi_cdp.tab import BoundTab

_LIMIT_S = 10.0
_VIEW = "[document.hidden, devicePixelRatio, innerWidth, innerHeight]"


async def capture(tab: BoundTab, clip: Rect | None, scale: float) -> bytes:
    session = tab.session
    (hidden, ratio, width, height), metrics = await asyncio.gather(
        tab.sandboxes.evaluate(tab.id, _VIEW), session.send("Page.getLayoutMetrics")
    )
    if hidden:  # A background tab may never paint.
        await session.send("Page.bringToFront")
    params: Json = {"format": "png", "optimizeForSpeed": True}
    if clip or abs(scale - ratio) > 1e-6:
        area = clip or Rect(0, 0, width, height)
        params["clip"] = _clip(area, metrics["cssVisualViewport"], scale / ratio)
    shot = session.post("Page.captureScreenshot", params)
    reply = await session.wait(shot, min(_LIMIT_S, session.wire.timeout))
    return base64.b64decode(reply["data"])


def _clip(area: Rect, viewport: Json, scale: float) -> Json:
    """The protocol measures a clip from the document's corner, in zoomed pixels."""
    zoom = viewport.get("zoom", 1)
    least = max(1, 1 / scale)  # The browser never answers for a picture of no pixels.
    return {
        "x": (area.x + viewport["pageX"]) * zoom,
        "y": (area.y + viewport["pageY"]) * zoom,
        "width": max(least, round(area.width * zoom)),
        "height": max(least, round(area.height * zoom)),
        "scale": scale,
    }
