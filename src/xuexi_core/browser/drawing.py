"""Finishing a picture: joining its tiles, blanking secrets and drawing numbers."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import frozen
from xuexi_hookspecs.driver import Rect
from xuexi_hookspecs.tools import Image

if TYPE_CHECKING:
    import PIL.Image

_INK = "#d6006e"
_TAG_PX = (24, 14)
"""About the size of a drawn number. One that would hide another is moved down."""


@frozen
class Tile:
    """One capture. Its rectangles are all in the viewport's CSS pixels."""

    data: bytes
    area: Rect
    scale: float
    secrets: Sequence[Rect]
    labels: Sequence[tuple[int, Rect]]

    def corners(self, rect: Rect) -> tuple[float, float, float, float]:
        x, y = (rect.x - self.area.x) * self.scale, (rect.y - self.area.y) * self.scale
        return x, y, x + rect.width * self.scale, y + rect.height * self.scale


def stack(tiles: Sequence[Tile]) -> Image:
    """The tiles as one picture, top to bottom. A lone plain one is passed on untouched."""
    import PIL.Image

    opened = [PIL.Image.open(io.BytesIO(tile.data)) for tile in tiles]
    if len(tiles) == 1 and not (tiles[0].secrets or tiles[0].labels):
        return Image(tiles[0].data, f"image/{(opened[0].format or 'png').lower()}", *opened[0].size)
    size = (max(each.width for each in opened), sum(each.height for each in opened))
    whole = PIL.Image.new("RGB", size, "white")
    top = 0
    for tile, picture in zip(tiles, opened, strict=True):
        whole.paste(_drawn_on(picture.convert("RGB"), tile), (0, top))
        top += picture.height
    out = io.BytesIO()
    whole.save(out, "PNG", compress_level=2)
    return Image(out.getvalue(), "image/png", *size)


def _drawn_on(picture: PIL.Image.Image, tile: Tile) -> PIL.Image.Image:
    from PIL import ImageDraw, ImageFont

    draw = ImageDraw.Draw(picture)
    for rect in tile.secrets:
        draw.rectangle(tile.corners(rect), fill="#444")
    font = ImageFont.load_default(12)
    used: set[tuple[int, int]] = set()
    for i, rect in tile.labels:
        corners = tile.corners(rect)
        if corners[2] < 0 or corners[3] < 0:
            continue
        draw.rectangle(corners, outline=_INK)
        # Beside the corner, so that the number hides nothing of a small control.
        x, y = max(corners[0] - font.getlength(str(i)), 0), max(corners[1] - 6, 0)
        while (cell := (int(x // _TAG_PX[0]), int(y // _TAG_PX[1]))) in used:
            y += _TAG_PX[1]
        used.add(cell)
        left, top, right, bottom = draw.textbbox((x, y), str(i), font)
        draw.rectangle((left - 2, top - 2, right + 1, bottom + 1), fill=_INK)
        draw.text((x, y), str(i), "white", font)
    return picture
