"""Waiting on evidence."""

from __future__ import annotations

import asyncio
import inspect
import time
from collections.abc import Callable
from typing import Any

PATIENCE_S = 20.0


async def until(probe: Callable[[], Any], timeout: float = PATIENCE_S) -> Any:
    """Call ``probe``, awaiting it if need be, until it gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while True:
        value = probe()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        if time.monotonic() > deadline:
            raise AssertionError(f"Still {value!r} after {timeout:g} s")
        await asyncio.sleep(0.02)
