"""What a lesson holds. The words are in lessons/, which is never served."""

import tomllib
from pathlib import Path

import attrs
import cattrs

from .questions import Question


@attrs.frozen
class Section:
    heading: str
    paragraphs: tuple[str, ...]


@attrs.frozen
class Lesson:
    course: str
    title: str
    tasks: dict[str, str]
    sections: tuple[Section, ...]
    questions: tuple[Question, ...]
    topic: str
    interruption: Question | None = None

    def without_keys(self) -> dict[str, object]:
        """Give what a page may know of the lesson."""
        return attrs.asdict(self) | {
            "questions": [question.without_key() for question in self.questions],
            "interruption": self.interruption and self.interruption.without_key(),
        }


def load_lesson(skin: str) -> Lesson:
    path = Path(__file__).parent / "lessons" / f"{skin}.toml"
    return cattrs.structure(tomllib.loads(path.read_text(encoding="utf-8")), Lesson)
