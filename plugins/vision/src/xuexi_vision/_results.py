"""How a result refers to a picture that is stored but not sent."""

from __future__ import annotations

from typing import Any

from xuexi_hookspecs.tools import Image, Result


def picture_data(image: Image) -> dict[str, Any]:
    """The fields by which the journal knows to show the picture in its report."""
    return {"file": str(image.file), "width": image.width, "height": image.height}


def picture_file(result: Result) -> str | None:
    return result.data["file"] if {"file", "width", "height"} <= result.data.keys() else None
