"""The tools for raw input: hand_click, hand_press and hand_drag."""

from __future__ import annotations

from functools import partial

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Change, Item, Outcome, untrusted
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_core.browser import Browser, acts, dragging
from xuexi_core.browser.aiming import Spot
from xuexi_core.browser.dropdowns import Dropdown
from xuexi_core.browser.hands import Aim
from xuexi_core.browser.labels import fold
from xuexi_core.browser.records import Seen
from xuexi_core.browser.render import area_text, item_text
from xuexi_core.tools.keys import parse_keys
from xuexi_core.tools.results import with_changes
from xuexi_core.tools.shot import ShotTool

_NO_CHANGE = "No change yet."


@frozen
class Click:
    i: int | None = arg("", None)
    text: str | None = arg("Its visible label", None, low=1, high=500)
    x: float | None = arg("In the last picture", None, low=0)
    y: float | None = arg("", None, low=0)

    def __attrs_post_init__(self) -> None:
        given = [self.i, self.text, self.x].count(None)
        if given != 2 or (self.x is None) != (self.y is None):
            raise ValueError("give exactly one of i, text, or x with y")
        if self.text is not None and not self.text.strip():
            raise ValueError("text is blank")


@frozen
class Press:
    keys: str | list[str] = arg('Such as "Escape" or "Shift+Tab ArrowDown"', low=1, high=1000)
    i: int | None = arg("Focus this first", None)


@frozen
class Point:
    x: float = arg(low=0)
    y: float = arg(low=0)


@frozen
class Drag:
    source: int | Point = arg(name="from")
    to: int | Point = arg()


class PointerTools:
    def __init__(self, browser: Browser, shot: ShotTool) -> None:
        self._browser = browser
        self._parts = browser.parts
        self._shot = shot

    def tools(self) -> list[Tool]:
        return [
            Tool(
                "hand_click",
                "Click by one of i, text, or x+y. Says what changed.",
                Click,
                self.click,
            ),
            Tool("hand_press", "Press keys. For text use hand_write.", Press, self.press),
            Tool("hand_drag", "Drag an item onto another's place or a zone.", Drag, self.drag),
        ]

    async def click(self, call: Call, args: Click) -> Result:
        if args.x is not None and args.y is not None:
            changes = await acts.press_at(
                self._parts, partial(self._at_point, Point(x=args.x, y=args.y))
            )
            return with_changes("Clicked.", changes, _NO_CHANGE)
        i = args.i if args.i is not None else await self._named(args.text or "")
        await self._parts.changes.begin()
        told = self._parts.changes.told
        seen = next((each for each in told.seen if each.area.i == i), None) if told else None
        if seen and seen.form == "dropdown":
            return await self._list_options(seen)
        return with_changes("Clicked.", await self._browser.press(i), _NO_CHANGE)

    async def press(self, call: Call, args: Press) -> Result:
        changes = await self._browser.keys(parse_keys(args.keys), args.i)
        return with_changes("Pressed.", changes, _NO_CHANGE)

    async def drag(self, call: Call, args: Drag) -> Result:
        start = await self._aim(args.source, "aim", True)
        end = await self._aim(args.to, "aimInside")
        changes = await dragging.drag(self._parts, start, end, exact=isinstance(args.to, Point))
        return with_changes("Dragged.", changes, _NO_CHANGE)

    async def _aim(self, where: int | Point, function: str, *args: object) -> Aim:
        if isinstance(where, Point):
            return partial(self._at_point, where)
        return partial(self._parts.aiming.at, await self._parts.aiming.ref(where), function, *args)

    async def _at_point(self, point: Point) -> Spot:
        return await self._parts.aiming.at_point(*await self._shot.point(point.x, point.y))

    async def _list_options(self, seen: Seen) -> Result:
        """A click on a dropdown is for learning its options; a list that shows none stays open."""
        parts = self._parts
        await Dropdown(parts, seen.ref, seen.area).learn()
        now = parts.eyes.seen(seen.ref, await parts.sandbox.on(seen.ref, "readBack"))
        parts.changes.note(now.area)
        changes = (Change("changed", area_text(now)), *await parts.changes.collect(look=True))
        target = await self._browser.target(now.area.i)
        await parts.hands.report(Action("press", target=target), Outcome(changes))
        return with_changes("Opened, read and closed it; choose with hand_pick.", changes)

    async def _named(self, text: str) -> int:
        """The one thing with this label; an exact label beats one that only contains the text."""
        wanted = " ".join(text.split())
        items = await self._browser.items(wanted, limit=500)
        exact = [each for each in items if fold(each.label) == fold(wanted)]
        if not exact and not self._parts.link.dialog:
            texts = await self._parts.eyes.texts(wanted)
            plain = [each for each in texts if fold(each.label) == fold(wanted)]
            items = items or plain or texts
        found = exact or items
        if len(found) == 1:
            return found[0].i
        if found:
            raise _ambiguous(found)
        hint = "Look for it with eye_list or eye_shot."
        raise XuexiError("WORLD", "NOT_FOUND", f'Nothing on the page says "{wanted}".', hint)


def _ambiguous(items: list[Item]) -> XuexiError:
    listing = untrusted("\n".join(item_text(item)[:120] for item in items[:15]))
    message = f"{len(items)} things have that text:\n{listing}"
    return XuexiError("USAGE", "AMBIGUOUS", message, "Click one by its number.")
