"""Reading the bound tab: each frame by itself, then all of them as one page."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, NamedTuple

from attrs import define, field
from xuexi_hookspecs.driver import Event, Frame
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Area, Item, View

from xuexi_core.browser.addresses import masked
from xuexi_core.browser.link import DialogOpen, Link
from xuexi_core.browser.numbers import Numbers, Ref
from xuexi_core.browser.records import Json, Seen, Tokens, dialog_buttons, seen_from
from xuexi_core.browser.sandbox import SHADOW_DEPTH, Sandbox
from xuexi_core.dispatch import Dispatcher

MAX_FRAMES = 200
MAX_FRAME_DEPTH = 12
_SLOW_FRAME_S = 8.0

Work = Callable[[str], Awaitable[tuple[str, Any]]]


class Answer(NamedTuple):
    document: str
    value: Any


@define
class Sight:
    """A view, with what only the host's own tools need."""

    view: View
    seen: list[Seen]
    links: int = 0
    fresh: list[str] = field(factory=list)
    """Lines of text that the model has not been told of."""


class Eyes:
    def __init__(
        self, dispatcher: Dispatcher, link: Link, sandbox: Sandbox, numbers: Numbers
    ) -> None:
        self._dispatcher = dispatcher
        self._link = link
        self._sandbox = sandbox
        self._numbers = numbers
        self._dialogs = Tokens()
        self._documents: tuple[str, ...] = ()
        self._questions: dict[str, Json] = {}

    async def look(self, *, tell: bool = False) -> Sight:
        """Read the page. With ``tell``, what is read will reach the model, and so is news no
        more."""
        try:
            if tell:
                self._link.changed_frames.clear()
            frames, looks = await self.each_frame(lambda frame: self._look_at(frame, tell))
        except DialogOpen:
            return await self._look_at_dialog()
        sight = self._merge(frames, looks)
        self._documents = sight.view.documents
        await self._dispatcher.guard("xuexi_after_look", view=sight.view)
        return sight

    async def each_frame(
        self, work: Work, *, prepare: bool = True
    ) -> tuple[dict[str, Frame], dict[str, Answer]]:
        """Do something in every frame at once. A frame that does not answer is left out."""
        try:
            return await self._each_frame(work, prepare)
        except XuexiError as error:
            if error.code not in {"FRAME_GONE", "SCRIPT_FAILED"}:
                raise
        await self._link.next_event(0.1)  # the page was navigating
        self._sandbox.keep(set())
        return await self._each_frame(work, prepare)

    async def items(self, find: str, start: int, limit: int) -> list[Item]:
        """What can be pressed or filled, in reading order."""
        await self._link.attach()
        if dialog := self._link.dialog:
            buttons = (Item(each.i, "button", each.label) for each in self.dialog_areas(dialog))
            return [each for each in buttons if find.lower() in each.label.lower()][start:]

        async def list_frame(frame: str) -> tuple[str, Any]:
            await self._sandbox.open_all_roots(frame)
            return await self._sandbox.call_in(frame, None, "listItems", find, start + limit)

        _, lists = await self.each_frame(list_frame)

        def walk(frame: str) -> Iterator[tuple[str, Json]]:
            for item in lists[frame].value if frame in lists else ():
                yield from walk(item["frame"]) if "frame" in item else [(frame, item)]

        found = list(walk(self._link.top))[start : start + limit]
        return [self._item(frame, lists[frame].document, item) for frame, item in found]

    async def texts(self, find: str) -> list[Item]:
        """Elements that show this text, though nothing marks them as controls."""
        _, lists = await self.each_frame(
            lambda frame: self._sandbox.call_in(frame, None, "findText", find)
        )
        return [
            self._item(frame, found.document, item)
            for frame, found in lists.items()
            for item in found.value
        ]

    def seen(self, ref: Ref, facts: Json) -> Seen:
        """An area from the page script's account of it."""
        if not facts["label"] and (outer := self._questions.get(ref.frame)):
            label = outer["question" if facts["kind"] in {"pick", "write"} else "label"]
            facts = {**facts, "label": label}
        return seen_from(ref, facts, self._numbers)

    def dialog_areas(self, dialog: Event) -> list[Area]:
        """The buttons of a JavaScript dialog, numbered for as long as it is open."""
        return dialog_buttons(dialog, self.dialog_ref(dialog), self._numbers)

    def dialog_ref(self, dialog: Event) -> Ref:
        return Ref(self._link.tab, "dialog", self._dialogs.of(dialog), 0)

    async def _each_frame(
        self, work: Work, prepare: bool
    ) -> tuple[dict[str, Frame], dict[str, Answer]]:
        frames = await self._link.frames()
        if prepare:
            _check_size(frames)
        self._sandbox.keep(set(frames))
        self._numbers.keep(self._link.tab, set(frames))
        answers: dict[str, Answer] = {}

        async def visit(frame: Frame) -> None:
            try:
                async with asyncio.timeout(_SLOW_FRAME_S if frame.parent else None):
                    if prepare:
                        await self._sandbox.prepare(frame.id, frames)
                    answers[frame.id] = Answer(*await work(frame.id))
            except TimeoutError:
                pass
            except XuexiError as error:
                if not frame.parent or error.code not in {"FRAME_GONE", "TIMEOUT", "SCRIPT_FAILED"}:
                    raise

        ready = [visit(each) for each in frames.values() if not (each.loading and each.parent)]
        await (ready[0] if len(ready) == 1 else asyncio.gather(*ready))
        return frames, {frame: answers[frame] for frame in frames if frame in answers}

    async def _look_at(self, frame: str, tell: bool) -> tuple[str, Any]:
        for last in [False] * SHADOW_DEPTH + [True]:
            document, facts = await self._sandbox.call_in(frame, None, "look", tell, last)
            if "areas" in facts:
                break
            await self._sandbox.open_closed_roots(frame)
        return document, facts

    async def _look_at_dialog(self) -> Sight:
        tab = next(tab for tab in await self._link.tabs() if tab.bound)
        dialog = self._link.dialog
        if dialog is None:
            return await self.look()
        areas = self.dialog_areas(dialog)
        view = View(tab.id, tab.url, tab.title, self._documents, tuple(areas), dialog=dialog.text)
        return Sight(view, [Seen(area, self.dialog_ref(dialog), "dialog") for area in areas])

    def _merge(self, frames: dict[str, Frame], looks: dict[str, Answer]) -> Sight:
        shown: list[Answer] = []
        marks: list[str] = []
        self._questions = {}

        def areas_in(frame: str) -> Iterator[Seen]:
            document, facts = looks[frame]
            shown.append(looks[frame])
            marks.extend(facts["marks"])
            for each in facts["areas"]:
                ref = Ref(self._link.tab, frame, document, each["id"])
                yield from areas_of(each) if each["kind"] == "frame" else [self.seen(ref, each)]

        def areas_of(owner: Json) -> list[Seen]:
            child = owner["frame"]
            if child not in looks:
                if child in frames:
                    state = "still loading" if frames[child].loading else "not answering"
                    marks.append(
                        f"a frame is {state}: {owner['label'] or masked(frames[child].url)}"
                    )
                return []
            outer = self._questions.get(frames[child].parent or "")
            self._questions[child] = owner if owner["label"] or not outer else outer
            inner = list(areas_in(child))
            if len([each for each in inner if each.area.kind != "button"]) == 1:
                inner = [e if e.area.kind == "button" else e.beside(owner) for e in inner]
            else:
                marks.extend(f"{owner['label']}: {mark}" for mark in owner.get("marks", ()))
            return inner

        seen = list(areas_in(self._link.top))
        top = shown[0].value
        view = View(
            tab=self._link.tab,
            url=masked(top["url"]),
            title=top["title"],
            documents=tuple(each.document for each in shown),
            areas=tuple(each.area for each in seen),
            marks=tuple(dict.fromkeys(marks)),
            login=any(each.value["login"] for each in shown) or _asks_for_scan(looks, top),
            captcha=any(each.value["captcha"] for each in shown),
        )
        links = sum(each.value["links"] for each in shown)
        return Sight(view, seen, links, [line for each in shown for line in each.value["fresh"]])

    def _item(self, frame: str, document: str, item: Json) -> Item:
        ref = Ref(self._link.tab, frame, document, item["id"])
        label = item["label"] or self._questions.get(frame, {}).get("label", "")
        return Item(self._numbers.of(ref), item["role"], label)


def _asks_for_scan(looks: dict[str, Answer], facts: Json) -> bool:
    """Whether a login by QR code is what a frame is there for, or a main frame within it."""
    inner = (area["frame"] for area in facts["areas"] if area.get("main"))
    return facts["scan"] or any(
        _asks_for_scan(looks, looks[frame].value) for frame in inner if frame in looks
    )


def _check_size(frames: dict[str, Frame]) -> None:
    depths: dict[str | None, int] = {None: -1}
    for frame in frames.values():
        depths[frame.id] = depths.get(frame.parent, 0) + 1
    if len(frames) > MAX_FRAMES or max(depths.values()) > MAX_FRAME_DEPTH:
        message = f"The page is past the limit of {MAX_FRAMES} frames, {MAX_FRAME_DEPTH} deep."
        raise XuexiError("WORLD", "TOO_LARGE", message, "eye_shot shows it; hand_goto leaves it.")
