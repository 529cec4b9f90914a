"""A still of the screen laid over the screen, on which the person drags a box."""

from __future__ import annotations

import io
import tkinter as tk
from contextlib import suppress

from PIL import Image as Pillow
from PIL import ImageEnhance

from xuexi_vision.desktop._worker.display import Box, no_selection

INVITATION = (
    "xuexi: drag a box round what to show. Esc cancels.\n拖动鼠标框选要看的区域，按 Esc 取消。"
)
SMALLEST = 4
"""A drag of fewer pixels is a stray click."""


class Selection:
    def __init__(self, still: Pillow.Image, place: Box) -> None:
        self._still = still
        self._start: tuple[int, int] | None = None
        self._chosen: tuple[int, int, int, int] | None = None
        self._cancelled = False
        self._root = tk.Tk(className="xuexi-selection")
        self._root.overrideredirect(True)
        self._root.attributes("-topmost", True)
        self._root.geometry(f"{place.width}x{place.height}+{place.x}+{place.y}")
        self._canvas = tk.Canvas(self._root, cursor="crosshair", highlightthickness=0)
        self._canvas.pack(fill="both", expand=True)
        self._backdrop = _for_tk(ImageEnhance.Brightness(still).enhance(0.7))
        self._canvas.create_image(0, 0, image=self._backdrop, anchor="nw")
        self._frame = self._canvas.create_rectangle(0, 0, 0, 0, outline="#ffd400", width=2)
        self._invite()
        self._root.bind("<ButtonPress-1>", self._press)
        self._root.bind("<B1-Motion>", self._drag)
        self._root.bind("<ButtonRelease-1>", self._release)
        self._root.bind("<Escape>", self._cancel)
        self._root.bind("<ButtonRelease-3>", self._cancel)

    def wait(self, seconds: float) -> Pillow.Image:
        self._root.after(round(seconds * 1000), self._root.quit)
        self._root.wait_visibility()
        self._root.focus_force()
        with suppress(tk.TclError):  # Another program holds the keyboard; a right click cancels.
            self._root.grab_set_global()
        self._root.title("xuexi selection")
        self._root.mainloop()
        self._root.destroy()
        if self._chosen is None:
            raise no_selection(cancelled=self._cancelled)
        return self._still.crop(self._chosen)

    def _invite(self) -> None:
        words = self._canvas.create_text(
            28, 24, text=INVITATION, anchor="nw", fill="white", font=("TkDefaultFont", 14)
        )
        left, top, right, bottom = self._canvas.bbox(words)
        self._canvas.create_rectangle(left - 12, top - 8, right + 12, bottom + 8, fill="#202020")
        self._canvas.tag_raise(words)

    def _press(self, event: tk.Event[tk.Misc]) -> None:
        self._start = (event.x, event.y)

    def _drag(self, event: tk.Event[tk.Misc]) -> None:
        self._canvas.coords(self._frame, *self._corners(event))

    def _release(self, event: tk.Event[tk.Misc]) -> None:
        left, top, right, bottom = corners = self._corners(event)
        if min(right - left, bottom - top) >= SMALLEST:
            self._chosen = corners
            self._root.quit()

    def _cancel(self, event: tk.Event[tk.Misc]) -> None:
        self._cancelled = True
        self._root.quit()

    def _corners(self, event: tk.Event[tk.Misc]) -> tuple[int, int, int, int]:
        x, y = self._start or (event.x, event.y)
        return min(x, event.x), min(y, event.y), max(x, event.x), max(y, event.y)


def _for_tk(picture: Pillow.Image) -> tk.PhotoImage:
    # Not ImageTk, which cannot find a Tk that is linked into Python statically.
    buffer = io.BytesIO()
    picture.save(buffer, "ppm")
    return tk.PhotoImage(data=buffer.getvalue())
