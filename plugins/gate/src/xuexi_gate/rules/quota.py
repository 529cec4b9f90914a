"""A day's working time and hand-ins, counted across processes."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Any

from attrs import asdict, define
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Step
from xuexi_hookspecs.page import Action
from xuexi_hookspecs.services import Store
from xuexi_hookspecs.tools import Call

from xuexi_gate.rules import Settings
from xuexi_gate.words import Vocabulary

FILE, VERSION = "quota.json", 1
SAVE_EVERY_S = 15
THINKING_S = 60
"""A pause between two calls counts as work up to this long."""
ATTEMPT_MINUTES = 15
ATTEMPT_STEPS = 12
"""What must be left, of the day and of an agent's budget, to start an attempt."""


@define
class Used:
    day: str = ""
    seconds: float = 0
    submissions: int = 0


class Quota:
    def __init__(self, store: Store, vocabulary: Vocabulary, settings: Settings) -> None:
        self._store = store
        self._vocabulary = vocabulary
        self._settings = settings
        self._used = Used()
        self._unsaved_s = 0.0
        self._counted_to: float | None = None
        self._steps_left: int | None = None

    @hookimpl
    def xuexi_before_step(self, step: Step) -> None:
        self._steps_left = step.steps_left
        self._check_time(0)

    @hookimpl
    def xuexi_before_call(self, call: Call) -> None:
        if call.parent is None:
            self._count(most=THINKING_S)
        if call.tool.browser and not call.tool.read_only:
            self._check_time(0)
        if call.tool.irreversible:
            self._check_submissions()

    @hookimpl
    def xuexi_before_action(self, action: Action) -> None:
        target = action.target
        if action.kind not in {"press", "key"} or target is None or target.area is not None:
            return
        if len(target.label) > 80 or "start" not in self._vocabulary.senses(target.label):
            return
        self._check_submissions()
        self._check_time(min(ATTEMPT_MINUTES, self._settings.daily_minutes / 2))
        if self._steps_left is not None and self._steps_left < ATTEMPT_STEPS:
            message = "Too little of this run's budget is left to finish an attempt."
            hint = "Do not start it. End your turn, saying that the person can resume the run."
            raise XuexiError("USAGE", "LOW_BUDGET", message, hint)

    @hookimpl
    def xuexi_after_result(self, call: Call) -> None:
        if call.parent is None:
            self._count(most=float("inf") if call.tool.browser else THINKING_S)

    @hookimpl
    def xuexi_on_record(self, kind: str, facts: Mapping[str, Any]) -> None:
        if kind == "submitted":
            self._sync(submissions=1)

    @hookimpl
    def xuexi_stop(self) -> None:
        if self._unsaved_s:
            self._sync()

    def _count(self, most: float) -> None:
        now = time.monotonic()
        if self._counted_to is not None:
            self._unsaved_s += min(now - self._counted_to, most)
        self._counted_to = now
        if self._unsaved_s > SAVE_EVERY_S:
            self._sync()

    def _sync(self, submissions: int = 0) -> None:
        with self._store.lock(FILE):
            used = Used(**self._store.load(FILE, VERSION) or {})
            if used.day != _today():
                used = Used(_today())
            used.seconds += self._unsaved_s
            used.submissions += submissions
            self._store.save(FILE, VERSION, asdict(used), durable=False)
        self._used, self._unsaved_s = used, 0

    def _check_time(self, spare_minutes: float) -> None:
        if self._used.day != _today():
            self._sync()
        limit = self._settings.daily_minutes
        if (self._used.seconds + self._unsaved_s) / 60 + spare_minutes >= limit:
            state = "too nearly used to start an attempt" if spare_minutes else "used"
            raise _spent(f"Today's {limit:g} minutes are {state}.", "daily_minutes")

    def _check_submissions(self) -> None:
        self._sync()
        if self._used.submissions >= (limit := self._settings.daily_submissions):
            raise _spent(f"Today's {limit} hand-ins are used.", "daily_submissions")


def _today() -> str:
    return time.strftime("%Y-%m-%d")


def _spent(message: str, setting: str) -> XuexiError:
    hint = f"Stop, and tell the person. They can go on tomorrow, or raise `rules.{setting}`."
    return XuexiError("USAGE", "DAILY_QUOTA", message, hint)
