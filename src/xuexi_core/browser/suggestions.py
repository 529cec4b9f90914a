"""Picking one of the suggestions that a page offers under a text field."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, untrusted

from xuexi_core.browser.entering import Found, poll
from xuexi_core.browser.labels import fold, match_options
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json


def is_suggesting(found: Found) -> bool:
    """Whether this is a write area with its list of suggestions open."""
    is_write = found.seen and found.seen.area.kind == "write"
    return bool(is_write and found.field and found.field["suggestions"])


class Suggestion:
    """One pick of a batch. To the guards it is a write, since it leaves text in the field."""

    def __init__(self, parts: Parts, found: Found, choose: Sequence[str]) -> None:
        assert found.seen and found.field and found.target
        rows = {row["label"]: row["id"] for row in found.field["suggestions"]}
        wanted = match_options(found.i, choose, list(rows))
        if len(wanted) != 1:
            message = f"Number {found.i} takes one of its suggestions."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Choose one, or use hand_write.")
        self._parts = parts
        self._label = wanted[0]
        self._row = rows[self._label]
        self.found = found
        target = parts.aiming.target(found.ref, found.target)
        self.action = Action("write", target=target, area=found.seen.area, text=self._label)

    async def enter(self) -> None:
        parts, ref = self._parts, self.found.ref
        aim = partial(parts.aiming.at, ref, "aimAtPart", self._row)
        await parts.hands.press(aim, area=self.action.area)
        await poll(partial(parts.sandbox.on, ref, "fieldValue"), self._holds)

    def check(self, now: Found) -> Json:
        value = now.field["value"] if now.field else ""
        if self._holds(value):
            return {"i": now.i, "chosen": [self._label]}
        state = untrusted(value[:2000]) if value else "nothing."
        message = f"That suggestion was pressed, and {now.i} holds {state}"
        hint = "Keep it if it will do; eye_shot shows the field."
        raise XuexiError("WORLD", "NOT_TAKEN", message, hint, i=now.i, value=value)

    def _holds(self, value: str) -> bool:
        return fold(value) == fold(self._label)
