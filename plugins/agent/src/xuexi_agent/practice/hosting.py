"""Host a small site on the loopback interface, beside whatever the caller is doing."""

import asyncio
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Protocol

import click
import jinja2
from aiohttp import web

HOST = "127.0.0.1"


class Site(Protocol):
    """A running site with named entrances."""

    def url(self, name: str, /) -> str: ...


class Templates:
    """A folder of Jinja templates, in which values are escaped."""

    def __init__(self, folder: Path) -> None:
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(folder, encoding="utf-8"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
        )

    def page(self, name: str, /, **values: object) -> web.Response:
        """Render a template as a response that the browser will not keep."""
        html = self._environment.get_template(name).render(values)
        headers = {"Cache-Control": "no-store"}
        return web.Response(text=html, content_type="text/html", headers=headers)


@contextmanager
def hosted(app: web.Application, port: int) -> Iterator[str]:
    """Serve `app` from a thread of its own and give its origin. Port 0 takes any free one."""
    stop: Future[None] = Future()
    # The socket listens at once, so a client that is quicker than the thread just waits.
    with socket.create_server((HOST, port)) as listener, ThreadPoolExecutor(1, "site") as thread:
        origin = f"http://{HOST}:{listener.getsockname()[1]}"
        serving = thread.submit(asyncio.run, _serve(app, listener, stop))
        try:
            yield origin
        finally:
            stop.set_result(None)
            serving.result()


async def _serve(app: web.Application, listener: socket.socket, stop: Future[None]) -> None:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        await asyncio.wrap_future(stop)
    finally:
        await runner.cleanup()


def serving_command(
    serve: Callable[[int], AbstractContextManager[Site]], names: Iterable[str], summary: str
) -> click.Command:
    """Make a command that prints a site's addresses and serves it until interrupted."""

    @click.command(help=summary)
    @click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: a free one.")
    def command(port: int) -> None:
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            try:
                site = stack.enter_context(serve(port))
            except OSError as error:
                problem = f"Cannot listen on port {port}: {error.strerror}. Try another --port."
                raise click.ClickException(problem) from error
            for name in names:
                click.echo(f"{name}: {site.url(name)}")
            while True:
                time.sleep(3600)  # unlike a wait on a lock, Ctrl-C ends this on Windows too

    return command
