"""edu_course and edu_notes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Step
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_tutor._course import NOTES, REPLACED, Course
from xuexi_tutor._files.document import Source, folded
from xuexi_tutor._files.notes import Lesson
from xuexi_tutor._files.syllabus import GOAL, LEVEL, Plan
from xuexi_tutor._library import Library
from xuexi_tutor._progress import Progress

OFF = "Tutoring is off. The course's files and cards are kept."


@frozen
class CourseArguments:
    action: Literal["open", "status", "complete", "read", "off"] = arg()
    course: str = arg("Its name; default: the one last opened", "", high=300)
    goal: str = arg("open: what the learner wants to be able to do", "", high=4000)
    level: str = arg("open: what they know already", "", high=4000)
    modules: tuple[Plan, ...] = arg("open: all of them in order; omit to keep", (), high=200)
    sources: tuple[Source, ...] = arg("open: added to those listed", (), high=100)
    module: str = arg("complete: its id", "", high=300)
    lesson: str = arg("read: its title", "", high=300)

    def __attrs_post_init__(self) -> None:
        needed = {"complete": "module", "read": "lesson"}.get(self.action)
        if needed and not getattr(self, needed).strip():
            raise ValueError(f"{self.action} needs {needed}")
        if self.action != "open" and (self.goal or self.level or self.modules or self.sources):
            raise ValueError("goal, level, modules and sources go with action open")
        if len({folded(plan.id) for plan in self.modules}) < len(self.modules):
            raise ValueError("two modules have the same id")


@frozen
class NotesArguments(Lesson):
    course: str = arg("Default: the one last opened", "", high=300)
    replace: bool = arg("Rewrite the lesson of this title", False)


class CourseTools:
    def __init__(self, library: Library) -> None:
        self._library = library

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        about = (
            "open: begin, resume or replan a course; ticks are kept by id. status: progress, weak "
            "spots, reviews due. complete: tick a module whose last quiz was passed. read: a "
            "lesson's notes. off: stop tutoring."
        )
        register(Tool("edu_course", about, CourseArguments, self._edu_course, browser=False))
        about = "Write one lesson into the course's class notes."
        register(Tool("edu_notes", about, NotesArguments, self._edu_notes, browser=False))

    @hookimpl
    def xuexi_before_step(self, step: Step) -> None:
        """The learner's "off" ends a conversation without waiting for the model to agree."""
        if folded(step.request) in {"off", "/off", "/edu off"}:
            self._library.activate(None)
            raise XuexiError("USAGE", "TUTOR_OFF", OFF)

    async def _edu_course(self, call: Call, args: CourseArguments) -> Result:
        library = self._library
        if args.action == "off":
            library.activate(None)
            return Result(OFF)
        if args.action == "open":
            return _status(self._open(args))
        if args.action == "status" and not (args.course.strip() or library.active):
            names = [course.slug for course in library.courses()]
            listed = f" To resume one, open it by name: {', '.join(names)}." if names else ""
            return Result(f"No course is open.{listed}", {"course": None, "courses": names})
        course = library.get(args.course)
        if args.action == "read":
            return _read(course, args.lesson)
        if args.action == "complete":
            module = course.complete(args.module)
            progress = Progress(course)
            return Result(f"{module.label} is done. {_onward(progress)}", progress.as_json())
        return _status(course)

    def _open(self, args: CourseArguments) -> Course:
        library = self._library
        course = library.find_or_begin(args.course) if args.course.strip() else library.get()
        with course.planning() as syllabus:
            for heading, text in ((GOAL, args.goal), (LEVEL, args.level)):
                if text.strip():
                    syllabus.describe(heading, text)
            if args.modules:
                syllabus.plan(args.modules)
            if args.sources:
                syllabus.cite(args.sources)
        library.activate(course)
        return course

    async def _edu_notes(self, call: Call, args: NotesArguments) -> Result:
        course = self._library.get(args.course)
        kept = course.write_lesson(args, replace=args.replace)
        action = "appended" if kept is None else "replaced"
        text = f'"{args.title}" was {action} in {course.path(NOTES)}.'
        if kept is not None:
            text += f" The earlier version is in {REPLACED}."
            text += " What the learner had added is kept." if kept else ""
        return Result(
            text, {"lesson": args.title, "action": action, "path": str(course.path(NOTES))}
        )


def _read(course: Course, title: str) -> Result:
    lessons = course.lessons()
    for name, text in lessons.items():
        if folded(name) == folded(title):
            return Result(untrusted(text, "notes"), {"lesson": name, "markdown": text})
    hint = f"The lessons are: {'; '.join(lessons) or 'none'}."
    raise XuexiError("USAGE", "UNKNOWN_LESSON", f'There are no notes on "{title}".', hint)


def _status(course: Course) -> Result:
    progress = Progress(course)
    data = progress.as_json()
    lines = [f"{name}: {data[name]}" for name in ("course", "goal", "level") if data[name]]
    for module in progress.modules:
        standing = progress.standing(module)
        lines.append(f"[{'x' if module.done else ' '}] {module.label}")
        lines[-1] += f" ({standing})" if standing else ""
        lines += [f"    {aim}" for aim in module.objectives if not module.done]
    weak = [f"{w['question']} (missed {w['misses']}x)" for w in data["weak_spots"]]
    for name, items in (("lessons noted", data["lessons"]), ("weak spots", weak)):
        lines += [f"{name}:", *(f"- {item}" for item in items)] if items else []
    lines += ["sources:", *data["sources"]] if data["sources"] else []
    body = untrusted("\n".join(lines), "notes")
    return Result(f"{body}\nFiles: {data['dir']}\n{_onward(progress)}", data)


def _onward(progress: Progress) -> str:
    count = f"{progress.done} of {len(progress.modules)} modules done."
    if not progress.modules:
        step = "No modules yet: give them with action open."
    elif progress.next is None:
        step = f"{count} The course is complete."
    elif (last := progress.last_quiz(progress.next)) and last.passed:
        step = f"{count} {progress.next.id} was passed: complete it."
    else:
        step = f"{count} Next: {progress.next.id}."
    return f"{step} Cards due for edu_review: {progress.due}." if progress.due else step
