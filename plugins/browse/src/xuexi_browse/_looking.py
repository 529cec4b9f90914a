"""browser_snapshot, and the account of the page that follows an act."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Page, untrusted
from xuexi_hookspecs.tools import Call, Result, arg

from xuexi_browse._refs import folded, written
from xuexi_browse._sessions import InSession
from xuexi_browse._snapshot import Line, Snapshot, difference, paged, take

_SMALL_CHARS = 1200
"""A page that is this short is shown whole, which is easier to read than a difference."""
_GLANCE_S = 0.1
_RESTLESS_S = 1.0
_MOST_WATCHED = 120


@frozen
class Look(InSession):
    changed: bool = arg("Only what changed since you last saw the page", False)
    find: str | None = arg("Only lines with this text, and their neighbours", None, low=1, high=200)
    detail: bool = arg("Give all text and boxes a ref and a place", False)
    page: int = arg("", 1, low=1)
    wait_for: str | None = arg("First wait until the page shows this text", None, low=1, high=200)
    watch_s: float = arg("First watch this long, reporting each change", 0, low=0, high=30)


class Looking:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._told: Snapshot | None = None

    async def snapshot(self, call: Call, args: Look) -> Result:
        if args.wait_for:
            await self.wait_for(call, args.wait_for)
        watched = await self.watch(call, args.watch_s)
        now = await take(self._page, detail=args.detail)
        before, self._told = self._told, now
        lines: Sequence[Line] = now.lines
        if args.changed and before and now.continues(before):
            lines = difference(before, now) or [Line("(no change)")]
        if args.find:
            lines = _matching(lines, args.find) or [Line("(no line has that text)")]
        return _result(now, lines, args.page, watched)

    async def after(self, call: Call, said: str, watch_s: float = 0, patience: float = 0) -> Result:
        """The page once it is still: whole, or what changed if that is much shorter."""
        watched = await self.watch(call, watch_s)
        now = await self._still(patience)
        before, self._told = self._told, now
        lines: Sequence[Line] = now.lines
        if before and now.continues(before):
            changes = difference(before, now)
            if now.digest == before.digest and not changes:
                said, lines = f"{said} The outline is as it was.", []
            elif _size(lines) > max(_SMALL_CHARS, 2 * _size(changes)):
                said, lines = f"{said} What changed:", changes
        return _result(now, lines, 1, "\n".join(filter(None, [watched, said])))

    async def wait_for(self, call: Call, text: str) -> None:
        deadline = time.monotonic() + min(30, call.seconds_left - 5)
        while folded(text) not in folded((await take(self._page)).words):
            if time.monotonic() > deadline:
                message = "The page has not shown that text."
                raise XuexiError("WORLD", "NOT_FOUND", message, "Look with browser_snapshot.")
            await asyncio.sleep(_GLANCE_S)

    async def watch(self, call: Call, seconds: float) -> str:
        """Each change in the next seconds, with its time."""
        if not seconds:
            return ""
        began, seconds = time.monotonic(), min(seconds, call.seconds_left - 5)
        before = self._told
        seen: list[str] = []
        while (at := time.monotonic() - began) < seconds and len(seen) < _MOST_WATCHED:
            now = await take(self._page)
            if before and now.continues(before):
                seen += [f"{at:.1f}s {line.text[:300]}" for line in difference(before, now)]
            before = now
            await asyncio.sleep(_GLANCE_S / 2)
        told = untrusted("\n".join(seen[:_MOST_WATCHED])) if seen else "nothing changed."
        return f"Watched for {at:.1f} s: {told}"

    async def _still(self, patience: float) -> Snapshot:
        """Scripts animate, and delay suggestions, with no sign but the page itself."""
        deadline = time.monotonic() + _RESTLESS_S
        now = await take(self._page)
        while True:
            await asyncio.sleep(max(patience, _GLANCE_S))
            before, now, patience = now, await take(self._page), 0
            if now.lines == before.lines or time.monotonic() > deadline:
                return now


def _size(lines: Sequence[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _matching(lines: Sequence[Line], find: str) -> list[Line]:
    hits = [n for n, line in enumerate(lines) if folded(find) in folded(line.text)]
    near = {n + step for n in hits for step in (-1, 0, 1)}
    return [line for n, line in enumerate(lines) if n in near]


def page_of(lines: Sequence[Line], number: int) -> tuple[list[Line], int]:
    """One page of the lines, and how many there are."""
    pages = paged(lines)
    if number > len(pages):
        message = f"There is no page {number}: the last is {len(pages)}."
        raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Ask for an earlier page.")
    return pages[number - 1], len(pages)


def _result(now: Snapshot, lines: Sequence[Line], number: int, said: str) -> Result:
    view = now.view
    shown, count = page_of(lines, number)
    outline = "\n".join(line.text for line in shown)
    notes = [
        (said, said),
        (untrusted(f"{view.title[:200]} {view.url[:300]}\n{outline}".strip()), lines or not said),
        (f"Page {number} of {count}: browser_snapshot takes page, or find.", count > 1),
        ("A login is asked for: that is for the person.", view.login),
        ("There is a CAPTCHA: it is for the person.", view.captcha),
    ]
    data = {
        "url": view.url,
        "origin": now.origin,
        "title": view.title,
        "digest": now.digest,
        "outline": outline,
        "refs": [
            {"ref": written(node["i"]), "role": node["role"], "name": node["name"]}
            for line in shown
            for node in line.nodes
        ],
        "more": number < count,
    }
    return Result("\n".join(note for note, holds in notes if holds), data)
