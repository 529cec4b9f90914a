"""The background process at work: it serves calls until it is idle or told to stop."""

import asyncio
import faulthandler
import json
import logging
import os
import sys
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Reply

from xuexi_core.daemon import answers, link
from xuexi_core.daemon.caller import Caller, installation
from xuexi_core.daemon.link import Message
from xuexi_core.daemon.listener import listening
from xuexi_core.daemon.sessions import Sessions, busy
from xuexi_core.wording import describe

IDLE_S = 1800.0
FIRST_CALL_S = 5.0
"""A process that lost a race to start may get its turn late, when nobody wants it any more."""
CLOSING_LIMIT_S = 40

_log = logging.getLogger(__name__)


class Daemon:
    """Serves one request on each connection: a call, or the wish that it stop."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._installation = installation(sys.prefix, os.environ)
        self._sessions = Sessions()
        self._stopping: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._closed = asyncio.Event()
        self._connections: set[asyncio.Task[Any] | None] = set()
        self._calls: set[asyncio.Task[Any] | None] = set()
        self._idle_s = FIRST_CALL_S
        self._used_at = time.monotonic()
        self._stirred = asyncio.Event()

    def stop(self) -> None:
        """Cancel the running calls, close the sessions, and let :meth:`run` return."""
        if not self._stopping.done():
            self._stopping.set_result(None)
        self._stirred.set()

    async def run(self) -> None:
        async with listening(self._folder, self._serve):
            await self._until_idle_or_stopped()
        # A plugin that never ends must not keep the next process out.
        faulthandler.dump_traceback_later(CLOSING_LIMIT_S, exit=True)
        await _finish(self._calls)
        await self._sessions.close_unused(0)
        self._closed.set()
        await _finish(self._connections)

    async def _until_idle_or_stopped(self) -> None:
        while not self._stopping.done():
            self._stirred.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), self._idle_s / 10)
            await self._sessions.close_unused(self._idle_s)
            if not self._connections and time.monotonic() - self._used_at >= self._idle_s:
                self.stop()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with _member(self._connections):
            line = await asyncio.wait_for(reader.readuntil(), link.GREETING_LIMIT_S)
            request = json.loads(line)
            if "stop" in request:
                self.stop()
                await self._closed.wait()
                writer.write(link.encode({"stopped": True}))
            else:
                writer.write(link.encode(await self._answer(request, reader, writer)))
            self._used_at = time.monotonic()
            await asyncio.wait_for(writer.drain(), link.GREETING_LIMIT_S)

    async def _answer(
        self, request: Any, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> Message:
        words, caller, notice = request["words"], Caller(**request["caller"]), ""
        try:
            if self._makes_way_for(caller):
                return {"restart": "The installation changed, so this is a new session."}
            self._set_idle_limit(caller)
            with _member(self._calls):
                async with self._sessions.use(request["options"], caller) as (session, notice):
                    call = answers.run(session, words, lambda note: writer.write(link.encode(note)))
                    reply = await self._while_wanted(call, reader)
        except XuexiError as error:
            reply = answers.refusal(error)
        except Exception as error:
            _log.exception("A call failed")
            hint = f"See {self._folder / link.LOG_FILE}."
            reply = answers.refusal(XuexiError("TOOL", "DAEMON_FAILED", describe(error), hint))
        finally:
            if not self._calls:
                os.chdir(self._folder.anchor)  # Windows cannot remove a folder that is in use
        return answers.printed(reply, words, notice)

    def _makes_way_for(self, caller: Caller) -> bool:
        if installation(caller.prefix, caller.environment) != self._installation:
            if self._calls:
                raise busy("another installation of xuexi")
            self.stop()
        return self._stopping.done()

    def _set_idle_limit(self, caller: Caller) -> None:
        written = caller.environment.get("XUEXI_IDLE_S") or IDLE_S
        with suppress(ValueError):
            if 1 <= (seconds := float(written)) <= 10**6:
                if seconds != self._idle_s:
                    self._idle_s = seconds
                    self._stirred.set()
                return
        message = f"XUEXI_IDLE_S is {written!r}."
        raise XuexiError("ARG", "BAD_VALUE", message, "Give seconds, from 1 to 1000000.")

    async def _while_wanted(
        self, work: Coroutine[Any, Any, Reply], reader: asyncio.StreamReader
    ) -> Reply:
        """Run a call, and cancel it if its client hangs up or the process is stopping."""
        call, hung_up = asyncio.create_task(work), asyncio.create_task(_hang_up(reader))
        endings: list[asyncio.Future[Any]] = [call, hung_up, self._stopping]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        hung_up.cancel()
        if call.cancel():
            await asyncio.wait([call])
        if call.cancelled():
            hint = "It may be partly done: look before you repeat it."
            raise XuexiError("TOOL", "CANCELLED", "xuexi was stopped during the call.", hint)
        return call.result()


async def _hang_up(reader: asyncio.StreamReader) -> None:
    with suppress(ConnectionError):
        await reader.read(1)


@contextmanager
def _member(tasks: set[asyncio.Task[Any] | None]) -> Iterator[None]:
    tasks.add(asyncio.current_task())
    try:
        yield
    finally:
        tasks.discard(asyncio.current_task())


async def _finish(tasks: set[asyncio.Task[Any] | None]) -> None:
    await asyncio.gather(*filter(None, tasks), return_exceptions=True)
