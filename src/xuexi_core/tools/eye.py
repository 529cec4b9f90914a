"""The tools that read the page: eye_open, eye_see, eye_list and eye_text."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_core.browser import Browser, render
from xuexi_core.browser.eyes import Sight
from xuexi_core.browser.records import Seen

T = TypeVar("T")

_ITEMS_PER_PAGE = 120
_LABEL_CHARS = 90
_PAGES_KEEP_S = 2.0
"""A later page comes from the same reading as the one before it, if nothing has happened since."""


@frozen
class Nothing:
    pass


@frozen
class See:
    page: int = arg("", 1, low=1)


@frozen
class List:
    find: str = arg("Only labels with this text", "", high=200)
    page: int = arg("", 1, low=1, high=10_000)


@frozen
class Text:
    i: int | None = arg("One area; default: the whole page", None)
    page: int = arg("", 1, low=1)


class EyeTools:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._parts = browser.parts
        self._pages: list[list[tuple[Seen, str]]] = []
        self._paged: tuple[Sight | None, int, float] = (None, 0, 0.0)

    def tools(self) -> list[Tool]:
        entries: list[tuple[str, str, type, Any]] = [
            (
                "eye_open",
                "Attach to the tab the person is on. Gives tabs, your notes and the page.",
                Nothing,
                self.open,
            ),
            (
                "eye_see",
                "The page's numbered areas: questions with options (✓ chosen), buttons, media, "
                "documents, and marks (~).",
                See,
                self.see,
            ),
            (
                "eye_list",
                "Everything that can be pressed or filled, links included, numbered.",
                List,
                self.list_items,
            ),
            (
                "eye_text",
                "The page or an area as Markdown; a PDF's text; a video's captions.",
                Text,
                self.text,
            ),
        ]
        return [Tool(*entry, read_only=True) for entry in entries]

    async def open(self, call: Call, _: Nothing) -> Result:
        tabs = await self.tabs()
        extras: list[Result] = self._parts.dispatcher.each_now("xuexi_on_open")
        data = {**tabs.data, "notes": []}
        for extra in extras:
            data |= extra.data
        return Result("\n".join(filter(None, [tabs.text, *(each.text for each in extras)])), data)

    async def tabs(self) -> Result:
        """The tabs, and the first page of the bound one."""
        tabs = await self._parts.link.tabs()
        page = await self._see(1)
        listed = [{"index": n, "url": t.url, "title": t.title} for n, t in enumerate(tabs)]
        bound = next(n for n, tab in enumerate(tabs) if tab.bound)
        lines = [f"{n}{'*' * t.bound} {t.title[:80]} {t.url[:120]}" for n, t in enumerate(tabs)]
        head = "Tabs (* bound):\n" + untrusted("\n".join(lines[:40])) + "\n" if tabs[1:] else ""
        data = {"tabs": listed, "tab": bound, "login": page.data["login"]}
        return Result(head + page.text, data)

    async def see(self, call: Call, args: See) -> Result:
        return await self._see(args.page)

    async def _see(self, number: int) -> Result:
        sight = await self._sight(number)
        view = sight.view
        page = _page(self._pages, number)
        more = number < len(self._pages)
        head = [f"{view.title[:200]} {view.url[:300]}".strip()]
        if view.dialog is not None:
            head.append(f"dialog: {view.dialog[:2000]}")
        marks = render.paged(((mark, mark) for mark in view.marks), 2000)[0]
        head += [f"~ {mark}" for mark, _ in marks if mark != view.title and number == 1]
        notes = [
            note
            for note, holds in (
                (f"Page {number} of {len(self._pages)}.", self._pages[1:]),
                ("A login is asked for: logging in is for the person.", view.login),
                ("There is a CAPTCHA: it is for the person.", view.captcha),
                (f"{sight.links} links: eye_list. Text: eye_text.", not _has_work(sight)),
            )
            if holds
        ]
        text = "\n".join([untrusted("\n".join([*head, *(text for _, text in page)])), *notes])
        data = {
            "url": view.url,
            "title": view.title,
            "areas": [render.area_json(seen) for seen, _ in page],
            "marks": list(view.marks),
            "more": more,
            "login": view.login,
            "captcha": view.captcha,
            "dialog": view.dialog,
        }
        return Result(text, data)

    async def _sight(self, number: int) -> Sight:
        parts = self._parts
        sight, acts, at = self._paged
        is_current = sight is parts.changes.told and acts == parts.hands.acts
        if not (sight and number > 1 and is_current and time.monotonic() - at < _PAGES_KEEP_S):
            sight = await parts.changes.present()
            self._pages = render.paged((each, render.area_text(each)) for each in sight.seen)
        self._paged = (sight, parts.hands.acts, time.monotonic())
        return sight

    async def list_items(self, call: Call, args: List) -> Result:
        start = (args.page - 1) * _ITEMS_PER_PAGE
        find = " ".join(args.find.split())
        items = await self._browser.items(find, start=start, limit=_ITEMS_PER_PAGE + 1)
        if find and not items and args.page == 1:
            items = await self._parts.eyes.texts(find)
        more, items = len(items) > _ITEMS_PER_PAGE, items[:_ITEMS_PER_PAGE]
        lines = [_shortened(render.item_text(item), _LABEL_CHARS + 20) for item in items]
        text = untrusted("\n".join(lines)) if items else "Nothing. eye_shot shows the page."
        text += f"\nMore: page {args.page + 1}, or narrow with find." if more else ""
        return Result(text, {"items": [render.item_json(item) for item in items], "more": more})

    async def text(self, call: Call, args: Text) -> Result:
        whole = await self._browser.text(args.i)
        size = render.PAGE_BYTES // 4
        lines = [
            line[at : at + size]
            for line in whole.splitlines(keepends=True)
            for at in range(0, len(line), size)
        ]
        pages = render.paged((line, line) for line in lines)
        text = "".join(line for line, _ in _page(pages, args.page)).strip("\n")
        note = f"\nPage {args.page} of {len(pages)}." if pages[1:] else ""
        shown = untrusted(text) if text else "No text. eye_shot shows what is drawn."
        return Result(shown + note, {"text": text, "more": args.page < len(pages)})


def _shortened(text: str, most_bytes: int) -> str:
    cut = text.encode()[:most_bytes].decode(errors="ignore")
    return text if cut == text else cut + "…"


def _has_work(sight: Sight) -> bool:
    return any(area.kind != "button" for area in sight.view.areas)


def _page(pages: Sequence[T], number: int) -> T:
    if number > len(pages):
        message = f"There is no page {number}: the last is {len(pages)}."
        raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Ask for an earlier page.")
    return pages[number - 1]
