"""What is the same on every system: pixels, by mss."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import mss
from attrs import frozen
from PIL import Image as Pillow
from xuexi_hookspecs.errors import XuexiError


@frozen
class Box:
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def of(cls, monitor: Mapping[str, Any]) -> Box:
        return cls(monitor["left"], monitor["top"], monitor["width"], monitor["height"])

    def __str__(self) -> str:
        return f"{self.width}x{self.height} at {self.x},{self.y}"

    def within(self, other: Box) -> Box | None:
        """The part of this that lies in ``other``."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None


@frozen
class Window(Box):
    id: int
    app: str
    title: str
    visible: bool


class Display(ABC):
    """Has a method for each mode of capture, of the same name."""

    def __init__(self) -> None:
        try:
            self._mss = mss.MSS()
        except mss.ScreenShotError as error:
            hint = "Start xuexi from the desktop, as the user who is logged in there."
            message = f"The screen cannot be reached: {error}."
            raise XuexiError("TOOL", "NO_SCREEN", message, hint) from None
        self.whole = Box.of(self._mss.monitors[0])
        """All the monitors together."""

    @abstractmethod
    def windows(self) -> list[Window]:
        """Frontmost first."""

    @abstractmethod
    def interactive(self, seconds: float) -> Pillow.Image:
        """What the person drags a box round."""

    @abstractmethod
    def _photograph(self, window: Window) -> Pillow.Image:
        """The window itself, even if another lies over it."""

    def fullscreen(self) -> Pillow.Image:
        return self._grab(Box.of(self._mss.primary_monitor))

    def region(self, x: int, y: int, width: int, height: int) -> Pillow.Image:
        box = Box(x, y, width, height)
        if box.within(self.whole) != box:
            hint = f"The screen is {self.whole}."
            raise XuexiError("ARG", "OUT_OF_RANGE", f"{box} is not all on the screen.", hint)
        return self._grab(box)

    def window(self, window_id: int) -> Pillow.Image:
        window = next((each for each in self.windows() if each.id == window_id), None)
        if window is None:
            message = f"There is no window {window_id}."
            raise XuexiError("WORLD", "NO_WINDOW", message, "list_windows gives those open now.")
        if not (window.visible and window.within(self.whole)):
            raise hidden(window, "is minimised, off the screen or on another desktop")
        return self._photograph(window)

    def _grab(self, box: Box) -> Pillow.Image:
        shot = self._mss.grab((box.x, box.y, box.x + box.width, box.y + box.height))
        return Pillow.frombytes("RGB", shot.size, shot.bgra, "raw", "BGRX")


def hidden(window: Window, why: str) -> XuexiError:
    hint = "Ask the user to bring it into view."
    return XuexiError("WORLD", "WINDOW_HIDDEN", f"Window {window.id} {why}.", hint)


def no_selection(*, cancelled: bool) -> XuexiError:
    message = "The user cancelled the selection." if cancelled else "No box was dragged in time."
    return XuexiError("WORLD", "NO_SELECTION", message, "Ask them what they want to show you.")
