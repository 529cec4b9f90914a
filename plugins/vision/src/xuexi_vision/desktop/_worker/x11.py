"""X11: windows by python-xlib, from a window manager that follows EWMH."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import takewhile
from typing import Any

from Xlib import X, display, error, protocol
from xuexi_hookspecs.errors import XuexiError

from xuexi_vision.desktop._worker.display import Window, hidden
from xuexi_vision.desktop._worker.stacked import StackedDisplay, program_name

RAISING_S = 5.0
_FROM_A_PAGER = 2
"""The source of a request that a window manager does not take for focus stealing."""


class X11Display(StackedDisplay):
    @cached_property
    def _server(self) -> Any:
        return display.Display()

    @cached_property
    def _root(self) -> Any:
        return self._server.screen().root

    def windows(self) -> list[Window]:
        if self._property(self._root, "_NET_SUPPORTING_WM_CHECK") is None:
            message = "No window manager is running that lists its windows."
            raise XuexiError("TOOL", "UNSUPPORTED", message, "Use mode fullscreen or region.")
        found = []
        for number in reversed(self._stack()):
            with suppress(error.XError):  # It closed meanwhile.
                found.append(self._window(number))
        return found

    @contextmanager
    def _lifted(self, window: Window) -> Iterator[None]:
        before = self._active()
        try:
            if not self._activate(window.id):
                raise hidden(window, "could not be brought to the front")
            if cover := self._cover(window):
                raise hidden(window, f"is under window {cover.id}, which stays on top")
            yield
        finally:
            if before != window.id and before in self._stack():
                self._activate(before)

    def _cover(self, window: Window) -> Window | None:
        """Another program's window over a good part of this one. A panel's edge does not count."""
        for other in takewhile(lambda each: each.id != window.id, self.windows()):
            shared = other.within(window) if other.visible and other.app != window.app else None
            if shared and shared.width * shared.height * 20 > window.width * window.height:
                return other
        return None

    def _window(self, number: int) -> Window:
        native = self._server.create_resource_object("window", number)
        size, corner = native.get_geometry(), self._root.translate_coords(native, 0, 0)
        if name := self._property(native, "_NET_WM_NAME"):
            title = name.decode("utf-8", "replace")
        else:
            title = (self._property(native, "WM_NAME") or b"").decode("latin-1")
        (pid, *_) = self._property(native, "_NET_WM_PID") or [-1]
        app = (native.get_wm_class() or [""])[-1] or program_name(pid)
        states = self._property(native, "_NET_WM_STATE") or ()
        minimised = self._server.get_atom("_NET_WM_STATE_HIDDEN") in states
        visible = native.get_attributes().map_state == X.IsViewable and not minimised
        return Window(corner.x, corner.y, size.width, size.height, number, app, title, visible)

    def _stack(self) -> list[int]:
        return list(self._property(self._root, "_NET_CLIENT_LIST_STACKING") or ())

    def _active(self) -> int:
        return int((self._property(self._root, "_NET_ACTIVE_WINDOW") or [0])[0])

    def _activate(self, number: int) -> bool:
        request = protocol.event.ClientMessage(
            window=number,
            client_type=self._server.get_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [_FROM_A_PAGER, X.CurrentTime, 0, 0, 0]),
        )
        self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        deadline = time.monotonic() + RAISING_S
        while self._active() != number and time.monotonic() < deadline:
            time.sleep(0.05)
        return self._active() == number

    def _property(self, native: Any, name: str) -> Any:
        found = native.get_full_property(self._server.get_atom(name), X.AnyPropertyType)
        return found.value if found else None
