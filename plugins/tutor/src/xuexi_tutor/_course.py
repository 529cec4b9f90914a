"""One course's folder. Each change reads, edits and replaces a file under the course's lock."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Store

from xuexi_tutor._files.document import Document, fingerprint, folded, one_line
from xuexi_tutor._files.notes import Lesson, carry_over
from xuexi_tutor._files.quizzes import graded_entry, unanswered_entry
from xuexi_tutor._files.syllabus import Module, Syllabus
from xuexi_tutor._history import History, Review, Wrote
from xuexi_tutor._quiz import Attempt, Quiz

if TYPE_CHECKING:
    from xuexi_tutor._cards import Flashcard

SYLLABUS, NOTES, QUIZZES, REPLACED = "syllabus.md", "notes.md", "quizzes.md", "replaced-notes.md"
MAX_BYTES = 5_000_000
_TITLES = {NOTES: " · class notes", QUIZZES: " · quizzes", REPLACED: " · replaced notes"}


class Course:
    def __init__(self, store: Store, slug: str, name: str, retention: float) -> None:
        self.slug = slug
        self._store = store
        self._name = one_line(name)
        self._retention = retention
        self._history = History(store, f"{slug}/history.jsonl")

    def path(self, file: str = "") -> Path:
        return self._store.path(f"{self.slug}/{file}")

    @property
    def title(self) -> str:
        return self.syllabus().title or self._name

    def syllabus(self) -> Syllabus:
        return Syllabus(self._read(SYLLABUS))

    @contextmanager
    def planning(self) -> Iterator[Syllabus]:
        with self._editing(SYLLABUS) as document:
            syllabus = Syllabus(document, self._history.ours(SYLLABUS))
            yield syllabus
            if syllabus.written:
                self._history.add(Wrote(SYLLABUS, tuple(syllabus.written)))

    def module(self, name: str) -> Module:
        syllabus = self.syllabus()
        if found := syllabus.find(name):
            return found
        known = ", ".join(module.id for module in syllabus.modules()) or "none"
        hint = f"Its modules are: {known}. edu_course with action open adds more."
        raise XuexiError("USAGE", "UNKNOWN_MODULE", f'{self.title} has no module "{name}".', hint)

    def complete(self, name: str) -> Module:
        """Tick a module, if the last quiz on it was passed."""
        with self.planning() as syllabus:
            module = self.module(name)
            if module.done:
                return module
            last = self.last_attempts().get(folded(module.id))
            if not (last and last.passed):
                why = f"the last one was {last.summary}" if last else "none has been graded"
                message = f"{module.label} needs a passed quiz, and {why}."
                hint = f'Teach what is missing, then call edu_quiz with module "{module.id}".'
                raise XuexiError("USAGE", "NOT_MASTERED", message, hint)
            syllabus.tick(module)
            return module

    def lessons(self) -> dict[str, str]:
        """The text of each lesson's notes, by title."""
        notes = self._read(NOTES)
        return {s.title: "\n".join(notes.lines(s.start, s.end)).strip() for s in notes.sections()}

    def write_lesson(self, lesson: Lesson, *, replace: bool) -> int | None:
        """None for a new lesson; else how many of the person's own passages went into the new."""
        section, place = lesson.render(date.today()), f"{NOTES}#{folded(lesson.title)}"
        with self._editing(NOTES) as notes:
            old = notes.section(lesson.title)
            if old and not replace:
                message = f'{self.path(NOTES)} already has the lesson "{old.title}".'
                hint = "Give another title, or replace: true to rewrite it."
                raise XuexiError("USAGE", "DUPLICATE_LESSON", message, hint)
            ours = self._history.ours(place) if old else set()
            self._history.add(Wrote(place, tuple(fingerprint(*b) for b in section.blocks())))
            if old is None:
                notes.append(section.lines())
                return None
            earlier = notes.lines(old.start, old.end)
            self._append(REPLACED, earlier)
            kept = carry_over(earlier, ours, section) if ours else 0
            gap = [""] if old.end < len(notes) else []
            notes.splice(old.start, old.end, [*section.lines(), *gap])
            return kept

    def record(self, attempt: Attempt) -> None:
        self._history.add(attempt)
        self._append(QUIZZES, graded_entry(attempt))

    def record_unanswered(self, quiz: Quiz, *, in_chat: bool) -> None:
        self._append(QUIZZES, unanswered_entry(quiz, f"{date.today()}", in_chat=in_chat))

    def check_log(self) -> None:
        """Raise now, not after the person has answered, if the log cannot be read."""
        self._read(QUIZZES)

    def record_review(self, card: str, right: bool) -> None:
        self._history.add(Review(card, right, datetime.now(UTC)))

    def last_attempts(self) -> dict[str, Attempt]:
        """The last scored quiz of each module, by its folded id."""
        return {folded(a.quiz.module): a for a in self._history.events(Attempt) if a.gradable}

    def cards(self) -> list[Flashcard]:
        from xuexi_tutor._cards import replay

        kinds: tuple[type[Attempt | Review], ...] = (Attempt, Review)
        return replay(self._history.events(*kinds), self._retention)

    def _append(self, file: str, lines: Sequence[str]) -> None:
        with self._editing(file) as document:
            document.append(lines)

    @contextmanager
    def _editing(self, file: str) -> Iterator[Document]:
        with self._store.lock(folded(self.slug)):
            document = self._read(file)
            before = document.text
            if not len(document):
                document.append([f"# {self.title}{_TITLES.get(file, '')}"])
            yield document
            if document.text != before:
                content = document.text.encode("utf-8", "backslashreplace")
                self._store.write(f"{self.slug}/{file}", content)

    def _read(self, file: str) -> Document:
        path = self.path(file)
        try:
            if path.stat().st_size > MAX_BYTES:
                message = f"{path} is larger than {MAX_BYTES // 10**6} MB."
                raise XuexiError("WORLD", "TOO_LARGE", message, "Move some of it to another file.")
            return Document(path.read_bytes().decode("utf-8"))
        except FileNotFoundError:
            return Document()
        except UnicodeDecodeError:
            message = f"{path} is not UTF-8, so it was left as it is."
            raise XuexiError("WORLD", "NOT_UTF8", message, "Save it as UTF-8.") from None
        except OSError as error:
            message = f"Could not read {path}: {error.strerror}."
            raise XuexiError("TOOL", "DISK_FAILED", message, "Check its permissions.") from error
