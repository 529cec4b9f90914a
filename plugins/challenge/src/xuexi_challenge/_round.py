"""One challenge, from the choice of a game to its outcome."""

from __future__ import annotations

import secrets
import time
from typing import Any, Literal

from xuexi_challenge._chart import make_chart
from xuexi_challenge._quiz import Examiner, Quiz
from xuexi_challenge._rhythm import Rhythm
from xuexi_challenge._settings import Outcome, Settings

Occasion = Literal["task", "more", "practice"]
"""A task's first challenge, one for output beyond the credit, or one with nothing at stake."""

_SHOWN_CHARACTERS = 200


class Round:
    def __init__(
        self,
        difficulty: float,
        request: str,
        occasion: Occasion,
        examiner: Examiner,
        settings: Settings,
    ) -> None:
        self.id = secrets.token_hex(8)
        self.outcome: Outcome | None = None
        self.game: Rhythm | Quiz | None = None
        self._difficulty = difficulty
        self._examiner = examiner
        self._settings = settings
        self._chart = make_chart(difficulty, secrets.randbits(31), settings.max_notes)
        self._facts = {"request": request[:_SHOWN_CHARACTERS], "occasion": occasion}
        self._subjects: list[dict[str, Any]] = []
        self._last_move: float | None = None
        self._last_seen: float | None = None

    @property
    def begun(self) -> bool:
        return self._last_move is not None

    def begin(self) -> None:
        """Its turn has come, so its clocks start."""
        self._subjects = self._examiner.subjects()
        self._last_move = time.monotonic()

    def end(self, outcome: Outcome) -> None:
        self.outcome = self.outcome or outcome

    def receive(self, message: Any) -> None:
        if self.outcome or not self.begun:
            return
        self._last_move = time.monotonic()
        match message:
            case {"type": "quit"}:
                self.end("quit")
            case _ if self.game:
                self.game.receive(message)
            case {"type": "rhythm"}:
                self.game = Rhythm(self._chart)
            case {"type": "quiz", "subject": str(subject)}:
                self.game = self._examiner.quiz(subject, self._difficulty)

    def check(self, connected: bool) -> None:
        """End it if it is decided or out of time. A page that has yet to come is not lost."""
        now, game = time.monotonic(), self.game
        if connected:
            self._last_seen = now
        playing = isinstance(game, Rhythm) and game.now is not None
        if game and game.passed is not None and (game.passed or connected or not playing):
            self.end("passed" if game.passed else "failed")
        elif self._last_seen and now - self._last_seen > self._settings.disconnect_s:
            self.end("disconnected")
        elif not playing and now - (self._last_move or now) > self._settings.choose_timeout_s:
            self.end("timeout")

    def view(self) -> dict[str, Any]:
        return {
            "id": self.id,
            **self._facts,
            "difficulty": self._difficulty,
            "bpm": self._chart.bpm,
            "notes": len(self._chart.notes),
            "seconds": round(self._chart.notes[-1].until / 1000),
            "subjects": self._subjects,
            "game": self.game.view() if self.game else None,
        }
