"""Reading single values. ``kindly`` also takes the slips of models that have only one meaning."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from xuexi_core.values.mistakes import MistakeError, wrong_type

MAX_TEXT = 1_000_000
_MAX_NUMBER = 2**53  # beyond this, JSON numbers are not exact in a page
_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,16}(\.[0-9]{1,20})?\s*")


def _number(value: Any, kindly: bool) -> float | None:
    if kindly and isinstance(value, str) and _NUMBER.fullmatch(value):
        value = float(value) if "." in value else int(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if abs(value) > _MAX_NUMBER or math.isnan(value):
        raise MistakeError("OUT_OF_RANGE", "must be a number of ordinary size.")
    return value


def _int(value: Any, kindly: bool) -> int:
    number = _number(value, kindly)
    if number is None or not (isinstance(number, int) or (kindly and number.is_integer())):
        raise wrong_type("a whole number", value)
    return int(number)


def _float(value: Any, kindly: bool) -> float:
    number = _number(value, kindly)
    if number is None:
        raise wrong_type("a number", value)
    return float(number)


def _bool(value: Any, kindly: bool) -> bool:
    if isinstance(value, bool):
        return value
    if kindly and isinstance(value, str) and value.lower() in ("true", "false"):
        return value.lower() == "true"
    raise wrong_type("true or false", value)


def _str(value: Any, kindly: bool) -> str:
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise MistakeError("OUT_OF_RANGE", f"must have at most {MAX_TEXT} characters.")
        return value
    if kindly and type(value) in (int, float):
        return str(value)
    quotable = not (value is None or isinstance(value, dict | list | tuple))
    raise wrong_type("a text", value, "Put it in quotes." if quotable else "")


def _path(value: Any, kindly: bool) -> Path:
    return (value if isinstance(value, Path) else Path(_str(value, kindly))).expanduser()


READERS: dict[type, Callable[[Any, bool], Any]] = {
    int: _int,
    float: _float,
    bool: _bool,
    str: _str,
    Path: _path,
}
