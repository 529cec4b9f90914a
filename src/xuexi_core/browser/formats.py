"""What text each sort of field can hold, and the keys that fill a date or a time."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError

from xuexi_core.browser.records import Json

_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_EXAMPLE = datetime(2027, 1, 31, 14, 30)
_FORMS = {
    "date": "%Y-%m-%d",
    "time": "%H:%M",
    "datetime-local": "%Y-%m-%dT%H:%M",
    "month": "%Y-%m",
    "week": "%G-W%V",
}
_PARTS = {"month": "%m", "day": "%d", "minute": "%M", "second": "%S", "week": "%V"}


def checked(i: int, text: str, field: Json) -> str:
    """The text as the field will hold it. Raises if it cannot."""
    text = text.lower() if field["type"] == "color" else text.replace("\r\n", "\n")
    if wanted := _what_it_takes(text, field):
        raise XuexiError("USAGE", "BAD_TEXT", f"Number {i} takes {wanted}.", "Write it so.", i=i)
    return text


def _what_it_takes(text: str, field: Json) -> str:
    """Nothing, if the text will do."""
    kind, most, bounds = field["type"], field["most"], field["bounds"]
    if "\n" in text and kind not in {"textarea", "editor"}:
        return "one line, without line breaks"
    if most and len(text.encode("utf-16-le", "replace")) // 2 > most:
        return f"at most {most} characters"
    if kind in _FORMS and text and not _moment(text, field):
        return f"the form {_EXAMPLE.strftime(_form(field))}"
    if kind == "color" and not re.fullmatch(r"#[0-9a-f]{6}", text):
        return "the form #rrggbb"
    if bounds and not (_NUMBER.fullmatch(text) and bounds[0] <= float(text) <= bounds[1]):
        return f"a number from {bounds[0]} to {bounds[1]}"
    return "a number" if kind == "number" and text and not _NUMBER.fullmatch(text) else ""


def _form(field: Json) -> str:
    return _FORMS[field["type"]] + (":%S" if "second" in field["layout"] else "")


def _moment(text: str, field: Json) -> datetime | None:
    form = _form(field)
    with suppress(ValueError):
        # A week alone cannot be parsed, so it is given a day.
        day, code = (" 1", " %u") if field["type"] == "week" else ("", "")
        moment = datetime.strptime(text + day, form + code)
        return moment if moment.strftime(form) == text else None
    return None


def date_keys(text: str, field: Json) -> list[Chord]:
    """Keys that fill each part of a date or time field, wherever typing leaves the caret."""
    layout, moment = field["layout"], _moment(text, field)
    codes = _PARTS | {
        "year": "%G" if field["type"] == "week" else "%Y",
        "hour": "%I" if "dayPeriod" in layout else "%H",
    }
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
