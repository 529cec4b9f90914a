"""Where a course stands: its modules, weak spots and reviews."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any

from xuexi_tutor._course import Course
from xuexi_tutor._files.document import folded, one_line
from xuexi_tutor._files.syllabus import GOAL, LEVEL, SOURCES, Module
from xuexi_tutor._quiz import Attempt

WEAK_SPOTS = 5


class Progress:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.title = course.title
        self.syllabus = course.syllabus()
        self.modules = self.syllabus.modules()
        self.done = sum(module.done for module in self.modules)
        self.next = next((module for module in self.modules if not module.done), None)
        self.cards = course.cards()
        now = datetime.now(UTC)
        self.due = sum(card.due <= now for card in self.cards)
        self.next_due = next((card.due for card in self.cards if card.due > now), None)
        weak = sorted((card for card in self.cards if card.weak), key=lambda card: -card.misses)
        self.weak = weak[:WEAK_SPOTS]
        self._attempts = course.last_attempts()

    def last_quiz(self, module: Module) -> Attempt | None:
        return self._attempts.get(folded(module.id))

    def standing(self, module: Module) -> str:
        if last := self.last_quiz(module):
            return last.summary + (" · in chat" if last.in_chat else "")
        return "no quiz on record" if module.done else ""

    def as_json(self) -> dict[str, Any]:
        return {
            "course": self.title,
            "dir": str(self.course.path()),
            "goal": self.syllabus.says(GOAL),
            "level": self.syllabus.says(LEVEL),
            "sources": self.syllabus.says(SOURCES).splitlines(),
            "modules": [self._module_json(module) for module in self.modules],
            "next_module": self.next.id if self.next else None,
            "lessons": list(self.course.lessons()),
            "weak_spots": [
                {"question": one_line(c.question.question), "module": c.module, "misses": c.misses}
                for c in self.weak
            ],
            "cards": len(self.cards),
            "due": self.due,
        }

    def _module_json(self, module: Module) -> dict[str, Any]:
        last = self.last_quiz(module)
        return {
            "id": module.id,
            "title": module.title,
            "done": module.done,
            "objectives": list(module.objectives),
            "last_quiz": {"score": last.score, "passed": last.passed} if last else None,
        }
