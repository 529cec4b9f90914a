"""One rhythm game: the judge, a clock, and input that took some time to arrive."""

from __future__ import annotations

import time
from collections.abc import Callable
from statistics import median
from typing import Any

from attrs import asdict

from xuexi_challenge._chart import Chart
from xuexi_challenge._judge import LANE_OF, Input, Judge, Mark, spare_misses

SKEW_MS = 2000
"""An input is judged by its own timestamp, if that is this near to our clock. So a busy machine
costs no notes, while a game still has to be played as it goes by."""
LAG_MS = 50
"""How far the judge keeps behind the clock, so that input seldom comes after its moment."""
MAX_LEAD_IN_MS = 10_000
MAX_INPUTS = 10_000


class Rhythm:
    def __init__(self, chart: Chart, clock: Callable[[], float] = time.monotonic) -> None:
        self._chart = chart
        self._clock = clock
        self._first_beat: float | None = None
        self._judge = Judge(chart)
        self._inputs: list[Input] = []
        self._is_stale = False
        self._told: set[Mark] = set()

    @property
    def now(self) -> float | None:
        """Milliseconds from the first beat; None until the page has started the song."""
        return None if self._first_beat is None else (self._clock() - self._first_beat) * 1000

    @property
    def passed(self) -> bool | None:
        """None while it is undecided. A loss stands once no late input could undo it."""
        lost_at, now = self._judge.lost_at, self.now
        if lost_at is not None and now is not None and now > lost_at + SKEW_MS:
            return False
        return self._judge.won or None

    def receive(self, message: Any) -> None:
        now = self.now
        match message:
            case {"type": "start", "at": int(at) | float(at)} if now is None:
                if -MAX_LEAD_IN_MS <= at <= 0:
                    self._first_beat = self._clock() - at / 1000
            case {"type": "key", "key": str(key), "down": bool(down), "at": int(at) | float(at)}:
                if now is not None and key in LANE_OF and now - SKEW_MS <= at <= now + SKEW_MS:
                    self._take(Input(at, key, down))

    def let_go(self) -> None:
        """Release every key, since the page has gone."""
        if (now := self.now) is not None:
            for key in LANE_OF:
                self._take(Input(max(now, self._judge.now), key, down=False))

    def news(self) -> dict[str, Any] | None:
        """Bring the judge up to the clock, and give what the page has not been told."""
        if (now := self.now) is None:
            return None
        if self._is_stale:
            self._judge, self._is_stale = Judge(self._chart), False
            for change in sorted(self._inputs, key=lambda change: change.at):
                self._judge.take(change)
        self._judge.advance(now - LAG_MS)
        if not (marks := [mark for mark in self._judge.marks if mark not in self._told]):
            return None
        self._told.update(marks)
        return {"type": "marks", "marks": list(map(asdict, marks)), "tally": self._tally()}

    def view(self) -> dict[str, Any]:
        return {"kind": "rhythm", "chart": asdict(self._chart), "now": self.now, **self._tally()}

    def _take(self, change: Input) -> None:
        if len(self._inputs) < MAX_INPUTS:
            self._inputs.append(change)
            self._is_stale = self._is_stale or change.at < self._judge.now
            if not self._is_stale:
                self._judge.take(change)

    def _tally(self) -> dict[str, Any]:
        judge = self._judge
        return {
            **{str(grade): count for grade, count in judge.counts.items()},
            "combo": judge.combo,
            "best_combo": judge.best_combo,
            "spare": spare_misses(len(self._chart.notes)),
            "offset_ms": round(median(judge.offsets)) if judge.offsets else 0,
        }
