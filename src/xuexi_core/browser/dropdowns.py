"""Working a dropdown that the page draws itself: open, read, choose, confirm, close."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Area

from xuexi_core.browser.entering import poll
from xuexi_core.browser.numbers import Ref
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json

MAX_OPTIONS = 2000
_OPENING_S = 2.0

Resolve = Callable[[Sequence[str], Sequence[str], bool | None], tuple[str, ...]]


class Dropdown:
    def __init__(self, parts: Parts, ref: Ref, area: Area) -> None:
        self._parts = parts
        self._ref = ref
        self._area = area
        self._places: dict[str, float | None] = {}
        """Each option, and how far the list was scrolled when it was rendered."""
        self._options: list[str] = []
        self._disabled: list[str] = []
        self._multi = area.multi

    async def learn(self) -> None:
        """Open the list, read all of it, and close it."""
        async with self._opened():
            pass

    async def choose(self, wanted: Sequence[str], resolve: Resolve) -> None:
        """``resolve`` turns what was asked for into labels, once the options are known."""
        chosen = await self._chosen()
        if self._area.options is not None and chosen is not None and set(wanted) == set(chosen):
            return
        async with self._opened() as listing:
            wanted = resolve(self._options, self._disabled, self._multi)
            ticked = [row["label"] for row in listing["rows"] if row["on"]]
            chosen = await self._chosen()
            held = set(ticked if chosen is None or (listing["confirm"] and ticked) else chosen)
            for label in [each for each in wanted if each not in held]:
                await self._press_row(label)
            if not listing["confirm"]:
                held = await self._wait_for(lambda now: set(wanted) <= now, held)
            if self._multi or not listing["confirm"]:
                for label in held - set(wanted):
                    await self._drop(label)
            if listing["confirm"] and (confirm := (await self._list())["confirm"]):
                await self._press(confirm)
        await self._wait_for(lambda now: now == set(wanted), set())

    async def _drop(self, label: str) -> None:
        """Unchoose: by its row where several can be chosen, else by a cross beside the value."""
        stays_open = bool((await self._list())["rows"])
        if label in self._places and (self._multi or stays_open):
            await self._press_row(label)
            if label not in await self._wait_for(lambda now: label not in now, set(), 0.3):
                return
        if (await self._list())["confirm"]:
            return
        await self._press(None, clicks=0)  # the cross may show only under the pointer
        if cross := await poll(partial(self._on, "removerOf", label), bool, 0.4):
            await self._press(cross)

    @asynccontextmanager
    async def _opened(self) -> AsyncIterator[Json]:
        if await self._on("isListOpen"):
            await self._close()
        try:
            listing = await self._open()
            await self._read_all(listing)
            yield listing
        finally:
            with suppress(XuexiError):
                await self._close()
                await self._call("forgetList")

    async def _open(self) -> Json:
        for patience in (0.7, _OPENING_S):  # a first press may only have closed another list
            await self._parts.aiming.at(self._ref, "aimAtPart", None)
            await self._next_frames()  # some lists close on the scroll event that is now due
            await self._on("expectList")
            await self._press(None)
            listing = await poll(self._list, lambda now: now["rows"], patience)
            if not listing["rows"] and await self._on("isListOpen"):
                listing = await poll(self._list, lambda now: now["rows"], _OPENING_S)
            if listing["rows"]:
                return await self._steady()
        message = f"Pressing {self._area.i} opened no list that could be read."
        hint = "Look with eye_shot, and use eye_list and hand_click; or type with hand_write."
        raise XuexiError("WORLD", "NO_LIST", message, hint)

    async def _steady(self) -> Json:
        await self._next_frames()
        return await poll(self._list, lambda now: not now["moving"])

    async def _read_all(self, listing: Json) -> None:
        """Read the rows, scrolling through a list that renders only some of them at a time."""
        self._multi = listing["multi"] or self._multi
        scroll = listing["scroll"]
        top: float = 0
        while True:
            if scroll:
                await self._call("scrollList", top)
                await self._next_frames()
                listing = await poll(self._list, _is_drawn)
                scroll = listing["scroll"]
            for row in listing["rows"]:
                self._places.setdefault(row["label"], scroll and scroll["top"])
                if row["disabled"]:
                    self._disabled.append(row["label"])
            if not scroll or top >= scroll["end"] - 1 or len(self._places) >= MAX_OPTIONS:
                break
            top = min(scroll["end"], max(top + scroll["height"] * 0.8, scroll["rendered"]))
        self._options = await self._on("rememberList", list(self._places), self._multi)

    async def _press_row(self, label: str) -> None:
        listing = await self._list()
        if not listing["rows"] or not await self._on("isListOpen"):
            listing = await self._open()

        def find(now: Json) -> Json | None:
            return next((row for row in now["rows"] if row["label"] == label), None)

        if not find(listing):
            await self._call("scrollList", self._places.get(label) or 0)
            await self._next_frames()
        for _ in range(3):
            if row := find(await poll(self._list, find)):
                await self._parts.aiming.at(self._ref, "aimAtPart", row["id"])
            # Scrolling to a row can make the list draw its rows anew.
            if (row := find(await self._steady())) and await self._press(row["id"]):
                await self._steady()
                return

    async def _close(self) -> None:
        async def is_open() -> bool:
            return bool(await self._on("isListOpen"))

        async def escape() -> None:
            frame, target = await self._parts.aiming.focus()
            await self._parts.hands.keys(frame, target, [Chord("Escape")], self._area)

        async def cancel() -> None:
            await self._press((await self._list())["cancel"])

        await self._steady()
        # Escape may close the dialog that holds the question too, so it is not tried first.
        for attempt in (partial(self._on, "leaveField", False), cancel, escape):
            if not await is_open():
                break
            with suppress(XuexiError):
                await attempt()
            await self._steady()
            await poll(is_open, lambda still: not still, 0.15)

    async def _press(self, part: int | None, clicks: int = 1) -> bool:
        aim = partial(self._parts.aiming.at, self._ref, "aimAtPart", part)
        await self._parts.hands.press(aim, area=self._area, clicks=clicks)
        return not await self._parts.hands.was_stopped(self._ref.frame)

    async def _wait_for(
        self, test: Callable[[set[str]], bool], unknown: set[str], seconds: float = 0.8
    ) -> set[str]:
        chosen = await poll(self._chosen, lambda now: now is None or test(set(now)), seconds)
        return unknown if chosen is None else set(chosen)

    async def _chosen(self) -> list[str] | None:
        chosen: list[str] | None = (await self._on("readBack"))["chosen"]
        return chosen

    async def _list(self) -> Json:
        listing: Json = await self._call("readList")
        return listing

    async def _next_frames(self) -> None:
        await self._parts.aiming.next_frames(self._ref.frame)

    async def _on(self, function: str, *args: Any) -> Any:
        return await self._parts.sandbox.on(self._ref, function, *args)

    async def _call(self, function: str, *args: Any) -> Any:
        ref = self._ref
        return (await self._parts.sandbox.call_in(ref.frame, ref.document, function, *args))[1]


def _is_drawn(listing: Json) -> bool:
    """Whether the rows fill the list's window. Just after a scroll, a virtual list's may not."""
    return bool(listing["rows"]) and (not listing["scroll"] or listing["scroll"]["drawn"])
