"""browser_screenshot, and the way back from a point of its picture to the viewport."""

from __future__ import annotations

from attrs import frozen
from xuexi_hookspecs.driver import Rect
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result, arg

from xuexi_browse._refs import INSPECT, Ref, number
from xuexi_browse._sessions import InSession

MAX_EDGE = 1568
"""Model APIs shrink a picture that is larger, which would put its points off."""
_READABLE_EDGE = 800
_MOST_ZOOM = 4


@frozen
class Shoot(InSession):
    ref: Ref | None = arg("Only this, magnified", None)
    region: list[float] | None = arg("Only [x, y, width, height], magnified", None, low=4, high=4)

    def __attrs_post_init__(self) -> None:
        if self.ref is not None and self.region:
            raise ValueError("give ref or region, not both")


class Pictures:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._last: tuple[Rect, float] | None = None

    async def screenshot(self, call: Call, args: Shoot) -> Result:
        page = self._host.page
        width, height = await page.run(INSPECT, "viewport")
        whole = wanted = Rect(0, 0, width, height)
        if args.ref is not None:
            wanted = await page.locate(number(args.ref))
        elif args.region:
            wanted = Rect(*args.region)
        region = _within(wanted, whole)
        edge = max(region.width, region.height)
        zoom = 1 if wanted is whole else max(1, min(_MOST_ZOOM, _READABLE_EDGE // edge))
        scale = min(zoom, MAX_EDGE / edge)
        image = self._host.store.keep_picture(await page.magnify(region, scale))
        self._last = (region, scale)
        text = f"{image.width}x{image.height}"
        if (region, scale) == (whole, 1):
            text += ", the viewport."
        else:
            text += f": the viewport from {region.x:g},{region.y:g}, at {scale:.3g}x."
            text += " To act on its pixels, add in_picture."
        data = {"file": str(image.file), "width": image.width, "height": image.height}
        return Result(text, {**data, "x": region.x, "y": region.y, "scale": scale}, (image,))

    def point(self, x: float, y: float) -> tuple[float, float]:
        if self._last is None:
            message = "There is no picture to point into."
            raise XuexiError("USAGE", "NO_PICTURE", message, "Take one with browser_screenshot.")
        region, scale = self._last
        if not (0 <= x <= region.width * scale and 0 <= y <= region.height * scale):
            message = "That point is outside the last picture."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Take another picture.")
        return region.x + x / scale, region.y + y / scale


def _within(wanted: Rect, whole: Rect) -> Rect:
    x, y = round(max(wanted.x, 0)), round(max(wanted.y, 0))
    width = round(min(wanted.x + wanted.width, whole.width)) - x
    height = round(min(wanted.y + wanted.height, whole.height)) - y
    if min(width, height) < 2:
        message = f"Nothing of that is in the viewport, which is {whole.width}x{whole.height}."
        raise XuexiError("WORLD", "NOT_VISIBLE", message, "Take a picture of the whole view.")
    return Rect(x, y, width, height)
