"""Where browsers, and their everyday profiles, are installed."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.launching import find_program

_COMMANDS = (
    "google-chrome-stable",
    "google-chrome",
    "microsoft-edge-stable",
    "microsoft-edge",
    "chromium",
    "chromium-browser",
    "chrome",
    "msedge",
)
_WINDOWS_FOLDERS = ("Google/Chrome", "Microsoft/Edge", "Chromium")


def find_browser(setting: str | None = None) -> Path:
    """The browser that the user named, or else the first one installed."""
    named = {
        "XUEXI_BROWSER_PATH": os.environ.get("XUEXI_BROWSER_PATH"),
        "cdp.path": setting,
        "DSH_BROWSER_PATH": os.environ.get("DSH_BROWSER_PATH"),
    }
    if found := find_program(named, [*_usual_places(sys.platform), *_COMMANDS]):
        return found
    raise XuexiError(
        "TOOL",
        "NO_BROWSER",
        "No Chrome, Edge or Chromium was found.",
        "Install one, or set XUEXI_BROWSER_PATH to its program file.",
    )


def _usual_places(platform: str) -> Iterator[Path]:
    if platform == "win32":
        roots = [os.environ.get(n) for n in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")]
        for folder in _WINDOWS_FOLDERS:
            program = "msedge.exe" if folder.endswith("Edge") else "chrome.exe"
            yield from (Path(root, folder, "Application", program) for root in roots if root)
    elif platform == "darwin":
        for name in ("Google Chrome", "Microsoft Edge", "Chromium"):
            for root in (Path("/"), Path.home()):
                yield root / "Applications" / f"{name}.app" / "Contents" / "MacOS" / name


def everyday_profiles(platform: str = sys.platform) -> list[Path]:
    """The default data folders of Chrome, Edge and Chromium, whether or not they exist."""
    if platform == "win32":
        root = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
        return [root / folder / "User Data" for folder in _WINDOWS_FOLDERS]
    if platform == "darwin":
        root = Path.home() / "Library" / "Application Support"
        return [root / folder for folder in ("Google/Chrome", "Microsoft Edge", "Chromium")]
    root = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return [root / folder for folder in ("google-chrome", "microsoft-edge", "chromium")]


def advertised(profile: Path) -> str | None:
    """The socket that a profile last announced. The file outlives the browser."""
    try:
        port, path = (profile / "DevToolsActivePort").read_text(encoding="utf-8").split()
    except (OSError, ValueError):
        return None
    return f"ws://127.0.0.1:{port}{path}" if port.isdecimal() and path.startswith("/") else None
