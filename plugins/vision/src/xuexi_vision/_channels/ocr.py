"""The ``ocr`` channel: RapidOCR on this machine, with the models that come in its wheel."""

from __future__ import annotations

import asyncio
import os
import re
import threading
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from attrs import frozen
from PIL import Image as Pillow
from PIL import ImageChops, ImageOps
from xuexi_hookspecs.tools import Image

from xuexi_vision._pixels import decode, scaled

CAVEAT = "(Read by OCR: words only. Shapes, colours and the layout of formulas are not reported.)"
DOUBTFUL = 0.8
NOISE = 8
"""Shades that differ by no more than this are the same background."""
WIDEST = 2560
SMALL = 1000
"""A picture with no side longer than this is doubled, which helps with small print."""
STRIP, OVERLAP, MARGIN = 1600, 200, 32

_WANTS_PLACES = re.compile("coordinates|坐标", re.IGNORECASE)
_one_at_a_time = threading.Lock()


@frozen
class Piece:
    """A run of words, placed by its centre."""

    text: str
    score: float
    x: float
    y: float
    height: float

    def written(self, placed: bool) -> str:
        doubt = " (?)" * (self.score < DOUBTFUL)
        return self.text + doubt + f" @({self.x:.0f},{self.y:.0f})" * placed


async def describe(image: Image, prompt: str) -> str:
    placed = bool(_WANTS_PLACES.search(prompt))
    rows = _rows(await asyncio.to_thread(_in_turn, image))
    lines = ["  ".join(piece.written(placed) for piece in row) for row in rows]
    return "\n".join([CAVEAT, *(lines or ["No text was found."])])


def _rows(pieces: Iterable[Piece]) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if rows and piece.y - rows[-1][0].y < min(piece.height, rows[-1][0].height) / 2:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.x) for row in rows]


def _in_turn(image: Image) -> tuple[Piece, ...]:
    """Reviewers ask about the same picture at once; all but the first find it in the cache."""
    with _one_at_a_time:
        return _read(image)


@lru_cache(maxsize=8)
def _read(image: Image) -> tuple[Piece, ...]:
    """A tall picture is read in overlapping strips, since shrinking it would lose the print."""
    factor = 2 if max(image.width, image.height) <= SMALL else min(1, WIDEST / image.width)
    picture = scaled(decode(image), factor)
    pieces = []
    for start in range(0, picture.height, STRIP):
        top, bottom = max(0, start - OVERLAP), min(picture.height, start + STRIP + OVERLAP)
        pieces += [
            Piece(found.text, found.score, found.x / factor, y / factor, found.height / factor)
            for found in _recognised(picture.crop((0, top, picture.width, bottom)))
            if start <= (y := top + found.y) < start + STRIP
        ]
    return tuple(pieces)


def _recognised(strip: Pillow.Image) -> Iterator[Piece]:
    """The detector misses words at the very edge, and a lone one in a wide blank. So whatever is
    drawn is given an even margin."""
    paper = tuple(strip.crop((0, 0, 1, 1)).tobytes())
    ink = ImageChops.difference(strip, Pillow.new("RGB", strip.size, paper))
    if (drawn := ink.point(lambda shade: shade > NOISE).getbbox()) is None:
        return
    found = _engine()(ImageOps.expand(strip.crop(drawn), MARGIN, paper))
    for n, text in enumerate(getattr(found, "txts", None) or ()):
        corners = found.boxes[n]
        x, y = corners.mean(axis=0) - MARGIN + drawn[:2]
        yield Piece(text, found.scores[n], x, y, corners[:, 1].max() - corners[:, 1].min())


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # ONNX Runtime reports its use otherwise.
    from rapidocr import RapidOCR

    settings = {
        "Global.log_level": "critical",
        "Global.max_side_len": WIDEST + 2 * MARGIN,
        "Global.use_cls": False,  # Pictures come upright, and it can turn a sound line over.
        "Det.limit_side_len": 2 * MARGIN,  # The default blows a single line up to megapixels.
    }
    return RapidOCR(params=settings)
