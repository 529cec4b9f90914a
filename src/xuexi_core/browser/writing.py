"""Replacing the text of a field or an editor."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, untrusted

from xuexi_core.browser.entering import Found, locked, poll, wrong_kind
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json

_SELECT_ALL = Chord("a", frozenset({"Control"}))
_MOST_SLIDER_STEPS = 1000
_FORMS = {
    "date": ("%Y-%m-%d", "2027-01-31"),
    "time": ("%H:%M", "14:30"),
    "datetime-local": ("%Y-%m-%dT%H:%M", "2027-01-31T14:30"),
    "month": ("%Y-%m", "2027-01"),
    "week": ("%G-W%V-%u", "2027-W05"),
}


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
        self._text = _checked(found.i, text.replace("\r\n", "\n"), found.field)
        target = parts.aiming.target(found.ref, found.target)
        self.action = Action("write", target=target, area=self._area, text=self._text)

    async def enter(self) -> None:
        parts, ref, kind = self._parts, self.found.ref, self._field["type"]
        if self._field["value"] == self._text:
            return
        aim = partial(parts.aiming.at, ref, *(("aimAtPart", None) if self._area else ("aim", True)))
        if kind in _FORMS or kind in {"range", "color"}:  # a press would open or move these
            await aim()
            parts.hands.touch()
        else:
            await parts.hands.press(aim, area=self._area)
        self._target = parts.aiming.target(ref, await parts.sandbox.on(ref, "giveFocus"))
        if kind == "range":
            await self._slide()
        elif kind == "color":
            await parts.hands.judge(Action("text", self._target, area=self._area, text=self._text))
            await parts.sandbox.on(ref, "setColour", self._text)
        elif kind in _FORMS:
            await self._keys(_date_keys(self._text, kind, self._field["layout"]))
        else:
            await self._type()
        if not self._field["suggests"]:
            # Suggestions hang on the focus; a date's calendar would only be in the way.
            stays = self._last and kind in {"text", "search"} and not self._text[:1].isdigit()
            await parts.sandbox.on(ref, "leaveField", stays)
        await poll(self._value, self._holds)

    def check(self, now: Found) -> Json:
        value = now.field["value"] if now.field else ""
        if self._holds(value):
            return {"i": now.i, "value": value}
        state = untrusted(value[:2000]) if value else "nothing."
        message = f"The page did not take that as it is: {now.i} holds {state}"
        hint = "Keep it if it will do, or write it in the form that the page wants."
        raise XuexiError("WORLD", "NOT_TAKEN", message, hint, i=now.i, value=value)

    def _holds(self, value: str) -> bool:
        if self._field["type"] == "editor":  # editors space their paragraphs as they please
            return _lines(value) == _lines(self._text)
        if self._field["type"] == "range":
            return bool(value) and float(value) == float(self._text)
        return value == self._text

    async def _value(self) -> str:
        return str(await self._parts.sandbox.on(self.found.ref, "fieldValue"))

    async def _keys(self, chords: Sequence[Chord]) -> None:
        await self._parts.hands.keys(self.found.ref.frame, self._target, chords, self._area)

    async def _type(self) -> None:
        is_editor = self._field["type"] == "editor"
        if self._field["value"] or is_editor:
            erase = is_editor or not self._text
            await self._keys([_SELECT_ALL, *([Chord("Backspace")] if erase else [])])
        if self._text:
            frame = self.found.ref.frame
            await self._parts.hands.text(frame, self._target, self._text, self._area)
            await self._keys([Chord("Shift")])  # for pages that act on keyup alone

    async def _slide(self) -> None:
        async def position() -> float:
            return float(await self._value() or 0)

        wanted = float(self._text)
        for _ in range(_MOST_SLIDER_STEPS):
            if (before := await position()) == wanted:
                return
            await self._keys([Chord("ArrowRight" if wanted > before else "ArrowLeft")])
            now = await poll(position, before.__ne__, 0.2)
            if now == before or (now - wanted) * (before - wanted) < 0:
                return


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.replace("\xa0", " ").splitlines() if line.strip()]


def _checked(i: int, text: str, field: Json) -> str:
    """The text, if the field can hold it."""
    kind, most = field["type"], field["most"]
    problem = ""
    if "\n" in text and kind not in {"textarea", "editor"}:
        problem = "one line, without line breaks"
    elif most and len(text.encode("utf-16-le", "replace")) // 2 > most:
        problem = f"at most {most} characters"
    elif kind in _FORMS and text and not _moment(text, kind):
        problem = f"the form {_FORMS[kind][1]}"
    elif kind == "color" and not re.fullmatch(r"#[0-9a-f]{6}", text := text.lower()):
        problem = "the form #rrggbb"
    elif (kind == "range" or (kind == "number" and text)) and not re.fullmatch(
        r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text
    ):
        problem = "a number"
    if problem:
        raise XuexiError("USAGE", "BAD_TEXT", f"Number {i} takes {problem}.", "Write it so.", i=i)
    return text


def _moment(text: str, kind: str) -> datetime | None:
    with suppress(ValueError):
        whole = f"{text}-1" if kind == "week" else text
        moment = datetime.strptime(whole, _FORMS[kind][0])
        return moment if moment.strftime(_FORMS[kind][0]) == whole else None
    return None


def _date_keys(text: str, kind: str, layout: list[str]) -> list[Chord]:
    """Keys that fill each part of a date or time field, wherever typing leaves the caret."""
    moment = _moment(text, kind)
    codes = {"year": "%Y", "month": "%m", "day": "%d", "hour": "%H", "minute": "%M", "week": "%V"}
    codes |= {"hour": "%I"} if "dayPeriod" in layout else {}
    codes |= {"year": "%G"} if kind == "week" else {}
    chords: list[Chord] = []
    for place, part in enumerate(layout):
        chords += [Chord("ArrowLeft")] * len(layout) + [Chord("ArrowRight")] * place
        if moment is None:
            chords.append(Chord("Backspace"))
        elif part == "dayPeriod":
            chords += [Chord("Backspace"), *[Chord("ArrowUp")] * (1 + (moment.hour >= 12))]
        else:
            chords += map(Chord, moment.strftime(codes[part]))
    return chords
