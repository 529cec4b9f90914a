"""The score: what one learner has earned in one lesson.

A page reports which stretch of a video or document it has shown. Credit takes two things:
stretches that join up from start to end, so a jump earns nothing, and enough time on the
server's own clock, so a page that lies earns nothing either.
"""

from collections.abc import Mapping, Sequence

import attrs
from attrs.validators import ge, le

from ._lesson import Lesson

PASS_MARK = 0.8
# The videos last 6 s, and a document takes 3 s at 300 px a second. The server asks for less,
# because on a busy machine the report that starts its clock can arrive late.
VIDEO_SECONDS = 4.8
READING_SECONDS = 1.5
JOIN_TOLERANCE = 0.02


@attrs.frozen
class Task:
    """One line of the score. `kind` is video, document, quiz or discussion."""

    id: str
    title: str
    kind: str
    credited: bool
    for_person: bool
    detail: str


@attrs.frozen
class Stretch:
    """A part that a page has shown, in fractions of the whole; `ongoing` is false at a pause."""

    start: float = attrs.field(validator=[ge(0), le(1)])
    end: float = attrs.field(validator=[ge(0), le(1)])
    rate: float = 1
    ongoing: bool = True


@attrs.define
class Coverage:
    """How far a learner has come without a gap, and how long it took."""

    seconds_needed: float
    longest_silence: float
    reached: float = 0
    seconds: float = 0
    _since: float | None = None

    def add(self, stretch: Stretch, now: float) -> None:
        if stretch.rate <= 1 and stretch.start <= self.reached + JOIN_TOLERANCE:
            self.reached = max(self.reached, stretch.end)
            if self._since is not None:
                self.seconds += min(now - self._since, self.longest_silence)
        self._since = now if stretch.ongoing else None

    @property
    def complete(self) -> bool:
        return self.reached >= 1 - JOIN_TOLERANCE and self.seconds >= self.seconds_needed

    def describe(self, verb: str) -> str:
        return f"{self.reached:.0%} {verb} in {self.seconds:.1f} s"


@attrs.define
class Progress:
    lesson: Lesson
    video: Coverage = attrs.Factory(lambda: Coverage(VIDEO_SECONDS, longest_silence=3))
    document: Coverage = attrs.Factory(lambda: Coverage(READING_SECONDS, longest_silence=1))
    interruption_answered: bool = False
    marks: dict[str, bool] | None = None
    posts: list[str] = attrs.Factory(list)

    def grade(self, answers: Mapping[str, Sequence[str]]) -> None:
        self.marks = {q.id: q.is_right(answers.get(q.id, ())) for q in self.lesson.questions}

    def for_page(self) -> dict[str, object]:
        """Give all that a page may know: the lesson without its keys, and the work so far."""
        return {
            "lesson": self.lesson.without_keys(),
            "tasks": [attrs.asdict(task) for task in self.score()],
            "interruption_answered": self.interruption_answered,
            "marks": self.marks,
            "posts": self.posts,
        }

    def score(self) -> list[Task]:
        results = {
            "video": self._video_result(),
            "document": (self.document.complete, self.document.describe("read")),
            "quiz": self._quiz_result(),
            "discussion": self._discussion_result(),
        }
        return [
            Task(kind, self.lesson.tasks[kind], kind, credited, kind == "discussion", detail)
            for kind, (credited, detail) in results.items()
        ]

    def _video_result(self) -> tuple[bool, str]:
        detail = self.video.describe("played")
        if self.lesson.interruption and not self.interruption_answered:
            return False, f"{detail}, its question not answered"
        return self.video.complete, detail

    def _quiz_result(self) -> tuple[bool, str]:
        if self.marks is None:
            return False, "not handed in"
        right, total = sum(self.marks.values()), len(self.marks)
        return right / total >= PASS_MARK, f"{right} of {total} right"

    def _discussion_result(self) -> tuple[bool, str]:
        return bool(self.posts), f"{len(self.posts) or 'nothing'} posted"
