"""Where Firefox is installed."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.launching import find_program

_EDITIONS = ("Firefox", "Firefox Developer Edition", "Firefox Nightly")


def find_firefox(setting: str | None = None) -> Path:
    """The Firefox that the user named, or else the first one installed."""
    named = {"XUEXI_FIREFOX_PATH": os.environ.get("XUEXI_FIREFOX_PATH"), "bidi.path": setting}
    if found := find_program(named, [*usual_places(sys.platform), "firefox-esr", "firefox"]):
        return found
    hint = "Install it, or set XUEXI_FIREFOX_PATH to its program file."
    raise XuexiError("TOOL", "NO_BROWSER", "No Firefox was found.", hint)


def usual_places(platform: str) -> Iterator[Path]:
    if platform == "win32":
        roots = [os.environ.get(n) for n in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")]
        for folder in ("Mozilla Firefox", *_EDITIONS[1:]):
            yield from (Path(root, folder, "firefox.exe") for root in roots if root)
    elif platform == "darwin":
        for name in _EDITIONS:
            for root in (Path("/"), Path.home()):
                yield root / "Applications" / f"{name}.app" / "Contents" / "MacOS" / "firefox"
