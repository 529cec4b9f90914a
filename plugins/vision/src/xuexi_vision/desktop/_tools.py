"""take_screenshot, list_windows and view_image."""

from __future__ import annotations

import asyncio
import io
from typing import Any, Literal

from attrs import asdict, fields_dict, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.tools import Call, Image, Result, Tool, arg

from xuexi_vision._results import picture_data
from xuexi_vision.desktop import _phones, _screen

Mode = Literal["fullscreen", "window", "region", "interactive", "android", "ios"]

_NEEDED = {"window": ("window_id",), "region": ("x", "y", "width", "height")}
_ALLOWED = _NEEDED | {"android": ("device",), "ios": ("device",)}
_DARKEST = 3
"""No shade in a failed capture is brighter than this."""


@frozen
class Capture:
    mode: Mode = arg("interactive: the user drags a box", "fullscreen")
    window_id: int | None = arg("For window: an id from list_windows", None)
    x: int | None = arg("For region: its left edge on the screen", None)
    y: int | None = arg("For region: its top edge", None)
    width: int | None = arg("For region", None, low=1)
    height: int | None = arg("For region", None, low=1)
    device: str | None = arg("For android or ios: which, if there are several", None, low=1)

    def __attrs_post_init__(self) -> None:
        given = self.details()
        if missing := [name for name in _NEEDED.get(self.mode, ()) if name not in given]:
            raise ValueError(f"mode {self.mode} needs {', '.join(missing)}")
        # Ignoring these would capture more of the screen than was meant.
        if stray := [name for name in given if name not in _ALLOWED.get(self.mode, ())]:
            raise ValueError(f"mode {self.mode} takes no {', '.join(stray)}; set mode to match")

    def details(self) -> dict[str, Any]:
        names = fields_dict(Capture).keys() - {"mode"}
        return {k: v for k, v in asdict(self).items() if k in names and v is not None}


@frozen
class View(Capture):
    image_path: str | None = arg("Read this file of the workspace instead of capturing", None)
    prompt: str = arg("What you want to know about it", "", high=8000)

    def __attrs_post_init__(self) -> None:
        if self.image_path is not None and self.mode != "fullscreen":
            raise ValueError("give image_path or a mode, not both")
        super().__attrs_post_init__()


@frozen
class NoArguments:
    pass


async def _take_screenshot(call: Call, args: Capture) -> Result:
    what = "the user to drag a box" if args.mode == "interactive" else "the capture"
    image = call.host.store.keep_picture(await call.wait(args, lambda: _capture(args), what))
    text = f"Saved {image.width}x{image.height}: {image.file}\nanalyze_image reads it."
    return Result(text, picture_data(image))


async def _capture(args: Capture) -> Image:
    if args.mode == "android":
        png = await _phones.android(args.device)
    elif args.mode == "ios":
        png = await _phones.ios(args.device)
    else:
        png = await _screen.capture(args.mode, args.details())
    return await asyncio.to_thread(_checked, png)


def _checked(png: bytes) -> Image:
    from PIL import Image as Pillow

    try:
        picture = Pillow.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")
    except OSError:
        hint = "Try once more; if it happens again, tell the user."
        raise XuexiError("TOOL", "CAPTURE_FAILED", "What came back is no picture.", hint) from None
    if not picture.point(lambda shade: shade > _DARKEST).getbbox():
        hint = "The screen may be locked or asleep, or the program may forbid capture."
        raise XuexiError("WORLD", "BLACK_PICTURE", "The capture is all black.", hint)
    return Image(png, "image/png", *picture.size)


async def _list_windows(call: Call, args: NoArguments) -> Result:
    windows = await _screen.windows()
    lines = "\n".join(map(_window_line, windows))
    text = untrusted(lines, "windows") if windows else "No window is open."
    return Result(text, {"windows": windows})


def _window_line(window: dict[str, Any]) -> str:
    place = "{width}x{height} at {x},{y}".format(**window) if window["visible"] else "not on screen"
    return " ".join(f"[{window['id']}] {window['app']}: {window['title'][:200]} ({place})".split())


async def _view_image(call: Call, args: View) -> Result:
    # One wait round both steps, so that a call made again does not capture again.
    return await call.wait(args, lambda: _view(call, args), "the picture to be taken and read")


async def _view(call: Call, args: View) -> Result:
    if "analyze_image" not in (tool.name for tool in call.host.tools):
        hint = "The user must add `vision` to the preset's plugins."
        raise XuexiError("TOOL", "NO_CHANNEL", "Nothing in this preset reads pictures.", hint)
    path = args.image_path
    if path is None:
        taken = await call.host.use("take_screenshot", {"mode": args.mode, **args.details()})
        path = taken.data["file"]
    try:
        return await call.host.use("analyze_image", {"image_path": path, "prompt": args.prompt})
    except XuexiError as error:
        if args.image_path is None:
            error.hint += f" The capture is kept: {path}"
        raise


TOOLS = tuple(
    Tool(name, about, arguments, run, browser=False, read_only=True)
    for name, about, arguments, run in (
        ("view_image", "Capture the screen, or take a file, and have it read.", View, _view_image),
        ("take_screenshot", "Capture the screen to a PNG file.", Capture, _take_screenshot),
        ("list_windows", "The open windows, frontmost first.", NoArguments, _list_windows),
    )
)
