"""``notes.md``: one dated section for each lesson."""

from __future__ import annotations

from collections.abc import Sequence, Set
from datetime import date

from attrs import frozen
from xuexi_hookspecs.tools import arg

from xuexi_tutor._files.document import Document, Source, fingerprint, one_line, plain, trimmed

THEIRS = "### Your additions"


@frozen
class Lesson:
    lesson: str = arg("Its title", low=1, high=300)
    markdown: str = arg("The lesson, to be read a month from now", low=1, high=100_000)
    key_points: tuple[str, ...] = arg("", (), high=50)
    misconceptions: tuple[str, ...] = arg("Each mistake, and why it is one", (), high=50)
    sources: tuple[Source, ...] = arg("Only what you read", (), high=50)

    def __attrs_post_init__(self) -> None:
        if not (self.title and self.markdown.strip()):
            raise ValueError("lesson and markdown must not be blank")

    @property
    def title(self) -> str:
        """As a heading gives it back, which drops closing hashes."""
        return Document(f"## {one_line(self.lesson)}").headings()[0][2]

    def render(self, day: date) -> Document:
        section = Document(f"## {self.title}\n\n> {day}\n")
        section.append(_nested(self.markdown))
        for heading, items in (
            ("Key points", self.key_points),
            ("Common misconceptions", self.misconceptions),
            ("Sources", [source.link for source in self.sources]),
        ):
            if bullets := [f"- {plain(item)}" for item in items if item.strip()]:
                section.append([f"### {heading}", "", *bullets])
        section.close_code()
        return section


def carry_over(old: Sequence[str], ours: Set[str], new: Document) -> int:
    """Add to ``new`` the blocks of an old section that the tutor did not write, and count them."""
    known = {*ours, fingerprint(THEIRS)}
    blocks = Document("\n".join(old)).blocks()[1:]
    theirs = [block for block in blocks if fingerprint(*block) not in known]
    if theirs:
        new.append([THEIRS, *(line for block in theirs for line in ("", *block))])
        new.close_code()
    return len(theirs)


def _nested(markdown: str) -> list[str]:
    """The text with its headings below the lesson's own, so that none begins another lesson."""
    body = Document(markdown)
    lines, headings = body.lines(), body.headings()
    deeper = max(0, 3 - min((level for _, level, _ in headings), default=3))
    for line, level, text in headings:
        lines[line] = f"{'#' * min(6, level + deeper)} {text}"
    return trimmed(lines)
