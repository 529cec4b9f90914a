"""What ``xuexi doctor`` says about Firefox and the connection to it."""

from __future__ import annotations

import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from attrs import evolve
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Check

from xuexi_bidi import system
from xuexi_bidi.locate import find_firefox
from xuexi_bidi.settings import Settings
from xuexi_bidi.wire import Wire

TESTED = 153


async def checks(settings: Settings, profile: Path) -> AsyncIterator[Check]:
    """Opens no window, and leaves the lasting profile alone."""
    name = "browser"
    try:
        if not settings.endpoint:
            mode = "headless" if settings.runs_headless() else "in a window"
            yield Check(name, True, f"{find_firefox(settings.path)}, {mode}, profile {profile}")
        name = "connection"
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            check = await _connection(evolve(settings, headless=True), Path(folder))
        yield check
    except XuexiError as error:
        yield Check(name, False, error.message, error.hint)


async def _connection(settings: Settings, profile: Path) -> Check:
    wire = await Wire.open(settings, profile)
    try:
        product = f"Firefox {wire.version}"
        if int(wire.version.partition(".")[0]) < TESTED:
            return Check("connection", False, f"{product} is too old", f"Update to {TESTED}.")
        if not settings.system_access:
            return Check("connection", True, f"{product} answers; camera use cannot be seen")
        tabs = (await wire.send("browsingContext.getTree", maxDepth=0))["contexts"]
        await system.run(wire, "system-camera", tabs[0]["context"])
        return Check("connection", True, f"{product} answers, and camera use can be seen")
    finally:
        await wire.close()
