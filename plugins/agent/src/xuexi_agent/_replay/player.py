"""Making a recording's calls, with each number found afresh by its label."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from xuexi_hookspecs import models
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Reply

from xuexi_agent._agent import shown_call
from xuexi_agent._replay.recording import Name, Recording, Step
from xuexi_agent._run import Run

NUMBER_KEYS = frozenset({"i", "submit", "leave", "from", "to"})
WITHHELD = "(withheld)"
APPEAR_S = 5.0
"""The model took seconds to think, and the page may have used them."""
POLL_S = 0.1


async def play(run: Run, recording: Recording, url: str | None) -> str:
    """Start at ``url``, or on the open page. The first difference raises ``DIVERGED``."""
    steps = list(_without_pauses(recording.steps))
    if url:
        await run.visit(url)
    player = _Player(run, _first_site(steps), url)
    for number, step in enumerate(steps, 1):
        if number == 1 and url and step.tool == "hand_goto" and "url" in step.arguments:
            continue
        await run.session.before_step(models.Step(run.name, f"Replay {recording.file.name}"))
        try:
            await player.take(step)
        except _Diverged as difference:
            problem = f"Step {number} of {len(steps)}, {step.tool}: {difference}"
            raise XuexiError("WORLD", "DIVERGED", problem, "Nothing after it was done.") from None
    await run.picture()
    return ""


class _Diverged(Exception):
    pass


class _Player:
    def __init__(self, run: Run, recorded_site: str, url: str | None) -> None:
        self._run = run
        self._recorded_site = recorded_site
        self._site = urlsplit(url) if url else None
        self._ticket: object = None

    async def take(self, step: Step) -> None:
        numbers = {old: await self._find(name) for old, name in step.names.items()}
        arguments = self._brought_up_to_date(_renumbered(_by_label(step), numbers))
        if step.tool == "hand_click" and arguments.get("text"):
            await self._await_text(arguments["text"])
        reply = await shown_call(self._run.session, self._run.display, step.tool, arguments)
        _compare(step, reply)
        self._ticket = reply.data.get("ticket") or self._ticket

    def _brought_up_to_date(self, arguments: dict[str, Any]) -> dict[str, Any]:
        arguments.pop("wait_s", None)
        if "ticket" in arguments:
            arguments["ticket"] = self._ticket
        old = urlsplit(arguments.get("url") or "")
        if self._site and old.netloc and old.netloc == self._recorded_site:
            arguments["url"] = urlunsplit((*self._site[:2], *old[2:]))
        return arguments

    async def _find(self, name: Name) -> int:
        async for _ in _for_a_while():
            if found := (await self._namesakes(name))[name.nth :]:
                self._run.display.learn([(found[0], name.label)])
                return found[0]
        raise _Diverged(f'the page has no {name.kind or name.role} "{name.label}".')

    async def _await_text(self, text: str) -> None:
        page = self._run.session.page
        async for _ in _for_a_while():
            if await page.items(text) or text in await page.text():
                return

    async def _namesakes(self, name: Name) -> list[int]:
        page = self._run.session.page
        if name.kind:
            areas = (await page.see()).areas
            return [area.i for area in areas if (area.kind, area.label) == (name.kind, name.label)]
        items = await page.items(name.label)
        return [item.i for item in items if (item.role, item.label) == (name.role, name.label)]


async def _for_a_while() -> AsyncIterator[None]:
    deadline = time.monotonic() + APPEAR_S
    while time.monotonic() < deadline:
        yield
        await asyncio.sleep(POLL_S)


def _without_pauses(steps: Sequence[Step]) -> Iterator[Step]:
    """Join up a play or read that took several calls: a replay has no time limit."""
    for step, following in zip_longest(steps, steps[1:]):
        resumed = following and (following.tool, following.names) == (step.tool, step.names)
        if not (_ran_out_of_time(step) and resumed):
            yield step


def _ran_out_of_time(step: Step) -> bool:
    return step.data.get("finished") is False and step.data.get("stopped_by") in {"time", None}


def _first_site(steps: Sequence[Step]) -> str:
    addresses = (urlsplit(step.arguments.get("url") or step.url) for step in steps)
    return next((address.netloc for address in addresses if address.netloc), "")


def _by_label(step: Step) -> Mapping[str, Any]:
    """A click at a point becomes a click on what was there, which may have moved."""
    if step.tool != "hand_click" or "x" not in step.arguments:
        return step.arguments
    if not (step.actions and step.actions[0].label):
        raise _Diverged("it was a click at a point with no label to find it by.")
    return {"text": step.actions[0].label}


def _renumbered(value: Any, numbers: Mapping[str, int], key: str = "") -> Any:
    if isinstance(value, Mapping):
        return {name: _renumbered(member, numbers, name) for name, member in value.items()}
    if isinstance(value, list):
        return [_renumbered(member, numbers, key) for member in value]
    if value == WITHHELD:
        raise _Diverged("what it typed may have been a secret, and was not recorded.")
    if key in {"x", "y"} or (key in NUMBER_KEYS and value is not None):
        if key not in NUMBER_KEYS or str(value) not in numbers:
            raise _Diverged("no label was recorded for its target.")
        return numbers[str(value)]
    return value


def _compare(step: Step, reply: Reply) -> None:
    then, now = (error.code if error else "success" for error in (step.error, reply.error))
    if then != now:
        raise _Diverged(f"it gave {now}, and the recording has {then}.")
    if "finished" in step.data and not _ran_out_of_time(step):
        then, now = (data.get("stopped_by") or "its end" for data in (step.data, reply.data))
        if then != now:
            raise _Diverged(f"it was stopped by {now}, and in the recording by {then}.")
