"""The rules of the rhythm game: from a chart and timed key changes to grades. It has no clock."""

from __future__ import annotations

from collections import deque
from typing import Literal

from attrs import frozen

from xuexi_challenge._chart import Chart

LANE_OF = {"d": 0, "j": 0, "upper": 0, "f": 1, "k": 1, "lower": 1}
"""``upper`` and ``lower`` are the buttons for a mouse or a finger."""
EARLY_RELEASE_MS = 35

Grade = Literal["perfect", "good", "miss"]


@frozen
class Input:
    at: float
    key: str
    down: bool


@frozen
class Mark:
    """Something to show. A ``head`` begins a hold, a ``stray`` hit nothing: neither is counted."""

    kind: Literal["note", "head", "stray"]
    grade: Grade
    lane: int
    at: float
    note: int | None = None


def spare_misses(notes: int) -> int:
    """Exactly 20% missed still passes."""
    return notes // 5


class Judge:
    """Give it inputs in the order of their times."""

    def __init__(self, chart: Chart) -> None:
        self.now = float("-inf")
        self.marks: list[Mark] = []
        self.counts: dict[Grade, int] = {"perfect": 0, "good": 0, "miss": 0}
        self.combo = self.best_combo = 0
        self.offsets: list[float] = []
        self.lost_at: float | None = None
        self._chart = chart
        self._coming = [
            deque(n for n, note in enumerate(chart.notes) if note.lane == lane) for lane in (0, 1)
        ]
        self._holding: dict[int, tuple[int, Grade]] = {}
        self._down: set[str] = set()

    @property
    def won(self) -> bool:
        return self.lost_at is None and sum(self.counts.values()) == len(self._chart.notes)

    def take(self, change: Input) -> None:
        self.advance(change.at)
        lane = LANE_OF[change.key]
        was_down = self._is_down(lane)
        (self._down.add if change.down else self._down.discard)(change.key)
        if self._is_down(lane) != was_down:
            (self._release if was_down else self._press)(lane, change.at)

    def advance(self, now: float) -> None:
        """Settle, in order, the holds that have reached their tails and the notes that are past."""
        self.now = max(self.now, now)
        while due := [mark for lane in (0, 1) if (mark := self._due(lane))]:
            mark = min(due, key=lambda mark: mark.at)
            if self._holding.pop(mark.lane, None) is None:
                self._coming[mark.lane].popleft()
            self._add(mark)

    def _due(self, lane: int) -> Mark | None:
        if lane in self._holding:
            number, grade = self._holding[lane]
            tail = self._chart.notes[number].until
            return Mark("note", grade, lane, tail, number) if tail <= self.now else None
        if not self._coming[lane]:
            return None
        number = self._coming[lane][0]
        last_chance = self._chart.notes[number].at + self._chart.good_ms
        return Mark("note", "miss", lane, last_chance, number) if last_chance < self.now else None

    def _is_down(self, lane: int) -> bool:
        return any(LANE_OF[key] == lane for key in self._down)

    def _press(self, lane: int, at: float) -> None:
        coming, chart = self._coming[lane], self._chart
        if not coming or chart.notes[coming[0]].at - at > chart.good_ms:
            self._add(Mark("stray", "miss", lane, at))
            return
        number = coming.popleft()
        note = chart.notes[number]
        self.offsets.append(at - note.at)
        grade: Grade = "perfect" if abs(at - note.at) <= chart.perfect_ms else "good"
        is_hold = note.until > note.at
        if is_hold:
            self._holding[lane] = number, grade
        self._add(Mark("head" if is_hold else "note", grade, lane, at, number))

    def _release(self, lane: int, at: float) -> None:
        if held := self._holding.pop(lane, None):
            early = self._chart.notes[held[0]].until - at
            self._add(
                Mark("note", "miss" if early > EARLY_RELEASE_MS else "good", lane, at, held[0])
            )

    def _add(self, mark: Mark) -> None:
        self.marks.append(mark)
        if mark.grade == "miss":
            self.combo = 0
        if mark.kind != "note":
            return
        self.counts[mark.grade] += 1
        if mark.grade != "miss":
            self.combo += 1
            self.best_combo = max(self.best_combo, self.combo)
        elif self.counts["miss"] == spare_misses(len(self._chart.notes)) + 1:
            self.lost_at = mark.at
