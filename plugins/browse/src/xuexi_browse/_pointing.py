"""The actions of the pointer: clicking, hovering, dragging and selecting text."""

from __future__ import annotations

import asyncio
from typing import Any

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Place, untrusted
from xuexi_hookspecs.services import Host

from xuexi_browse._pictures import Pictures
from xuexi_browse._refs import INSPECT, folded, number
from xuexi_browse._snapshot import node_text, quoted, take
from xuexi_browse._steps import MAX_TYPED, Step

_CLICKS = {"hover": 0, "click": 1, "dblclick": 2}
_EDITOR_S = 0.15
"""Editors note the selection on a timer, and put the noted one back when a tool is pressed."""
_TRIES = 4
"""The host stops a press whose target slips away, so trying again cannot press twice."""


class Pointing:
    def __init__(self, host: Host, pictures: Pictures) -> None:
        self._page = host.page
        self._pictures = pictures

    async def click(self, step: Step) -> str:
        i = step.i
        if i is None and step.x is None:
            i = await self._saying(step.text or "")
        if step.action != "hover" and step.x is None and i and await self._is_icon(i):
            # An icon that swaps its picture under the pointer has no size until that has loaded.
            await self._page.hover(i)
        for done in range(step.times):
            try:
                if done and step.i is None and step.x is None:  # the press may have redrawn it
                    i = await self._saying(step.text or "")
                await self._press(step, i)
            except XuexiError as error:
                raise (_after_some(error, done, step.times) if done else error) from None
        return "Hovering." if step.action == "hover" else "Clicked."

    async def drag(self, step: Step) -> str:
        source = step.i if step.i is None or step.x is not None else await self._item(step.i)
        path = [await self._start(step, source)]
        path += [Place(point=self._point(step, x, y)) for x, y in step.path or ()]
        if step.to is not None:
            path.append(await self._goal(source, await self._item(number(step.to))))
        await self._page.drag(path)
        return "Dragged."

    async def _goal(self, source: int | None, goal: int) -> Place:
        """Onto a like item means into its place; onto anything else, at its very middle."""
        facts = await self._facts(goal)
        width, height = facts["size"]
        if source is not None and not facts["empty"]:
            across, down = (await self._facts(source))["size"]
            if abs(width - across) < 4 or abs(height - down) < 4:
                return Place(goal)
        return Place(goal, (width / 2, height / 2))

    async def _item(self, i: int) -> int:
        return int(await self._page.run(INSPECT, "item", i=i))

    async def select_text(self, step: Step) -> str:
        page = self._page
        if step.i is not None and (facts := await self._facts(step.i))["editable"]:
            if step.text is None:
                await page.keys([Chord("a", frozenset({"Control"}))], step.i)
                return "Selected all of it."
            if facts["tag"] in {"input", "textarea"}:
                return await self._select_in_field(step.i, step.text)
        if step.i is None:
            frames = await page.run_everywhere(INSPECT, "pageSpans", step.text)
            spans = [span for found in frames.values() for span in found]
        else:
            spans = await page.run(INSPECT, "spans", step.text, i=step.i)
        _check_one(len(spans))
        ends = [Place(end["i"], tuple(end["point"])) for end in spans[0]["ends"]]
        if await self._selection():  # a drag that began on selected text would carry it away
            await page.press_at(ends[1])
        await page.drag(ends)
        await asyncio.sleep(_EDITOR_S)
        return await self._selected(spans[0]["text"])

    async def _select_in_field(self, i: int, text: str) -> str:
        value = await self._page.run(INSPECT, "value", i=i)
        _check_one(value.count(text))
        if (start := value.index(text)) + len(text) > MAX_TYPED:
            message = f"In a field, only text within the first {MAX_TYPED} characters is selected."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Select all of it, or use fill.")
        keys = [Chord("Home", frozenset({"Control"})), *[Chord("ArrowRight")] * start]
        await self._page.keys(keys + [Chord("ArrowRight", frozenset({"Shift"}))] * len(text), i)
        return await self._selected(text)

    async def _selection(self) -> str:
        return "".join((await self._page.run_everywhere(INSPECT, "selection")).values())

    async def _selected(self, wanted: str) -> str:
        if "".join((now := await self._selection()).split()) != "".join(wanted.split()):
            message = f"The selection is now {untrusted(quoted(now))}"
            raise XuexiError("WORLD", "NOT_TAKEN", message, "Drag over the text by points.")
        return "Selected and read back."

    async def _press(self, step: Step, i: int | None) -> None:
        clicks = _CLICKS[step.action]
        for tries_left in reversed(range(_TRIES)):
            place = await self._start(step, i)
            try:
                if place.i is not None and place.point is None:
                    await self._page.press(place.i, clicks=clicks)
                else:
                    await self._page.press_at(place, clicks=clicks)
            except XuexiError as error:
                if error.code != "MOVED" or not tries_left or i is None:
                    raise
            else:
                return

    async def _start(self, step: Step, i: int | None) -> Place:
        if step.x is not None and step.y is not None:
            return Place(None if step.in_picture else i, self._point(step, step.x, step.y))
        if i is None or (await self._page.see()).dialog is not None:
            return Place(i)
        point = (await self._facts(i))["point"]
        return Place(i, point and tuple(point))

    async def _is_icon(self, i: int) -> bool:
        if (await self._page.see()).dialog is not None:
            return False
        return bool((await self._facts(i))["pictured"])

    def _point(self, step: Step, x: float, y: float) -> tuple[float, float]:
        return self._pictures.point(x, y) if step.in_picture else (x, y)

    async def _facts(self, i: int) -> Any:
        return await self._page.run(INSPECT, "facts", i=i)

    async def _saying(self, text: str) -> int:
        """The one thing with these words. Exact words beat a part, and a control plain text."""
        nodes = (await take(self._page, detail=True)).nodes
        found = (
            [node for node in nodes if node["name"] == text.strip()]
            or [node for node in nodes if folded(node["name"]) == folded(text)]
            or [node for node in nodes if folded(text) and folded(text) in folded(node["name"])]
        )
        found = [node for node in found if node["role"] not in {"text", "box"}] or found
        if len(found) == 1:
            return int(found[0]["i"])
        if not found:
            hint = "Look with browser_snapshot and detail, or with browser_screenshot."
            raise XuexiError("WORLD", "NOT_FOUND", "Nothing on the page has those words.", hint)
        listing = untrusted("\n".join(node_text(node)[:160] for node in found[:15]))
        message = f"{len(found)} things have those words:\n{listing}"
        raise XuexiError("USAGE", "AMBIGUOUS", message, "Give the ref of one.")


def _after_some(error: XuexiError, done: int, times: int) -> XuexiError:
    message = f"{done} of the {times} were done, and then: {error.message}"
    hint = "What is redrawn at each press can be repeated by text, or by x and y."
    return XuexiError(error.category, error.code, message, hint, done=done)


def _check_one(count: int) -> None:
    if not count:
        hint = "Give the words exactly as the page writes them."
        raise XuexiError("WORLD", "NOT_FOUND", "That text is not there.", hint)
    if count > 1:
        hint = "Give more of it, or the ref of what holds it (browser_snapshot with detail)."
        raise XuexiError("USAGE", "AMBIGUOUS", f"That text is there {count} times.", hint)
