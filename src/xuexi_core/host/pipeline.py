"""The one way in which a tool is called, from any host."""

from __future__ import annotations

import asyncio
import logging
import math
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import evolve
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Progress, Result, Role, Tool

from xuexi_core.calls import RunningCall, Waits
from xuexi_core.dispatch import Dispatcher, invoke
from xuexi_core.ownership import Ownership
from xuexi_core.values.fields import as_json
from xuexi_core.values.structure import structure_argument
from xuexi_core.wording import describe

if TYPE_CHECKING:
    from xuexi_core.browser import Browser

OVERRUN_S = 8.0
SHORTEST_CUTOFF_S = 58.0
"""A tool that ignores its limit is cut off ``OVERRUN_S`` later, but no sooner than this: a short
limit is meant for waits, not for an act in mid-flight."""

_log = logging.getLogger(__name__)


class Pipeline:
    """Arguments, role, guards' waits, the browser's lock, the tool, then the guards' last word."""

    def __init__(
        self, host: Host, dispatcher: Dispatcher, ownership: Ownership, browser: Browser | None
    ) -> None:
        self.waits = Waits()
        self._host = host
        self._dispatcher = dispatcher
        self._ownership = ownership
        self._browser = browser
        self._untold = ""

    async def run(
        self,
        tool: Tool,
        arguments: Any,
        *,
        role: Role,
        parent: RunningCall | None,
        limit_s: float,
        progress: Callable[[Progress], None] | None = None,
    ) -> Result:
        """Call a tool. Nothing but a cancellation is raised."""
        given = arguments if isinstance(arguments, Mapping) else {}
        deadline = time.monotonic() + limit_s
        call = RunningCall(self._host, tool, given, parent, deadline, self.waits, progress)
        news: list[str] = []
        with call.entered():
            try:
                result = await self._in_time(call, arguments, role, news)
            except asyncio.CancelledError:
                result = failure(XuexiError("TOOL", "CANCELLED", "The call was cancelled."))
                task = asyncio.current_task()
                if task and task.cancelling():  # otherwise it was something that the tool awaited
                    self._untold = "\n".join(filter(None, [self._untold, *news]))
                    await self._conclude(call, result)
                    raise
            except (Exception, SystemExit) as error:
                result = failure(_classified(call, error))
            finally:
                call.listener = None
            if told := "\n".join(filter(None, news)):
                result = evolve(result, text=f"{told}\n{result.text}")
            return await self._conclude(call, result)

    async def _in_time(
        self, call: RunningCall, arguments: Any, role: Role, news: list[str]
    ) -> Result:
        if call.parent or math.isinf(call.deadline):
            return await self._attempt(call, arguments, role, news)
        seconds = max(call.seconds_left + OVERRUN_S, SHORTEST_CUTOFF_S)
        try:
            async with asyncio.timeout(seconds) as cutoff:
                return await self._attempt(call, arguments, role, news)
        except TimeoutError:
            if not cutoff.expired():
                raise
            message = f"{call.tool.name} did not end within {seconds:.0f} s and was stopped."
            hint = "It may be partly done: look before you repeat it."
            raise XuexiError("TOOL", "TIMEOUT", message, hint) from None

    async def _attempt(
        self, call: RunningCall, arguments: Any, role: Role, news: list[str]
    ) -> Result:
        tool = call.tool
        _check_role(tool, role)
        structured: Any = structure_argument(arguments, tool.arguments, tool.name)
        call.arguments = {k: v for k, v in as_json(structured).items() if k in call.arguments}
        await self._dispatcher.guard("xuexi_before_call", call=call)
        if not (tool.browser and self._browser):
            return _valid(await tool.run(call, structured))
        async with self._ownership.hold():
            if not call.parent:
                news.append(self._untold)
                self._untold = ""
                latest = await self._browser.news()
                news.append(latest if tool.news else "")
            return _valid(await tool.run(call, structured))

    async def _conclude(self, call: RunningCall, result: Result) -> Result:
        hook = "xuexi_after_result"
        for impl in self._dispatcher.impls(hook):
            try:
                answer = await invoke(impl, hook, {"call": call, "result": result}, "GUARD_FAILED")
            except XuexiError as error:
                answer = evolve(result, text=f"{result.text}\nAfterwards: {failure(error).text}")
            if isinstance(answer, Result):
                result = answer
        return result


def failure(error: XuexiError) -> Result:
    """An error as the model reads it."""
    return Result(f"{error.category} {error.code}: {error}", error=error)


def _check_role(tool: Tool, role: Role) -> None:
    if role == tool.role:
        return
    if tool.role == "reviewer":
        message = f"Only a reviewer may call {tool.name}; the lead cannot judge its own answers."
        raise XuexiError("USAGE", "LEAD_CANNOT_JUDGE", message, "eye_check starts the reviewers.")
    message = f"Only the lead may call {tool.name}."
    raise XuexiError("USAGE", "NOT_THE_LEAD", message, "Give your verdicts with hand_verdict.")


def _valid(result: object) -> Result:
    if not isinstance(result, Result):
        raise TypeError(f"it returned {type(result).__name__}, not a Result")
    return result


def _classified(call: RunningCall, error: BaseException) -> XuexiError:
    if not isinstance(error, XuexiError):
        _log.debug("%s failed", call.tool.name, exc_info=error)
        message = f"{call.tool.name} failed: {describe(error)}"
        hint = "Look at what was done, then try another way. If it happens again, tell the user."
        return XuexiError("TOOL", "TOOL_FAILED", message, hint)
    if call.touched and error.category in ("ARG", "USAGE"):  # these promise an untouched page
        return XuexiError("WORLD", error.code, error.message, error.hint, **error.details)
    return error
