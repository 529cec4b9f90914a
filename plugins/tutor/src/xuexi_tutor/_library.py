"""The courses of a workspace, and which of them is being studied."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host

from xuexi_tutor import Settings
from xuexi_tutor._course import SYLLABUS, Course
from xuexi_tutor._files.document import folded

if TYPE_CHECKING:
    from xuexi_tutor._cards import Flashcard

STATE, VERSION = "tutor/active.json", 1
MAX_SLUG = 60

_UNFIT = re.compile(r'[-\\/:*?"<>|\s\x00-\x1f\x7f\ud800-\udfff]+')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def slug_of(name: str) -> str:
    """A folder's name that is safe on every system. Letters of any script are kept."""
    slug = _UNFIT.sub("-", name).strip(".-")
    if device := _DEVICE.match(slug):
        slug = f"{device[0]}_{slug[device.end() :]}"
    return slug[:MAX_SLUG].rstrip(".-") or "course"


class Library:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._state = host.store
        self._store = host.store_at(Path(settings.notes_dir).expanduser())
        self._retention = settings.retention

    def courses(self) -> list[Course]:
        found = sorted(self._store.path().glob(f"*/{SYLLABUS}"))
        return [self._course(path.parent.name, path.parent.name) for path in found]

    def find(self, name: str) -> Course | None:
        """A course by its folder's name or its title, in any case."""
        courses, slug = self.courses(), slug_of(name)
        courses.sort(key=lambda course: course.slug != slug)
        by_folder = (c for c in courses if folded(slug_of(c.slug)) == folded(slug))
        return next(by_folder, None) or next((c for c in courses if _is_titled(c, name)), None)

    def find_or_begin(self, name: str) -> Course:
        return self.find(name) or self._course(slug_of(name), name)

    def get(self, name: str = "") -> Course:
        """The course of this name, or else the active one."""
        if course := self.find(name) if name.strip() else self.active:
            return course
        message = f'There is no course "{name}".' if name.strip() else "No course is open."
        known = ", ".join(course.slug for course in self.courses())
        hint = f"Name one of: {known}." if known else "Begin one: edu_course open, or `xuexi edu`."
        raise XuexiError("USAGE", "NO_COURSE", message, hint)

    def chosen(self, name: str = "") -> list[Course]:
        """The course of this name, or else all."""
        return [self.get(name)] if name.strip() else self.courses()

    @property
    def active(self) -> Course | None:
        slug = (self._state.load(STATE, VERSION) or {}).get("course")
        return next((course for course in self.courses() if course.slug == slug), None)

    def activate(self, course: Course | None) -> None:
        self._state.save(STATE, VERSION, {"course": course.slug if course else None})

    def _course(self, slug: str, name: str) -> Course:
        return Course(self._store, slug, name, self._retention)


def due_cards(courses: Iterable[Course]) -> list[tuple[Course, Flashcard]]:
    """What is due now, the longest overdue first."""
    now = datetime.now(UTC)
    due = [(course, card) for course in courses for card in course.cards() if card.due <= now]
    return sorted(due, key=lambda pair: pair[1].due)


def _is_titled(course: Course, name: str) -> bool:
    try:
        return folded(course.title) == folded(name)
    except XuexiError:  # one unreadable course must not keep the others shut
        return False
