"""The desktop, reached through a process of its own for each request.

The libraries connect to the display when imported, change the process's DPI awareness, or need its
main thread, and a lost display can end the process. None of that may happen to the host.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Check

from xuexi_vision.desktop._programs import LIMIT_S, run, scratch_png

SELECTION_S = 90.0


async def capture(mode: str, details: Mapping[str, Any]) -> bytes:
    patience = {"seconds": SELECTION_S} if mode == "interactive" else {}
    with scratch_png() as file:
        await _ask(mode, file=str(file), **details, **patience)
        return file.read_bytes()


async def windows() -> list[dict[str, Any]]:
    return list(await _ask("windows"))


async def check() -> Check:
    try:
        return Check("screen", True, await _ask("size"))
    except XuexiError as error:
        return Check("screen", False, error.message, error.hint)


async def _ask(job: str, **arguments: Any) -> Any:
    _require_display()
    # -P keeps the workspace's files from being imported in place of libraries.
    argv = [sys.executable, "-P", "-m", f"{__package__}._worker", job, json.dumps(arguments)]
    limit_s = LIMIT_S + arguments.get("seconds", 0)
    reply = json.loads(await run("Screen capture", *argv, limit_s=limit_s))
    if "error" in reply:
        raise XuexiError(**reply["error"])
    return reply["value"]


def _require_display() -> None:
    if sys.platform in ("win32", "darwin"):
        return
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        message = "This is a Wayland session, where one program cannot see another's windows."
        hint = (
            "The user can save a screenshot into the workspace for analyze_image, "
            "or log in to an X11 session."
        )
        raise XuexiError("TOOL", "UNSUPPORTED", message, hint)
    if not os.environ.get("DISPLAY"):
        hint = "Start xuexi from the desktop, or pass DISPLAY and XAUTHORITY on to it."
        raise XuexiError("TOOL", "NO_SCREEN", "There is no screen: DISPLAY is not set.", hint)
