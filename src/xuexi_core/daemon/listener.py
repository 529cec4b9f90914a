"""The background process's door: an address that only its user can use. See ``link``."""

import asyncio
import hmac
import json
import os
import secrets
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

from xuexi_core.daemon import link

Handler = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]

MAX_SOCKET_PATH_BYTES = 100
"""macOS allows 104, and Linux 108."""


@asynccontextmanager
async def listening(folder: Path, serve: Handler) -> AsyncIterator[None]:
    """Pass each connection that knows the secret to ``serve``. The caller holds the lock."""
    knock, answer = secrets.token_hex(16), secrets.token_hex(16)

    async def admit(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(ConnectionError, TimeoutError, asyncio.IncompleteReadError):
            async with asyncio.timeout(link.GREETING_LIMIT_S):
                heard = await reader.readexactly(len(knock) + 1)
            if server.is_serving() and hmac.compare_digest(heard, f"{knock}\n".encode()):
                writer.write(f"{answer}\n".encode())
                await serve(reader, writer)

    with ExitStack() as stack:
        server, address = await _bind(admit, folder, stack)
        stack.callback(server.close)
        published = {"version": link.VERSION, "pid": os.getpid(), "address": address}
        published |= {"knock": knock, "answer": answer}
        draft = folder / "address.new"
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(published), encoding="utf-8")
        stack.callback(_withdraw, draft.replace(folder / link.ADDRESS_FILE))
        yield


def _withdraw(file: Path) -> None:
    with suppress(OSError):  # on Windows, a client may have it open; a stale one does no harm
        file.unlink()


async def _bind(admit: Handler, folder: Path, stack: ExitStack) -> tuple[asyncio.Server, str | int]:
    if sys.platform == "win32":
        return await bind_port(admit)
    path = folder / "socket"
    if len(bytes(path)) > MAX_SOCKET_PATH_BYTES:
        # Not TMPDIR, which may be as long.
        short = stack.enter_context(tempfile.TemporaryDirectory(prefix="xuexi-", dir="/tmp"))
        path = Path(short, "socket")
    server = await asyncio.start_unix_server(admit, path, limit=link.MAX_REQUEST_BYTES)
    stack.callback(path.unlink, missing_ok=True)
    return server, str(path)


async def bind_port(admit: Handler) -> tuple[asyncio.Server, int]:
    """Listen on a free loopback port, for want of Unix sockets."""
    server = await asyncio.start_server(admit, "127.0.0.1", 0, limit=link.MAX_REQUEST_BYTES)
    return server, server.sockets[0].getsockname()[1]
