"""Reading a picture file of the workspace, as a viewer would show it."""

from __future__ import annotations

import math
import os
import warnings
from pathlib import Path

from PIL import Image as Pillow
from PIL import ImageOps, ImageStat, UnidentifiedImageError
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Image

from xuexi_vision._pixels import compact, scaled

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
MOST_BYTES = 32 * 2**20
MOST_PIXELS = 64_000_000
LONGEST_SIDE = 30_000
KEPT_PIXELS = 16_000_000
_SHRINK = "Crop it or save a smaller copy."


def read_picture(workspace: Path, name: str) -> Image:
    """Upright, opaque, of a workable size, and without the file's metadata."""
    try:
        picture = _flattened(_decoded(_located(workspace, name), name))
    except UnidentifiedImageError:
        message = f"{name!r} is not a picture of a known kind ({', '.join(FORMATS)})."
        raise XuexiError("ARG", "BAD_IMAGE", message, "Save it as PNG or JPEG.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:  # Pillow's decoders raise each.
        message = f"{name!r} could not be read: {error}."
        raise XuexiError("ARG", "BAD_IMAGE", message, "Check that the file is whole.") from None
    picture.info.clear()
    factor = math.sqrt(KEPT_PIXELS / (picture.width * picture.height))
    return compact(scaled(picture, factor) if factor < 1 else picture)


def _located(workspace: Path, name: str) -> Path:
    root = workspace.resolve()
    given = root / os.path.expanduser(name)  # noqa: PTH111 (Path's raises for "~draft.png")
    # On Windows, merely resolving a path on another machine's share would log in to it.
    near = given.drive.lower() in (root.drive.lower(), workspace.drive.lower())
    if not (near and (path := Path(os.path.realpath(given))).is_relative_to(root)):
        message = f"{name!r} is outside the workspace, {root}."
        raise XuexiError("USAGE", "OUTSIDE_WORKSPACE", message, "Ask the user to copy it there.")
    if not path.is_file():
        hint = f"A relative path starts from {root}."
        raise XuexiError("ARG", "NO_FILE", f"There is no file {name!r}.", hint)
    if (size := path.stat().st_size) > MOST_BYTES:
        message = f"{name!r} is {size / 2**20:.1f} MiB; the limit is {MOST_BYTES // 2**20} MiB."
        raise XuexiError("ARG", "TOO_LARGE", message, _SHRINK)
    return path


def _decoded(path: Path, name: str) -> Pillow.Image:
    try:
        with warnings.catch_warnings(action="ignore", category=Pillow.DecompressionBombWarning):
            opened = Pillow.open(path, formats=FORMATS)
    except Pillow.DecompressionBombError:
        raise _too_many_pixels(name) from None
    with opened:  # Only the header has been read so far.
        if opened.width * opened.height > MOST_PIXELS or max(opened.size) > LONGEST_SIDE:
            raise _too_many_pixels(name)
        return ImageOps.exif_transpose(opened)


def _too_many_pixels(name: str) -> XuexiError:
    limits = f"{MOST_PIXELS // 10**6} megapixels, or {LONGEST_SIDE:,} pixels on a side"
    return XuexiError("ARG", "TOO_LARGE", f"{name!r} has more than {limits}.", _SHRINK)


def _flattened(picture: Pillow.Image) -> Pillow.Image:
    if picture.mode.startswith("I;16"):  # Converting would clip nearly every shade to white.
        picture = picture.convert("I").point(lambda shade: shade / 257).convert("L")
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    picture = picture.convert("RGBA")
    backing = Pillow.new("RGB", picture.size, "black" if _is_pale(picture) else "white")
    backing.paste(picture, mask=picture)
    return backing


def _is_pale(picture: Pillow.Image) -> bool:
    """Whether what is drawn would vanish on white, as the lettering of a dark theme does."""
    drawn = ImageStat.Stat(picture.convert("L"), mask=picture.getchannel("A"))
    return drawn.count[0] > 0 and drawn.mean[0] > 170
