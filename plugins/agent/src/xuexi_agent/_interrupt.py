"""Ctrl-C as the end of one piece of work, not of the program."""

from __future__ import annotations

import asyncio
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


class Interrupted(Exception):
    """The person pressed Ctrl-C."""


async def interruptible(work: Coroutine[Any, Any, T]) -> T:
    """Cancel ``work`` at Ctrl-C, let it clean up, and raise :class:`Interrupted`."""
    task = asyncio.ensure_future(work)
    pressed = False

    def on_ctrl_c(*_: object) -> None:
        nonlocal pressed
        if pressed:
            raise KeyboardInterrupt
        pressed = True
        task.get_loop().call_soon_threadsafe(task.cancel)

    with _handling_sigint(on_ctrl_c):
        try:
            return await task
        except asyncio.CancelledError:
            if pressed:
                raise Interrupted from None
            raise


@contextmanager
def _handling_sigint(handler: Callable[..., None]) -> Iterator[None]:
    # Not loop.add_signal_handler, which Windows lacks. Only the main thread gets signals.
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
