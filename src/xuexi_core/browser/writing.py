"""Replacing the text of a field or an editor."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, untrusted

from xuexi_core.browser.entering import Found, locked, poll, wrong_kind
from xuexi_core.browser.formats import checked, date_keys
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json

_SELECT_ALL = Chord("a", frozenset({"Control"}))
_ARROWS = (Chord("ArrowLeft"), Chord("ArrowRight"))
_PAGES = (Chord("PageDown"), Chord("PageUp"))
_MOST_LINES_BY_HAND = 500
_IDLE_PAGES = 20
"""How often paging up may show no new line, since an editor draws well beyond its window."""


class Write:
    """One write of a batch."""

    def __init__(self, parts: Parts, found: Found, text: str, *, last: bool) -> None:
        if not found.field or not found.target:
            hint = "Take a write's number from eye_see, or a textbox's from eye_list."
            raise wrong_kind(found, "a field", hint)
        if found.field["locked"]:
            raise locked(found.i)
        self._parts = parts
        self._field = found.field
        self._last = last
        self._area = found.seen.area if found.seen and found.seen.area.kind != "button" else None
        self.found = found
        self._text = checked(found.i, text, found.field)
        self._selected = False
        self._paged = False
        """The editor draws only some of its lines at a time, and all of them have been seen."""
        target = parts.aiming.target(found.ref, found.target)
        self.action = Action("write", target=target, area=self._area, text=self._text)

    async def enter(self) -> None:
        parts, ref, kind = self._parts, self.found.ref, self._field["type"]
        if self._field["value"] == self._text:
            return
        await self._focus()
        if kind == "range":
            for keys, most in ((_ARROWS, 50), (_PAGES, 50), (_ARROWS, 1000)):
                await self._slide(keys, most)
        elif kind == "color":
            await parts.hands.judge(Action("text", self._target, area=self._area, text=self._text))
            await parts.sandbox.on(ref, "setColour", self._text)
        elif self._field["layout"]:
            await self._keys(date_keys(self._text, self._field))
        elif self._field["code"]:
            await self._type_code()
        else:
            await self._type(self._text)
        if not self._field["suggests"]:
            # Suggestions hang on the focus; a date's calendar would only be in the way.
            stays = self._last and kind in {"text", "search"} and not self._text[:1].isdigit()
            await parts.sandbox.on(ref, "leaveField", stays)

    async def _focus(self) -> None:
        parts, ref, kind = self._parts, self.found.ref, self._field["type"]
        is_plain = kind in {"text", "textarea"} and self._area and not self._field["suggests"]
        aim = partial(parts.aiming.at, ref, *(("aimAtPart", None) if self._area else ("aim", True)))
        is_moved_by_press = self._field["layout"] or kind in {"range", "color"}
        self._target, self._selected = await parts.hands.focus(
            ref,
            aim if is_moved_by_press else partial(parts.hands.press, aim, area=self._area),
            plain=bool(is_plain) and ref.frame == parts.link.top,
        )

    def check(self, now: Found) -> Json:
        value = now.field["value"] if now.field else ""
        if self._holds(value):
            return {"i": now.i, "value": self._text if self._paged else value}
        state = untrusted(value[:2000]) if value else "nothing."
        message = f"The page did not take that as it is: {now.i} holds {state}"
        hint = "Keep it if it will do, or write it in the form that the page wants."
        raise XuexiError("WORLD", "NOT_TAKEN", message, hint, i=now.i, value=value)

    def _holds(self, value: str) -> bool:
        if self._field["type"] == "editor":
            shown, wanted = self._lines(value), self._lines(self._text)
            return bool(_places(shown, wanted)) if self._paged else shown == wanted
        if self._field["type"] == "range":
            return bool(value) and float(value) == float(self._text)
        return value == self._text

    def _lines(self, text: str) -> list[str]:
        """Editors space their paragraphs as they please, but in code the indentation counts."""
        trim = str.rstrip if self._field["code"] else str.strip
        lines = text.replace("\xa0", " ").expandtabs(4).splitlines()
        return [trim(line) for line in lines if line.strip()]

    async def _value(self) -> str:
        return str(await self._parts.sandbox.on(self.found.ref, "fieldValue"))

    async def _keys(self, chords: Sequence[Chord]) -> None:
        await self._parts.hands.keys(self.found.ref.frame, self._target, chords, self._area)

    async def _insert(self, text: str) -> None:
        await self._parts.hands.text(self.found.ref.frame, self._target, text, self._area)

    async def _type(self, text: str) -> None:
        is_editor = self._field["type"] == "editor"
        if (self._field["value"] or is_editor) and not (self._selected and text):
            erase = is_editor or not text
            await self._keys([_SELECT_ALL, *([Chord("Backspace")] if erase else [])])
        if text:
            await self._insert(text)
            await self._keys([Chord("Shift")])  # for pages that act on keyup alone

    async def _type_code(self) -> None:
        """If the editor adds indentation of its own, go line by line and type over it."""
        await self._type(self._text)
        first, *rest = self._text.split("\n")
        if await self._has_code() or not 0 < len(rest) <= _MOST_LINES_BY_HAND:
            return
        await self._type(first)
        for line in rest:
            await self._insert("\n")
            if line:
                await self._keys([Chord("Home", frozenset({"Shift"}))])
                await self._insert(line)
        # What is left after the caret is brackets that the editor closed by itself.
        await self._keys([Chord("End", frozenset({"Control", "Shift"})), Chord("Delete")])
        await self._has_code()

    async def _has_code(self) -> bool:
        """Read code back, paging up from its end if it is longer than the editor draws."""
        wanted = self._lines(self._text)
        unseen, idle = len(wanted), 0
        while unseen and idle < _IDLE_PAGES:
            await self._parts.aiming.next_frames(self.found.ref.frame)
            if (shown := self._lines(await self._value())) == wanted:
                return True
            reached = [at for at in _places(shown, wanted) if at < unseen <= at + len(shown)]
            unseen, idle = (reached[0], 0) if reached else (unseen, idle + 1)
            if unseen < len(wanted):
                await self._keys([Chord("PageUp")])
        self._paged = bool(wanted) and not unseen
        return not unseen

    async def _slide(self, keys: tuple[Chord, Chord], most: int) -> None:
        """Press a key once to learn its step, then as often as it takes, if that is few enough."""

        async def position() -> float:
            return float(await self._value() or 0)

        wanted = float(self._text)
        if (before := await position()) == wanted:
            return
        key = keys[wanted > before]
        await self._keys([key])
        now = await poll(position, before.__ne__, 0.2)
        if now != before and 0 < (count := round((wanted - now) / (now - before))) <= most:
            await self._keys([key] * count)
            await poll(position, wanted.__eq__, 0.2)


def _places(run: list[str], lines: list[str]) -> list[int]:
    """Where a run of lines occurs."""
    starts = (at for at, line in enumerate(lines) if run and line == run[0])
    return [at for at in starts if lines[at : at + len(run)] == run]
