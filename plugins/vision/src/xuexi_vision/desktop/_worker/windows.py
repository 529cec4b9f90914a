"""Microsoft Windows: windows by PyWinCtl and pywin32."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pywinctl
import win32con
import win32gui

from xuexi_vision.desktop._worker.display import Window, hidden
from xuexi_vision.desktop._worker.stacked import StackedDisplay, program_name


class WindowsDisplay(StackedDisplay):
    def windows(self) -> list[Window]:
        found = []
        for native in pywinctl.getAllWindows():
            with suppress(win32gui.error):  # It closed meanwhile.
                found.append(_window(native))
        return [window for window in found if window.title and window.width and window.height]

    @contextmanager
    def _lifted(self, window: Window) -> Iterator[None]:
        # A program in the background may not take the focus, but it may put a window on top.
        was_on_top = (
            win32gui.GetWindowLong(window.id, win32con.GWL_EXSTYLE) & win32con.WS_EX_TOPMOST
        )
        before = win32gui.GetForegroundWindow()
        try:
            _place(window.id, under=win32con.HWND_TOPMOST)
        except win32gui.error:
            raise hidden(window, "could not be brought to the front") from None
        try:
            yield
        finally:
            with suppress(win32gui.error):
                if not was_on_top:
                    _place(window.id, under=win32con.HWND_NOTOPMOST)
                    _place(before, under=win32con.HWND_TOP)


def _place(handle: int, under: int) -> None:
    only_order = win32con.SWP_NOMOVE | win32con.SWP_NOSIZE | win32con.SWP_NOACTIVATE
    win32gui.SetWindowPos(handle, under, 0, 0, 0, 0, only_order)


def _window(native: Any) -> Window:
    left, top, right, bottom = native.rect if native.isMinimized else native.getClientFrame()
    app = program_name(native.getPID() or -1)
    place = (left, top, right - left, bottom - top)
    return Window(*place, native.getHandle(), app, native.title, visible=not native.isMinimized)
