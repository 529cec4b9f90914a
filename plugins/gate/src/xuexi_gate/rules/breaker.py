"""Stopping a run that repeats itself without progress.

Progress is a call whose arguments and result have not been seen together lately. Numbers of things
and tickets are left out of that, since a reload renews them. A picture not seen lately is progress
too, as is a resumed playing or reading that has come further, however like the last lesson's it is.
"""

from __future__ import annotations

import json
import re
import time
from collections import deque
from collections.abc import Mapping
from typing import Any

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, View
from xuexi_hookspecs.tools import Call, Result

MEMORY = 100
MOST_PICTURES = 200
"""How long new pictures alone pass for progress: a deck of slides ends, an animation does not."""
REST_S = 300
RENEWED = frozenset({"i", "submit", "confirm", "ticket", "file", "unchanged"})
_NUMBERED = re.compile(r"\[\d+\] ")
SETS_A_STATE = frozenset({"hand_pick", "hand_write", "hand_scroll", "hand_tab"})


class Breaker:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._recent: deque[int] = deque(maxlen=MEMORY)
        self._page = 0
        self._touched: list[str] = []
        self._calls = 0
        self._acts = 0
        """Fruitless calls in a row, and how many of them pressed or navigated."""
        self._last_act = 0.0
        self._position = 0.0
        self._pictures: set[int] = set()
        """Those seen since the last progress of any other kind."""

    @hookimpl
    def xuexi_before_step(self) -> None:
        if self._limit and self._calls >= self._limit:
            self._calls = self._acts = 0  # The agent calls the person, who may let it go on.
            raise self._open()

    @hookimpl
    def xuexi_before_call(self, call: Call) -> None:
        if time.monotonic() - self._last_act > REST_S:
            self._acts = 0
        if self._limit and self._acts >= self._limit and _acts(call):
            raise self._open()

    @hookimpl
    def xuexi_after_look(self, view: View) -> None:
        self._page = hash((view.url, *(area.label for area in view.areas)))

    @hookimpl
    def xuexi_after_action(self, action: Action) -> None:
        if thing := action.area or action.target:
            self._touched.append(thing.label)

    @hookimpl
    def xuexi_after_result(self, call: Call, result: Result) -> None:
        if call.parent:
            return
        touched, self._touched = self._touched, []
        code = result.error.code if result.error else None
        if code in {"PENDING", "BUSY", "CIRCUIT_OPEN"}:
            return
        facts = [call.tool.name, _lasting(call.arguments), code, _lasting(result.data), touched]
        mark = hash((self._page, _NUMBERED.sub("", json.dumps(facts, default=str))))
        further = self._came_further(result)
        if is_new := mark not in self._recent:
            self._recent.append(mark)
            self._pictures.clear()
        if self._shows_more(result) or is_new or further:
            self._calls = self._acts = 0
            return
        self._calls += 1
        if _acts(call) and (code or call.tool.name not in SETS_A_STATE):
            self._acts, self._last_act = self._acts + 1, time.monotonic()

    def _came_further(self, result: Result) -> bool:
        position = result.data.get("position")
        if result.data.get("finished") is not False or not isinstance(position, int | float):
            return False
        before, self._position = self._position, position
        return position > before

    def _shows_more(self, result: Result) -> bool:
        before = len(self._pictures)
        if before < MOST_PICTURES:
            self._pictures.update(hash(image.data) for image in result.images)
        return len(self._pictures) > before

    def _open(self) -> XuexiError:
        message = f"{self._limit} calls in a row brought nothing new."
        hint = "Stop, and tell the person where you are stuck. When they have helped, call eye_see."
        return XuexiError("USAGE", "CIRCUIT_OPEN", message, hint)


def _acts(call: Call) -> bool:
    return call.tool.browser and not call.tool.read_only and call.parent is None


def _lasting(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {key: _lasting(member) for key, member in value.items() if key not in RENEWED}
    return [_lasting(member) for member in value] if isinstance(value, list | tuple) else value
