"""The page service that plugins are given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import Any

from attrs import evolve
from xuexi_hookspecs.driver import Capability, Chord, Frame, Rect, Tab
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Change, Item, Place, Script, Target, View, changes_text
from xuexi_hookspecs.services import Store
from xuexi_hookspecs.tools import Image

from xuexi_core import calls
from xuexi_core.browser import acts, dragging, guests, travel
from xuexi_core.browser.addresses import masked
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.pictures import Pictures
from xuexi_core.browser.texts import Texts
from xuexi_core.dispatch import Dispatcher

_SHOW_ALL_AREAS = {"eye_open", "eye_see", "hand_goto", "hand_tab"}


class Browser:
    """Implements :class:`xuexi_hookspecs.page.Page`, where its methods are described."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        hold: Callable[[], AbstractAsyncContextManager[None]],
        store: Store,
    ) -> None:
        self.hold = hold
        self.parts = Parts(dispatcher, store)
        self.pictures = Pictures(self.parts)
        self._texts = Texts(self.parts)
        self._opened: set[str] = set()

    @property
    def capabilities(self) -> frozenset[Capability]:
        return self.parts.link.capabilities

    async def news(self) -> str:
        """What the page has done since the last result."""
        call = calls.running()
        areas = not call or call.tool.name not in _SHOW_ALL_AREAS
        with suppress(XuexiError):  # the call itself will meet the fault, and report it
            if self.parts.changes.told and (
                text := changes_text(await self.parts.changes.collect(look=False, areas=areas))
            ):
                return f"Since the last call:\n{text}"
        return ""

    async def tabs(self) -> list[Tab]:
        async with self.hold():
            return await self.parts.link.tabs()

    async def frames(self) -> list[Frame]:
        async with self.hold():
            frames = await self.parts.link.frames()
            return [evolve(frame, url=masked(frame.url)) for frame in frames.values()]

    async def see(self) -> View:
        async with self.hold():
            return (await self.parts.eyes.look()).view

    async def settle(self, since: float) -> None:
        async with self.hold():
            await self.parts.changes.settle(since, self.parts.link.top, patient=False)

    async def items(self, find: str = "", *, start: int = 0, limit: int = 200) -> list[Item]:
        async with self.hold():
            return await self.parts.eyes.items(find, start, limit)

    async def text(self, i: int | None = None) -> str:
        async with self.hold():
            return await self._texts.read(i)

    async def picture(self, i: int | None = None, *, stem: bool = False) -> Image:
        async with self.hold():
            return (await self.pictures.take(i, stem=stem)).image

    async def target(self, i: int) -> Target:
        parts = self.parts
        async with self.hold():
            ref = await parts.aiming.ref(i)
            if ref.frame == "dialog":
                label = {item.i: item.label for item in await self.items()}.get(i, "")
                return Target(i, "button", label)
            return parts.aiming.target(ref, await parts.sandbox.on(ref, "target"))

    async def camera(self) -> bool:
        async with self.hold():
            return bool(await self.parts.link.send("xuexi_camera"))

    async def run(self, script: Script, function: str, *args: Any, i: int | None = None) -> Any:
        parts = self.parts
        async with self.hold():
            await parts.link.frames()
            ref = None if i is None else await parts.aiming.ref(i)
            frame, document = (ref.frame, ref.document) if ref else (parts.link.top, None)
            scripted = (script, function, ref.id if ref else None, args)
            return (await guests.run(parts, frame, document, *scripted))[1]

    async def run_everywhere(self, script: Script, function: str, *args: Any) -> dict[str, Any]:
        async with self.hold():
            _, answers = await self.parts.eyes.each_frame(
                lambda frame: guests.run(self.parts, frame, None, script, function, None, args)
            )
            return {frame: answer.value for frame, answer in answers.items()}

    async def locate(self, i: int) -> Rect:
        async with self.hold():
            return await self.pictures.locate(i)

    async def magnify(self, region: Rect, scale: float) -> Image:
        async with self.hold():
            return await self.pictures.magnify(region, scale)

    async def press_at(self, place: Place, *, clicks: int = 1) -> tuple[Change, ...]:
        async with self.hold():
            aim = await guests.aim(self.parts, place, "aim", bool(clicks))
            return await acts.press_at(self.parts, aim, clicks)

    async def drag(self, path: Sequence[Place]) -> tuple[Change, ...]:
        async with self.hold():
            start = await guests.aim(self.parts, path[0], "aim", True)
            *via, end = [await guests.aim(self.parts, place, "aimInside") for place in path[1:]]
            exact = path[-1].point is not None
            return await dragging.drag(self.parts, start, end, exact=exact, via=via)

    async def answer_prompt(self, i: int, text: str) -> tuple[Change, ...]:
        async with self.hold():
            return await acts.answer_dialog(self.parts, await self.parts.aiming.ref(i), text)

    async def press(self, i: int, *, clicks: int = 1) -> tuple[Change, ...]:
        async with self.hold():
            return await acts.press(self.parts, i, clicks)

    async def hover(self, i: int) -> tuple[Change, ...]:
        return await self.press(i, clicks=0)

    async def keys(self, chords: Sequence[Chord], i: int | None = None) -> tuple[Change, ...]:
        async with self.hold():
            return await acts.keys(self.parts, chords, i)

    async def upload(self, i: int, files: Sequence[Path]) -> tuple[Change, ...]:
        async with self.hold():
            return await acts.upload(self.parts, i, files)

    async def open_tab(self, url: str, *, isolated: bool = False) -> Tab:
        async with self.hold():
            await travel.open_tab(self.parts, url, isolated, self._opened)
            return next(tab for tab in await self.tabs() if tab.bound)

    async def switch_tab(self, tab: str) -> None:
        async with self.hold():
            await travel.switch_tab(self.parts, tab)

    async def close_tab(self, tab: str) -> None:
        if tab not in self._opened:
            message = "xuexi closes only the tabs that it opened."
            raise XuexiError("USAGE", "NOT_ALLOWED", message, "Leave it open.")
        async with self.hold():
            await self.parts.link.send("xuexi_close_tab", tab=tab)
            self._opened.discard(tab)
            self.parts.numbers.forget(tab)
            if tab == self.parts.link.tab:
                self.parts.link.attached = False
