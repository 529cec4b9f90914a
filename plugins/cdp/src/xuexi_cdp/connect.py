"""Getting a socket to the browser that the settings name."""

from __future__ import annotations

import asyncio
import http.client
import json
import shutil
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from websockets.exceptions import InvalidStatus, WebSocketException
from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp.launch import Process
from xuexi_cdp.locate import advertised, everyday_profiles, find_browser
from xuexi_cdp.settings import Settings
from xuexi_cdp.wire import Wire

CONSENT_LIMIT_S = 120
"""The everyday browser holds the handshake until the person answers its prompt."""
SWITCH_ON = (
    "Open the browser (Chrome 144 or later) and switch on remote debugging at "
    "chrome://inspect/#remote-debugging. If it is on, set cdp.endpoint to the address shown there."
)
_START_IT = (
    "Start it with --remote-debugging-port and a --user-data-dir of its own, "
    "or unset cdp.endpoint to have one launched."
)


class UnreachableError(XuexiError):
    """No browser listens at an address."""

    def __init__(self, address: str, why: object) -> None:
        where = urlsplit(address).netloc.rpartition("@")[2]
        super().__init__(
            "TOOL", "BROWSER_GONE", f"No browser answers at {where}: {why}.", _START_IT
        )


class Connector:
    """Connects, and answers for any browser that it had to launch."""

    def __init__(self, settings: Settings, profile: Path) -> None:
        self._settings = settings
        self._profile = profile
        self._process: Process | None = None

    async def connect(self) -> Wire:
        if self._settings.endpoint:
            url = await asyncio.to_thread(socket_address, self._settings.endpoint)
            return await self._open(url, CONSENT_LIMIT_S)
        if self._settings.everyday:
            return await self._everyday()
        return await self._own()

    async def release(self) -> None:
        process, self._process = self._process, None
        if process:
            await asyncio.to_thread(process.release)
        if process and self._settings.throwaway:
            await asyncio.to_thread(process.kill)
            await asyncio.to_thread(shutil.rmtree, self._profile, ignore_errors=True)

    async def _everyday(self) -> Wire:
        for url in filter(None, map(advertised, everyday_profiles())):
            with suppress(UnreachableError):
                return await self._open(url, CONSENT_LIMIT_S)
        raise faults.browser_gone("Your everyday browser is not open to xuexi.", SWITCH_ON)

    async def _own(self) -> Wire:
        program = find_browser(self._settings.path)
        timeout = self._settings.timeout()
        if url := advertised(self._profile):
            with suppress(UnreachableError):
                return await self._open(url, timeout)
        await self.release()
        self._process = Process(program, self._profile, headless=self._settings.runs_headless())
        url = await asyncio.to_thread(self._process.wait_for_socket)
        return await self._open(url, CONSENT_LIMIT_S)

    async def _open(self, url: str, patience: float) -> Wire:
        try:
            return await Wire(url, self._settings.timeout()).start_session(patience)
        except TimeoutError:
            raise faults.browser_gone(
                f"The browser did not accept the connection within {patience:g} s.",
                "If it is asking whether to allow remote debugging, the person has to answer.",
            ) from None
        except (OSError, WebSocketException) as error:
            if isinstance(error, InvalidStatus) and error.response.status_code == 403:
                raise faults.browser_gone(
                    "The browser declined the connection.",
                    "Ask the person before trying again: they have to choose Allow at its prompt.",
                ) from None
            raise UnreachableError(url, error) from None


def socket_address(endpoint: str) -> str:
    """The browser's WebSocket at an endpoint. Blocks, and never goes through a proxy."""
    parts = urlsplit(endpoint)
    if parts.scheme in ("ws", "wss") and parts.path.strip("/"):
        return endpoint
    secure = parts.scheme in ("https", "wss")
    kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
    try:
        with closing(kind(parts.hostname or "", parts.port, timeout=10)) as connection:
            connection.request("GET", f"{parts.path.rstrip('/')}/json/version")
            response = connection.getresponse()
            if response.status == 404:
                path = _consenting_path(parts.port)
            else:
                path = urlsplit(json.loads(response.read(1 << 16))["webSocketDebuggerUrl"]).path
    except OSError as error:
        raise UnreachableError(endpoint, error.strerror or error) from None
    except (http.client.HTTPException, ValueError, LookupError, TypeError):
        raise UnreachableError(endpoint, "something else is listening there") from None
    return f"{'wss' if secure else 'ws'}://{parts.netloc}{path}"


def _consenting_path(port: int | None) -> str:
    """A browser opened by its remote-debugging switch serves no HTTP."""
    announced = map(urlsplit, filter(None, map(advertised, everyday_profiles())))
    return next((url.path for url in announced if url.port == port), "/devtools/browser")
