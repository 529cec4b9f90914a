"""macOS: windows by Quartz, and the system's own screencapture for a window or a selection."""

from __future__ import annotations

import subprocess
from typing import Any

import Quartz
from PIL import Image as Pillow
from xuexi_hookspecs.errors import XuexiError

from xuexi_vision.desktop._programs import LIMIT_S, scratch_png
from xuexi_vision.desktop._worker.display import Display, Window, hidden, no_selection


class MacDisplay(Display):
    def __init__(self) -> None:
        # Without leave macOS reports no error: it gives the wallpaper, and windows with no titles.
        if not (Quartz.CGPreflightScreenCaptureAccess() or Quartz.CGRequestScreenCaptureAccess()):
            hint = (
                "In System Settings > Privacy & Security > Screen Recording, the user must allow "
                "the program that runs xuexi, and then restart it."
            )
            raise XuexiError("TOOL", "NO_PERMISSION", "macOS does not allow screen capture.", hint)
        super().__init__()

    def windows(self) -> list[Window]:
        options = (
            Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        )
        listed = Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or ()
        return [_window(each) for each in listed if each["kCGWindowLayer"] == 0]

    def interactive(self, seconds: float) -> Pillow.Image:
        try:
            picture = _screencapture("-i", seconds=seconds)
        except subprocess.TimeoutExpired:
            raise no_selection(cancelled=False) from None
        if picture is None:
            raise no_selection(cancelled=True)
        return picture

    def _photograph(self, window: Window) -> Pillow.Image:
        if (picture := _screencapture(f"-l{window.id}", seconds=LIMIT_S)) is None:
            raise hidden(window, "could not be captured")
        return picture


def _window(info: Any) -> Window:
    x, y, width, height = (int(info["kCGWindowBounds"][k]) for k in ("X", "Y", "Width", "Height"))
    app, title = (str(info.get(key) or "") for key in ("kCGWindowOwnerName", "kCGWindowName"))
    return Window(x, y, width, height, int(info["kCGWindowNumber"]), app, title, visible=True)


def _screencapture(option: str, seconds: float) -> Pillow.Image | None:
    """With no sound and no shadow. It writes no file if the person cancels."""
    with scratch_png() as file:
        argv = ["screencapture", "-x", "-o", option, str(file)]
        subprocess.run(argv, capture_output=True, timeout=seconds, check=False)
        return Pillow.open(file).convert("RGBA") if file.exists() else None
