"""A small process that holds the connection to Firefox, and tidies up however xuexi ends.

Firefox allows one session, keeps it when its socket drops, and lets nobody take it over. A xuexi
that was killed would lock every later one out, and leave a headless browser running. So the socket
is held here, and messages pass, one to a line, over standard input and output, which the system
closes for us.

The first line in is the settings and the profile. The first line out is ``{}``, or an error.
"""

from __future__ import annotations

import json
import os
import queue
import shutil
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect
from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi.launch import Process, advertised
from xuexi_bidi.settings import Settings

QUIT_LIMIT_S = 15
START_IT = (
    "Start it with --remote-debugging-port and --remote-allow-system-access, "
    "or unset bidi.endpoint to have one launched."
)


def main() -> None:
    order = json.loads(sys.stdin.buffer.readline())
    settings, profile = Settings(**order["settings"]), Path(order["profile"])
    with ExitStack() as cleanup:
        try:
            socket, doomed = _reach(settings, profile, cleanup)
        except XuexiError as error:
            _say(json.dumps(error.as_json()))
            return
        _say("{}")
        _relay(socket, "browser.close" if doomed else "session.end")
        if doomed:
            doomed.exited(QUIT_LIMIT_S)


def _reach(
    settings: Settings, profile: Path, cleanup: ExitStack
) -> tuple[ClientConnection, Process | None]:
    """The socket, and the browser if it is to quit with us. One with a window is the person's."""
    if settings.endpoint:
        return _open(settings.endpoint, cleanup), None
    if address := advertised(profile):
        with suppress(XuexiError):
            return _open(address, cleanup), None
    if settings.throwaway:
        cleanup.callback(shutil.rmtree, profile, ignore_errors=True)
    process = Process(settings, profile)
    doomed = settings.throwaway or settings.runs_headless()
    if doomed:
        cleanup.callback(process.kill)
    return _open(process.wait_for_address(), cleanup), process if doomed else None


def _open(address: str, cleanup: ExitStack) -> ClientConnection:
    parts = urlsplit(address)
    scheme = "wss" if parts.scheme in ("https", "wss") else "ws"
    try:
        socket = connect(
            f"{scheme}://{parts.netloc}/session",
            proxy=None,
            max_size=None,
            compression=None,
            ping_interval=None,
            close_timeout=1,
        )
    except (OSError, WebSocketException) as error:
        where = parts.netloc.rpartition("@")[2]
        raise faults.browser_gone(f"No Firefox answers at {where}: {error}.", START_IT) from None
    return cleanup.enter_context(socket)


def _relay(socket: ClientConnection, farewell: str) -> None:
    """Pass messages until either side goes. If it is xuexi, say ``farewell`` to Firefox."""
    ended: queue.SimpleQueue[None] = queue.SimpleQueue()
    leaving = threading.Event()

    def from_firefox() -> None:
        with suppress(WebSocketException):
            for message in socket:
                if not leaving.is_set():
                    _say(str(message))
                elif json.loads(message).get("id") == 0:
                    break
        ended.put(None)

    def from_xuexi() -> None:
        with suppress(WebSocketException, OSError):
            for line in sys.stdin.buffer:
                socket.send(line, text=True)
            leaving.set()
            socket.send(json.dumps({"id": 0, "method": farewell, "params": {}}))
        threading.Event().wait(QUIT_LIMIT_S)
        ended.put(None)

    for job in (from_firefox, from_xuexi):
        threading.Thread(target=job, daemon=True).start()
    ended.get()


def _say(line: str) -> None:
    with suppress(OSError):  # xuexi has gone, as the end of standard input will tell.
        sys.stdout.buffer.write(f"{line}\n".encode())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
    os._exit(0)  # A normal exit aborts while a thread is reading standard input.
