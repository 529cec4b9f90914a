"""``xuexi mcp``: the life of the server's process."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, redirect_stdout
from typing import Any

import click
from xuexi_hookspecs.commands import Launcher

from xuexi_mcp.names import preset_name


@click.command()
@click.option("--structured", is_flag=True, help="Also give each reply's JSON, for programs.")
@click.pass_obj
def mcp(launcher: Launcher, structured: bool) -> None:
    """Serve the tools to an MCP client over standard input and output.

    The client runs this command; `xuexi install HOST` tells it to.
    """
    asyncio.run(_run(launcher, structured))


async def _run(launcher: Launcher, structured: bool) -> None:
    async with AsyncExitStack() as stack:
        with _collector_paused(), redirect_stdout(sys.stderr):
            session = await stack.enter_async_context(launcher.open())
            from xuexi_mcp.server import SessionServer

        server = SessionServer(session, preset_name(launcher), structured=structured)
        serving, signalled = asyncio.create_task(server.serve_stdio()), _on_signal()
        endings: list[asyncio.Future[Any]] = [serving, signalled]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        with redirect_stdout(sys.stderr):
            await server.cancel_calls()
            await stack.aclose()
    if not serving.done():
        # The SDK reads standard input in a thread that nothing can interrupt.
        os._exit(128 + signalled.result())
    serving.result()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Start-up makes a great many objects and next to no garbage; looking for it is slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _on_signal() -> asyncio.Future[int]:
    """The number of the first signal that asks this process to end."""
    loop = asyncio.get_running_loop()
    signalled: asyncio.Future[int] = loop.create_future()

    def settle(number: int) -> None:
        if not signalled.done():
            signalled.set_result(number)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: loop.call_soon_threadsafe(settle, number))
    return signalled
