"""What is wrong with a value, and where in it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from xuexi_core.wording import shorten

KeyPath = tuple[str | int, ...]


class MistakeError(Exception):
    """``problem`` completes a sentence whose subject is the key."""

    def __init__(self, code: str, problem: str, hint: str = "", path: KeyPath = ()) -> None:
        super().__init__(problem)
        self.code = code
        self.problem = problem
        self.hint = hint
        self.path = path

    def under(self, *steps: str | int) -> MistakeError:
        """The same mistake, seen from further out."""
        return MistakeError(self.code, self.problem, self.hint, (*steps, *self.path))

    def told(self, where: str) -> str:
        """The sentence, such as ``hand_pick: picks[0].i is missing.``"""
        steps = (f"[{s}]" if isinstance(s, int) else f".{shorten(s, 40)}" for s in self.path)
        key = "".join(steps).removeprefix(".")
        return f"{where}: {key} {self.problem}" if key else f"{where} {self.problem}"


def wrong_type(wanted: str, value: Any, hint: str = "") -> MistakeError:
    """The mistake of giving ``value`` where something else is wanted."""
    return MistakeError("BAD_TYPE", f"must be {wanted}, not {_shown(value)}.", hint)


def _shown(value: Any) -> str:
    if isinstance(value, Mapping):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    return shorten(json.dumps(value, ensure_ascii=False, default=str), 40)
