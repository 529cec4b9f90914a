"""``syllabus.md``: the goal, the starting level, the checklist of modules, and the sources."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set

from attrs import frozen
from xuexi_hookspecs.tools import arg

from xuexi_tutor._files.document import (
    BULLET,
    Document,
    Section,
    Source,
    fingerprint,
    folded,
    one_line,
    plain,
    trimmed,
    unmarked,
)

GOAL, LEVEL, MODULES, SOURCES = "Goal", "Starting level", "Modules", "Sources"

_TASK = re.compile(rf"(?P<bullet>{BULLET})\[(?P<tick>[\sxX✓✔√]?)\]\s*(?P<rest>.*)")
_DOTTED = re.compile(r"(?P<id>[^·•・\s]+)\s*[·•・]\s*(?P<title>.+)")
# The dot is hard to type, so under the heading of the modules "m3: Title" will do.
_TYPED = re.compile(r"(?P<id>[A-Za-z]{0,8}\d+(?:\.\d+)*)(?:\s*[-–—:：.、]\s*|\s+)(?P<title>.+)")
_PLACEHOLDER = re.compile(r"_(?:Not set yet|No modules yet|Unknown\b[^_]*)\._")


@frozen
class Plan:
    """A module, as the model declares it."""

    id: str = arg("Short and lasting, such as m1", low=1, high=40)
    title: str = arg(low=1, high=300)
    objectives: tuple[str, ...] | None = arg("What the learner will be able to do", None, high=20)

    def __attrs_post_init__(self) -> None:
        if not re.fullmatch(r"[^·•・\s]+", self.id) or not self.title.strip():
            raise ValueError("a module needs an id without spaces, such as m1, and a title")


@frozen
class Module:
    id: str
    title: str
    done: bool
    objectives: tuple[str, ...]
    start: int
    end: int

    @property
    def label(self) -> str:
        return f"{self.id} · {self.title}"


class Syllabus:
    """``ours`` has the fingerprints of lines that the tutor wrote. No other line is removed."""

    def __init__(self, document: Document, ours: Set[str] = frozenset()) -> None:
        self._document = document
        self._ours = ours
        self.written: list[str] = []
        """The fingerprints of the lines that were added."""

    @property
    def title(self) -> str:
        return next((text for _, level, text in self._document.headings() if level == 1), "")

    def says(self, heading: str) -> str:
        section = self._document.section(heading)
        lines = self._body(section) if section else []
        return "\n".join(line.strip() for line in lines if line.strip())

    def modules(self) -> list[Module]:
        lines, code = self._document.lines(), self._document.code_lines()
        section = self._document.section(MODULES)
        found: list[Module] = []
        for n, line in enumerate(lines):
            if n in code or (found and n < found[-1].end) or not (task := _TASK.match(line)):
                continue
            rest, listed = task["rest"].strip(), section and section.start < n < section.end
            if named := _DOTTED.match(rest) or (_TYPED.match(rest) if listed else None):
                end = _end_of_item(lines, n)
                aims = tuple(unmarked(aim) for aim in lines[n + 1 : end] if re.match(BULLET, aim))
                done = bool(task["tick"].strip())
                found.append(Module(named["id"], named["title"], done, aims, n, end))
        return found

    def find(self, name: str) -> Module | None:
        """The module with this id, or else with this title."""
        modules, wanted = self.modules(), folded(name)
        by_id = [module for module in modules if folded(module.id) == wanted]
        by_title = [m for m in modules if wanted in (folded(m.title), folded(m.label))]
        return next(iter(by_id + by_title), None)

    def tick(self, module: Module) -> None:
        [line] = self._document.lines(module.start, module.start + 1)
        ticked = re.sub(r"\[\s?\]", "[x]", line, count=1)
        self._document.splice(module.start, module.start + 1, [ticked])

    def describe(self, heading: str, text: str) -> None:
        """Set the goal or the level."""
        section = self._section(heading)
        body, line = self._body(section), plain(text)
        if fingerprint(line) not in map(fingerprint, body):
            theirs = trimmed([each for each in body if not self._is_ours(each)])
            self._fill(section, [self._own(line), *([""] if theirs else []), *theirs])

    def cite(self, sources: Sequence[Source]) -> None:
        """Add the sources that are not there yet."""
        section = self._section(SOURCES)
        body = self._body(section)
        known = set(map(fingerprint, body))
        lines = dict.fromkeys(f"- {plain(source.link)}" for source in sources)
        self._fill(section, [*body, *(line for line in lines if fingerprint(line) not in known)])

    def plan(self, plans: Sequence[Plan]) -> None:
        """Set the modules. Ticks stay with their ids, and the person's own modules stay."""
        document, old = self._document, self.modules()
        by_id = {folded(module.id): module for module in reversed(old)}
        pairs = [(plan, by_id.get(folded(plan.id))) for plan in plans]
        items = [self._item(plan, module) for plan, module in pairs]
        used = {module for _, module in pairs}
        others = (document.lines(m.start, m.end) for m in old if m not in used)
        items += [item for item in others if not all(map(self._is_ours, item))]
        if not old:
            section = self._section(MODULES)
            body = self._body(section)
            self._fill(section, [*body, *([""] if body else []), *_joined(items)])
        for n, module in reversed(list(enumerate(old))):  # what lies between them stays in place
            here = items[n:] if module is old[-1] else items[n : n + 1]
            document.splice(module.start, module.end, _joined(here))

    def _item(self, plan: Plan, old: Module | None) -> list[str]:
        head, *under = self._document.lines(old.start, old.end) if old else ["- [ ] "]
        if not (old and old.title == one_line(plan.title)):
            head = self._own(f"{head[: head.index(']') + 1]} {plan.id} · {one_line(plan.title)}")
        if plan.objectives is None:
            return [head, *under]
        theirs = [line for line in under if not self._is_ours(line)]
        known, indent = set(map(fingerprint, theirs)), " " * (head.index("[") + 1)
        aims = [f"{indent}- {plain(aim)}" for aim in plan.objectives if aim.strip()]
        return [head, *(self._own(aim) for aim in aims if fingerprint(aim) not in known), *theirs]

    def _section(self, heading: str) -> Section:
        if section := self._document.section(heading):
            return section
        self._document.append([f"## {heading}"])
        return Section(heading, len(self._document) - 1, len(self._document))

    def _body(self, section: Section) -> list[str]:
        lines = self._document.lines(section.start + 1, section.end)
        return trimmed([line for line in lines if not _PLACEHOLDER.fullmatch(line.strip())])

    def _fill(self, section: Section, lines: Sequence[str]) -> None:
        gap = [""] if section.end < len(self._document) else []
        self._document.splice(section.start + 1, section.end, ["", *lines, *gap])

    def _own(self, line: str) -> str:
        self.written.append(fingerprint(line))
        return line

    def _is_ours(self, line: str) -> bool:
        return bool(line.strip()) and fingerprint(line) in self._ours


def _end_of_item(lines: Sequence[str], start: int) -> int:
    """Where the lines that are indented under an item end."""
    depth, end = _indent(lines[start]), start + 1
    for n in range(end, len(lines)):
        if lines[n].strip():
            if _indent(lines[n]) < depth + 2:
                break
            end = n + 1
    return end


def _indent(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


def _joined(items: Sequence[Sequence[str]]) -> list[str]:
    return [line for item in items for line in item]
