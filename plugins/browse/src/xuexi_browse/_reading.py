"""browser_read and browser_raw. Neither changes the page, or tells what it does not show."""

from __future__ import annotations

from typing import Literal

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Page, untrusted
from xuexi_hookspecs.tools import Call, Result, arg

from xuexi_browse import RawCommand
from xuexi_browse._looking import page_of
from xuexi_browse._refs import INSPECT, Ref, number, written
from xuexi_browse._sessions import InSession
from xuexi_browse._snapshot import Line


@frozen
class Read(InSession):
    what: Literal["markdown", "text", "html", "value", "attribute"] = arg("", "markdown")
    ref: Ref | None = arg("By default the whole page", None)
    name: str | None = arg("The attribute's", None, low=1, high=60)
    page: int = arg("", 1, low=1)

    def __attrs_post_init__(self) -> None:
        if self.what in {"value", "attribute"} and self.ref is None:
            raise ValueError(f"{self.what} needs ref")
        if (self.what == "attribute") != (self.name is not None):
            raise ValueError("name goes with what=attribute")


@frozen
class Raw(InSession):
    command: RawCommand = arg()
    ref: Ref | None = arg("For box and styles", None)
    page: int = arg("", 1, low=1)

    def __attrs_post_init__(self) -> None:
        if (self.command in {"box", "styles"}) != (self.ref is not None):
            raise ValueError("box and styles take a ref, and no other command does")


class Reading:
    def __init__(self, page: Page, allowed: tuple[RawCommand, ...]) -> None:
        self._page = page
        self._allowed = allowed

    async def read(self, call: Call, args: Read) -> Result:
        page = self._page
        i = None if args.ref is None else await self._shown(args.ref)
        if args.what == "markdown":
            text = await page.text(i)
        elif i is None:
            frames = await page.run_everywhere(INSPECT, f"page{args.what.capitalize()}")
            text = "\n\n".join(filter(None, frames.values()))
        elif args.what == "attribute":
            text = await self._attribute(i, (args.name or "").lower())
        elif (text := await page.run(INSPECT, args.what, i=i)) is None:
            message = f"{written(i)} is not a field."
            raise XuexiError("USAGE", "WRONG_KIND", message, "Read its text.")
        return _paged(text, args.page)

    async def raw(self, call: Call, args: Raw) -> Result:
        if args.command not in self._allowed:
            message = f"The preset allows only these commands: {', '.join(self._allowed)}."
            raise XuexiError("USAGE", "NOT_ALLOWED", message, "`browse.raw` lists them.")
        return _paged("\n".join(await self._raw_lines(args)), args.page)

    async def _raw_lines(self, args: Raw) -> list[str]:
        page = self._page
        match args.command:
            case "url" | "title":
                return [getattr(tab, args.command) for tab in await page.tabs() if tab.bound]
            case "frames":
                return [frame.url for frame in await page.frames()]
            case "links":
                found = await page.run_everywhere(INSPECT, "links")
                return [f"{name} {url}" for links in found.values() for name, url in links]
            case "selection":
                return list((await page.run_everywhere(INSPECT, "selection")).values())
            case "box":
                box = await page.locate(await self._shown(args.ref or ""))
                return [f"x {box.x:g}, y {box.y:g}, width {box.width:g}, height {box.height:g}"]
            case "styles":
                return list(await page.run(INSPECT, "styles", i=await self._shown(args.ref or "")))

    async def _shown(self, ref: Ref) -> int:
        if not (await self._page.run(INSPECT, "facts", i=(i := number(ref))))["shown"]:
            message = f"{written(i)} cannot be seen now."
            raise XuexiError("WORLD", "NOT_VISIBLE", message, "Open what holds it.")
        return i

    async def _attribute(self, i: int, name: str) -> str:
        found = await self._page.run(INSPECT, "attribute", name, i=i)
        if found is None:
            message = "That attribute may hold what the page does not show, so it is not read."
            hint = "href, src, alt, title, id, type, aria-* and the like are. A field has a value."
            raise XuexiError("USAGE", "NOT_ALLOWED", message, hint)
        if found["value"] is None:
            message = f"{written(i)} has no such attribute."
            raise XuexiError("WORLD", "NOT_FOUND", message, "Read its html.")
        return str(found["value"])


def _paged(whole: str, number: int) -> Result:
    lines, count = page_of([Line(line) for line in whole.split("\n")], number)
    text = "\n".join(line.text for line in lines)
    shown = untrusted(text) if text else "It is empty."
    note = f"\nPage {number} of {count}." if count > 1 else ""
    return Result(shown + note, {"text": text, "more": number < count})
