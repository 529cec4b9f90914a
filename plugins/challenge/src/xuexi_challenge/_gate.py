"""The guard: which steps and calls are held, and what a pass buys."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from functools import partial

from attrs import define, field
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message, Step, ToolCall
from xuexi_hookspecs.services import Check, Host
from xuexi_hookspecs.tools import Call

from xuexi_challenge._arcade import Arcade
from xuexi_challenge._effort import Effort, written
from xuexi_challenge._replies import refusal
from xuexi_challenge._settings import Settings, Stop

CREDIT_FACTOR = 1.2
_TO_THE_MODEL = "The task is over. Give the user this reply as it stands, and call no more tools."


@define(eq=False)
class _Task:
    """One request's account."""

    request: str
    released: Effort = field(factory=Effort)
    credit: float | None = None
    stopped: Stop | None = None
    playing: bool = False
    active_at: float = field(factory=time.monotonic)

    def covers(self, effort: Effort) -> bool:
        return self.credit is not None and effort.cost <= self.credit


class Gate:
    """A host that announces steps is held by those. Any other is held by its calls, and a run of
    calls with no long quiet in it counts as one task.

    A task ends with a refusal or the model's last words, unless it is ``resumable``: then it keeps
    its credit, or stays stopped, and the host gives each request's agent a new name.
    """

    def __init__(self, host: Host, settings: Settings, *, resumable: bool = False) -> None:
        self.arcade = Arcade(host, settings)
        self.arcade.on_switch.append(self._switched)
        self._host = host
        self._settings = settings
        self._resumable = resumable
        self._agents: dict[str, _Task] = {}
        self._calls: _Task | None = None
        self._last_agent: str | None = None

    def holds(self, agent: str) -> bool:
        """Whether this agent's task is under the challenge."""
        return agent in self._agents

    def overflow(self, agent: str) -> XuexiError:
        """End a task whose output was too much even to be brought here."""
        task = self._agents[agent]
        task.stopped = "buffer_full"
        return self._refusal(task.stopped, task)

    @hookimpl
    async def xuexi_before_step(self, step: Step) -> None:
        await self.arcade.open()
        self._last_agent = step.agent
        if not (task := self._task_of(step)):
            return
        try:
            await self._clear(task, Effort.of(step.request), once=True)
            if step.output:
                total = task.released + self._measure(task, step.output)
                await self._clear(task, total)
                task.released = total
        except XuexiError:
            self._end(step.agent)
            raise
        if step.output and not step.output.calls:
            self._end(step.agent)

    @hookimpl
    async def xuexi_before_call(self, call: Call) -> None:
        if not self._is_the_models(call):
            return
        if self._last_agent is not None:
            if (task := self._agents.get(self._last_agent)) and task.stopped:
                self._end(self._last_agent)
                raise self._refusal(task.stopped, task)
            return
        await self.arcade.open()
        if task := self._task_of_calls(call):
            await self._hold_call(task, call)

    @hookimpl
    async def xuexi_after_result(self, call: Call) -> None:
        if self._calls and self._is_the_models(call):
            self._calls.active_at = time.monotonic()

    @hookimpl
    async def xuexi_add_checks(self, register: Callable[[Check], None]) -> None:
        from xuexi_challenge._banks import check_banks

        register(check_banks(self._host, self._settings))

    @hookimpl
    async def xuexi_stop(self) -> None:
        await self.arcade.aclose()

    def _end(self, agent: str) -> None:
        if not self._resumable:
            self._agents.pop(agent, None)

    def _is_the_models(self, call: Call) -> bool:
        return not call.parent and any(tool.name == call.tool.name for tool in self._host.tools)

    def _task_of(self, step: Step) -> _Task | None:
        task = self._agents.pop(step.agent, None)
        if task is None or task.request != step.request:
            if not self.arcade.on:
                return None
            # A run may begin with a call, to go to its page. That pass is not asked for twice.
            earlier, self._calls = self._calls, None
            task = _Task(step.request, credit=earlier.credit if earlier else None)
        self._agents[step.agent] = task
        return task

    def _task_of_calls(self, call: Call) -> _Task | None:
        if (task := self._calls) and not task.playing:
            patience = self._settings.cooldown_s if task.stopped else self._settings.idle_s
            if time.monotonic() - task.active_at > patience:
                self._calls = None
        if self._calls is None and self.arcade.on:
            self._calls = _Task(call.tool.name)
        return self._calls

    async def _hold_call(self, task: _Task, call: Call) -> None:
        arguments = json.dumps(call.arguments, ensure_ascii=False)
        output = Message("assistant", calls=(ToolCall("", call.tool.name, arguments),))
        effort = self._measure(task, output)
        while not (task.stopped or task.covers(task.released + effort)):
            play = partial(self._play, task, task.released + effort)
            await call.wait((task, task.credit), play, "the person to pass a challenge")
        if task.stopped:
            error = self._refusal(task.stopped, task)
            raise XuexiError(error.category, error.code, error.message, _TO_THE_MODEL)
        task.released += effort

    def _measure(self, task: _Task, output: Message) -> Effort:
        """Output that is too large stops the task unread."""
        parts = [output.text, *(call.arguments for call in output.calls)]
        size = sum(len(part.encode("utf-8", "replace")) for part in parts)
        if size > self._settings.max_buffered_bytes:
            task.stopped = "buffer_full"
            return Effort()
        return Effort.of(written(output))

    async def _clear(self, task: _Task, effort: Effort, *, once: bool = False) -> None:
        """Return when the task has credit for this much; with ``once``, when it has any."""
        if not (task.stopped or task.covers(Effort() if once else effort)):
            await self._play(task, effort)
        if task.stopped:
            raise self._refusal(task.stopped, task)

    async def _play(self, task: _Task, effort: Effort) -> None:
        if task.stopped:
            return
        task.playing = True
        try:
            outcome = await self.arcade.challenge(
                effort.difficulty, task.request, "task" if task.credit is None else "more"
            )
        finally:
            task.playing, task.active_at = False, time.monotonic()
        self._host.record("challenge", outcome=outcome, difficulty=round(effort.difficulty, 3))
        if outcome == "passed":
            task.credit = max(CREDIT_FACTOR * effort.cost, self._settings.min_credit)
        else:
            task.stopped = outcome

    def _switched(self, on: bool) -> None:
        if on:
            self._calls = None
        for task in [] if on else filter(None, [*self._agents.values(), self._calls]):
            task.stopped = task.stopped or "switched_off"

    def _refusal(self, stop: Stop, task: _Task) -> XuexiError:
        return refusal(stop, self.arcade.language(task.request), self._settings)
