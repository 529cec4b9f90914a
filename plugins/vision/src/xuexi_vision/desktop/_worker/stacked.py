"""What Windows and X11 share: a window is lifted to be seen, and a selection is drawn with Tk."""

from __future__ import annotations

import time
from abc import abstractmethod
from contextlib import AbstractContextManager

import psutil
from PIL import Image as Pillow
from xuexi_hookspecs.errors import XuexiError

from xuexi_vision.desktop._worker.display import Display, Window

REPAINT_S = 0.25
MOST_LOOKS = 6


class StackedDisplay(Display):
    @abstractmethod
    def _lifted(self, window: Window) -> AbstractContextManager[None]:
        """Keep the window in front for a while, since a covered one has no pixels to read."""

    def interactive(self, seconds: float) -> Pillow.Image:
        try:
            from xuexi_vision.desktop._worker.selection import Selection
        except ImportError:
            hint = "Install it (python3-tk on Debian and Ubuntu), or use mode region."
            message = "Selecting needs Tk, which this Python lacks."
            raise XuexiError("TOOL", "UNSUPPORTED", message, hint) from None
        return Selection(self._grab(self.whole), self.whole).wait(seconds)

    def _photograph(self, window: Window) -> Pillow.Image:
        """Two looks that agree, or the last of several where something keeps moving."""
        box = window.within(self.whole) or window
        last = None
        with self._lifted(window):
            for _ in range(MOST_LOOKS):
                time.sleep(REPAINT_S)
                if (picture := self._grab(box)) == last:
                    break
                last = picture
        return picture


def program_name(pid: int) -> str:
    try:
        return str(psutil.Process(pid).name())
    except (psutil.Error, ValueError):
        return ""
