"""Between encoded pictures and Pillow's."""

from __future__ import annotations

import io
from typing import Any

from PIL import Image as Pillow
from xuexi_hookspecs.tools import Image

MOST_PNG_BYTES = 2**20
"""Past this a picture is probably a photograph, which JPEG suits."""


def decode(image: Image) -> Pillow.Image:
    return Pillow.open(io.BytesIO(image.data)).convert("RGB")


def as_png(picture: Pillow.Image) -> Image:
    return _encode(picture, "png", compress_level=3)


def compact(picture: Pillow.Image) -> Image:
    """Lossless, which keeps small print sharp, unless that is large."""
    png = as_png(picture)
    return png if len(png.data) <= MOST_PNG_BYTES else _encode(picture, "jpeg", quality=88)


def scaled(picture: Pillow.Image, factor: float) -> Pillow.Image:
    width, height = (max(1, round(side * factor)) for side in picture.size)
    return picture.resize((width, height), Pillow.Resampling.LANCZOS)


def _encode(picture: Pillow.Image, kind: str, **options: Any) -> Image:
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return Image(buffer.getvalue(), f"image/{kind}", *picture.size)
