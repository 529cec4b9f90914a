"""What ``xuexi doctor`` says about the browser and the connection to it."""

from __future__ import annotations

import asyncio
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from urllib.parse import urlsplit

from attrs import evolve
from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Check

from xuexi_cdp.connect import SWITCH_ON, Connector
from xuexi_cdp.locate import advertised, everyday_profiles, find_browser
from xuexi_cdp.settings import Settings

OLDEST = 134
"""The first version that reports the start of every navigation."""
_PATIENCE_S = 20


async def checks(settings: Settings, profile: Path) -> AsyncIterator[Check]:
    """Opens no window, and does not make the everyday browser ask for consent."""
    name = "connection"
    try:
        if settings.everyday:
            yield await _everyday()
        elif settings.endpoint:
            yield await _connection(settings, profile, "answers at cdp.endpoint")
        else:
            name = "browser"
            mode = "headless" if settings.runs_headless() else "in a window"
            yield Check(name, True, f"{find_browser(settings.path)}, {mode}, profile {profile}")
            name = "connection"
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                trial = evolve(settings, headless=True)
                check = await _connection(trial, Path(folder), "starts and answers")
            yield check
    except XuexiError as error:
        yield Check(name, False, error.message, error.hint)


async def _connection(settings: Settings, profile: Path, does: str) -> Check:
    connector = Connector(settings, profile)
    try:
        async with asyncio.timeout(_PATIENCE_S if settings.endpoint else None):
            wire = await connector.connect()
        try:
            product = (await wire.browser.send("Browser.getVersion"))["product"]
        finally:
            await wire.close()
    except TimeoutError:
        raise faults.timed_out(_PATIENCE_S, "If the browser asks, choose Allow.") from None
    finally:
        await connector.release()
    major = product.partition("/")[2].partition(".")[0]
    if major.isdecimal() and int(major) < OLDEST:
        return Check("connection", False, f"{product} is too old", f"Update to {OLDEST} or later.")
    return Check("connection", True, f"{product} {does}")


async def _everyday() -> Check:
    for profile in everyday_profiles():
        if url := advertised(profile):
            try:
                _, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
            except OSError:
                continue
            writer.close()
            return Check("connection", True, f"remote debugging is on in {profile}")
    return Check("connection", False, "no everyday browser has remote debugging on", SWITCH_ON)
