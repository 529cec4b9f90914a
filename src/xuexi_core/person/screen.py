"""The person's screen, and their everyday browser."""

from __future__ import annotations

import os
import subprocess
import sys
import threading


def has_screen() -> bool:
    """Whether a window opened here would be seen. ``BROWSER`` names a way to open one."""
    if any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")):
        return True
    return sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ


def show(url: str) -> bool:
    """Open ``url`` in a new window; False if there is no screen."""
    if not has_screen():
        return False
    # In this process, `webbrowser` might block, and the browser would share our standard streams,
    # which may be carrying a protocol.
    opener = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-n", url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=opener.wait, daemon=True).start()
    return True
