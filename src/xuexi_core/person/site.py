"""A local page: a folder and one WebSocket, on loopback, under a path that cannot be guessed."""

from __future__ import annotations

import asyncio
import json
import mimetypes
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from xuexi_hookspecs import services

from xuexi_core.person import screen

MAX_MESSAGE_BYTES = 4 * 2**20
_TYPES = mimetypes.MimeTypes()  # Python's own table: the Windows registry calls scripts plain text


class _Socket:
    def __init__(self, connection: web.WebSocketResponse) -> None:
        self._connection = connection

    async def __aiter__(self) -> AsyncIterator[Any]:
        async for message in self._connection:
            if message.type is WSMsgType.TEXT:
                try:
                    value = json.loads(message.data)
                except (ValueError, RecursionError):
                    continue
                yield value

    async def send(self, message: Any) -> None:
        with suppress(ConnectionError):  # a closed page ends the iteration, which is how one learns
            await self._connection.send_json(message)


OnSocket = Callable[[services.Socket], Awaitable[None]]


class _Site:
    def __init__(self, folder: Path, on_socket: OnSocket, port: int) -> None:
        self._folder = folder.resolve()
        self._on_socket = on_socket
        self._host = f"127.0.0.1:{port}"
        self._root = f"/xuexi-local/{secrets.token_urlsafe(24)}/"
        self._talks: set[asyncio.Task[Any]] = set()
        self.url = f"http://{self._host}{self._root}index.html"

    def show(self) -> bool:
        return screen.show(self.url)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._only_ours])
        app.router.add_get(f"{self._root}socket", self._talk)
        app.router.add_get(self._root + "{name:.*}", self._file)
        app.on_response_prepare.append(self._add_policy)
        return app

    @web.middleware
    async def _only_ours(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = f"http://{self._host}"
        headers = request.headers
        if headers.get("Host") != self._host or headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden
        return await handler(request)

    async def _add_policy(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self' ws://{self._host}; "
            "img-src 'self' data: blob:; media-src 'self' data: blob:; object-src 'none'; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["X-Content-Type-Options"] = "nosniff"

    async def _file(self, request: web.Request) -> web.StreamResponse:
        name = Path(request.match_info["name"] or "index.html")
        with suppress(OSError, ValueError):
            path = None if name.anchor else (self._folder / name).resolve()
            if path and path.is_relative_to(self._folder) and path.is_file():
                kind = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
                return web.FileResponse(path, headers={"Content-Type": kind})
        raise web.HTTPNotFound

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        connection = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, timeout=1)
        await connection.prepare(request)
        talk = asyncio.create_task(self._converse(connection))
        self._talks.add(talk)
        talk.add_done_callback(self._talks.discard)
        await asyncio.wait([talk])
        if not talk.cancelled():
            talk.result()
        return connection

    async def _converse(self, connection: web.WebSocketResponse) -> None:
        try:
            await self._on_socket(_Socket(connection))
        finally:
            await connection.close()

    async def hang_up(self) -> None:
        """Close the sockets now: once it is shutting down, aiohttp reads no page's goodbye."""
        for talk in self._talks:
            talk.cancel()
        await asyncio.gather(*self._talks, return_exceptions=True)


@asynccontextmanager
async def serve(folder: Path, on_socket: OnSocket) -> AsyncIterator[services.Site]:
    """Serve ``folder`` for the length of the block. ``on_socket`` runs for each connection."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        site = _Site(folder, on_socket, listener.getsockname()[1])
        runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield site
        finally:
            await site.hang_up()
            await runner.cleanup()
