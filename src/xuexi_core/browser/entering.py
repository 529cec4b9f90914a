"""What picking and writing share: a batch that is checked whole, entered in order and read back."""

from __future__ import annotations

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeVar

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Change, Outcome, changes_text

from xuexi_core.browser.link import DialogOpen
from xuexi_core.browser.numbers import Ref, stale
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json, Seen

T = TypeVar("T")

PATIENCE_S = 0.8
"""How long a page is given to show the effect of input that it did not show at once."""
_SENDING_S = 0.3


@frozen
class Found:
    """What a number names, as the page stands: an area, a field, or both."""

    i: int
    ref: Ref
    seen: Seen | None
    field: Json | None
    target: Json | None


class Entry(Protocol):
    """One answer to be entered. Making it checks it, and touches nothing."""

    found: Found
    action: Action

    async def enter(self) -> Found | None:
        """Work towards the wanted state. Gives the state that came of it, if that has been read."""

    def check(self, now: Found) -> Json:
        """What was read back; raises if that is not what was asked for."""


async def poll(
    read: Callable[[], Awaitable[T]], done: Callable[[T], Any], seconds: float = PATIENCE_S
) -> T:
    """Read at once, and go on reading until ``done`` or time is up."""
    deadline = time.monotonic() + seconds
    pause = 0.004
    while not done(value := await read()) and time.monotonic() < deadline:
        await asyncio.sleep(pause)
        pause = min(pause * 2, 0.05)
    return value


def wrong_kind(found: Found, wanted: str, hint: str) -> XuexiError:
    what = f"a {found.seen.area.kind} area" if found.seen else "no area"
    message = f"Number {found.i} is {what}, not {wanted}."
    return XuexiError("USAGE", "WRONG_KIND", message, hint)


def locked(i: int) -> XuexiError:
    message = f"Number {i} is locked: disabled, or already graded."
    return XuexiError("USAGE", "LOCKED", message, "Leave it and go on.")


async def enter_batch(
    parts: Parts, numbers: Sequence[int], plan: Callable[[int, Found], Entry]
) -> tuple[list[Json], tuple[Change, ...]]:
    """Enter an answer for each number. Gives what was read back, and what else changed."""
    refs = {i: await parts.aiming.ref(i) for i in numbers}
    await parts.changes.begin()
    done: list[int] = []
    try:
        entries = [plan(n, found) for n, found in enumerate(await _find(parts, refs, True))]
        for entry in entries:
            await parts.hands.judge(entry.action)
    except XuexiError:
        await _leave(parts, refs)
        raise
    try:
        for entry in entries:
            final = await _enter(parts, entry, refs if entry is entries[-1] else None)
            done.append(entry.found.i)
        results = [entry.check(now) for entry, now in zip(entries, final, strict=True)]
    except XuexiError as error:
        await _leave(parts, refs)
        raise await _account(parts, error, done, numbers) from None
    return results, await parts.changes.collect(look=False)


async def _enter(parts: Parts, entry: Entry, whole: dict[int, Ref] | None) -> list[Found]:
    """Enter one answer and tell the guards how it stands. After the last one, the ``whole`` batch
    is read again, since a later answer can undo an earlier one."""
    own = {entry.found.i: entry.found.ref}
    earlier = set(parts.changes.events(keep=True))
    since = time.monotonic()
    found: list[Found] = []
    try:
        if (read := await entry.enter()) and not whole:
            found = [read]
        else:
            again = partial(_find, parts, whole or own, not whole)
            found = await poll(again, lambda now: read or _passes(entry, now[-1]))
        if parts.link.last_form >= since and await _form_left(parts, since, entry.found.ref.frame):
            found = []  # what was read is void, even if reading again fails
            found = await _find(parts, whole or own, not whole)
        entry.check(found[-1])
    except XuexiError as error:
        if error.code in {"STALE", "DIALOG_OPEN"}:
            await parts.changes.settle(since, entry.found.ref.frame, patient=False)
        with suppress(XuexiError):
            found = found or await _find(parts, own, True)
        raise
    finally:
        area = found[-1].seen.area if found and found[-1].seen else None
        if area:
            parts.changes.note(area)
        changes = [each for each in parts.changes.events(keep=True) if each not in earlier]
        await parts.hands.report(entry.action, Outcome(tuple(changes), area))
    return found


async def _form_left(parts: Parts, since: float, frame: str) -> bool:
    """Whether a form that was read set off a navigation. If so, wait for that to end."""
    link = parts.link

    def navigates() -> bool:
        return max(link.last_document, *link.navigations.values(), 0) >= since

    deadline = time.monotonic() + _SENDING_S
    while not navigates():
        fetched = max(link.last_answer, *link.requests.values(), 0) >= since
        if fetched or (left := deadline - time.monotonic()) <= 0:
            return False
        await link.next_event(left)
    await parts.changes.settle(since, frame, patient=False)
    return True


def _passes(entry: Entry, now: Found) -> bool:
    with suppress(XuexiError):
        return bool(entry.check(now))
    return False


async def _find(parts: Parts, refs: dict[int, Ref], entering: bool) -> list[Found]:
    documents: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for i, ref in refs.items():
        documents[ref.frame, ref.document].append(i)
    found = {}
    for (frame, document), numbers in documents.items():
        ids = [refs[i].id for i in numbers]
        _, answers = await parts.sandbox.call_in(frame, document, "enter", entering, ids)
        for i, answer in zip(numbers, answers, strict=True):
            if "error" in answer:
                raise stale(i)
            seen = answer["area"] and parts.eyes.seen(refs[i], answer["area"])
            found[i] = Found(i, refs[i], seen, answer["field"], answer["target"])
    return [found[i] for i in refs]


async def _leave(parts: Parts, refs: dict[int, Ref]) -> None:
    with suppress(XuexiError):
        await _find(parts, refs, False)


async def _account(
    parts: Parts, error: XuexiError, done: list[int], numbers: Sequence[int]
) -> XuexiError:
    """A failure in mid-batch, with exactly what was done and what the page did."""
    failed = error.details.get("i", numbers[min(len(done), len(numbers) - 1)])
    done = [i for i in done if i != failed]
    untried = [i for i in numbers if i not in done and i != failed]
    message = error.message
    if error.code == "STALE" or isinstance(error, DialogOpen):
        message = f"The page moved on while {failed} was entered, so it could not be read back."
    if len(numbers) > 1:
        message = (
            f"At {failed}: {message} Entered: {done or 'none'}. Not tried: {untried or 'none'}."
        )
    with suppress(XuexiError):
        message = f"{message}\n{changes_text(await parts.changes.collect(look=True))}".strip()
    details = error.details | {"i": failed, "done": done, "untried": untried}
    return XuexiError(error.category, error.code, message, error.hint, **details)
