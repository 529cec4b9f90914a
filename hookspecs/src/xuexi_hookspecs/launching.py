"""What every driver needs in order to find a browser: its program, or its endpoint."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import urlsplit

from xuexi_hookspecs.errors import XuexiError


def find_program(named: Mapping[str, str | None], usual: Iterable[str | Path]) -> Path | None:
    """The first program that the user named, by setting or variable, or else a usual one.

    A name that leads to no program is ``NO_BROWSER``, never a reason to fall back.
    """
    for source, text in named.items():
        if text and text.strip():
            return _named(source, text)
    return next((Path(found) for each in usual if (found := shutil.which(str(each)))), None)


def _named(source: str, text: str) -> Path:
    # Windows keeps the quotes of `set NAME="C:\Program Files\..."` in the value.
    path = Path(text.strip().strip('"')).expanduser()
    if found := shutil.which(str(path)):
        return Path(found).absolute()
    fault = "is not a program" if path.exists() else "does not exist"
    raise XuexiError(
        "TOOL",
        "NO_BROWSER",
        f"{source} names {path}, which {fault}.",
        "Point it at the browser's program file, or unset it to have one found.",
    )


def has_display() -> bool:
    """Whether a window can be opened."""
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def is_endpoint(text: str) -> bool:
    """Whether this is an http or ws address."""
    try:
        parts = urlsplit(text)
        known = parts.scheme in ("http", "https", "ws", "wss")
        return known and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def endpoint_name(endpoint: str) -> str:
    """A value for ``Driver.browser`` that is alike however loopback is spelt."""
    parts = urlsplit(endpoint)
    host = "127.0.0.1" if parts.hostname in ("localhost", "::1") else parts.hostname
    return f"{host}:{parts.port}"
