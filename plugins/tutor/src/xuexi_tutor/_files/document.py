"""A Markdown file that is changed line by line, so that the rest of it stays byte for byte."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import quote

from attrs import frozen
from xuexi_hookspecs.tools import arg

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

BULLET = r"[ \t]*(?:[-*+•]|\d{1,9}[.)])\s+"
_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LIST_MARKS = re.compile(rf"^{BULLET}(?:\[[ xX]?\]\s*)?")
_OPENS_A_BLOCK = re.compile(r"^(?=[-*+•]\s|#+\s|>|```|~~~|\[[ xX]?\])|^\d{1,9}(?=[.)]\s)")


@frozen
class Source:
    title: str = arg(low=1, high=500)
    url: str = arg("", "", high=4000)

    @property
    def link(self) -> str:
        title = re.sub(r"[\[\]]", r"\\\g<0>", one_line(self.title))
        url = re.sub(r"[\s()<>]", lambda found: quote(found[0]), self.url.strip())
        return f"[{title}]({url})" if url else title


@frozen
class Section:
    """A second-level heading at line ``start``, and what follows it, up to line ``end``."""

    title: str
    start: int
    end: int


class Document:
    def __init__(self, text: str = "") -> None:
        self._mark = _BOM if text.startswith(_BOM) else ""
        self._lines: list[str] = _LINE.findall(text.removeprefix(_BOM))
        self._newline = "\r\n" if text.count("\r\n") * 2 > len(self._lines) else "\n"
        self._parsed: list[Token] | None = None

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def text(self) -> str:
        return self._mark + "".join(self._lines)

    def lines(self, start: int = 0, end: int | None = None) -> list[str]:
        return [line.rstrip("\r\n") for line in self._lines[start:end]]

    def headings(self) -> list[tuple[int, int, str]]:
        """The line, level and text of each heading."""
        tokens = self._tokens
        return [
            (token.map[0], int(token.tag[1]), tokens[n + 1].content)
            for n, token in enumerate(tokens)
            if token.type == "heading_open" and token.level == 0 and token.map
        ]

    def sections(self) -> list[Section]:
        tops = [heading for heading in self.headings() if heading[1] <= 2]
        ends = [line for line, _, _ in tops[1:]] + [len(self)]
        paired = zip(tops, ends, strict=False)
        return [Section(title, line, end) for (line, level, title), end in paired if level == 2]

    def section(self, title: str) -> Section | None:
        return next((each for each in self.sections() if folded(each.title) == folded(title)), None)

    def blocks(self) -> list[list[str]]:
        """The lines in runs: each paragraph, heading, piece of code and list item."""
        starts = sorted(
            {0, len(self)}
            | {
                token.map[0]
                for token in self._tokens
                if token.map and token.level == (1 if token.type == "list_item_open" else 0)
            }
        )
        runs = (trimmed(self.lines(*span)) for span in pairwise(starts))
        return [run for run in runs if run]

    def code_lines(self) -> set[int]:
        return {n for t in self._tokens if t.type == "fence" and t.map for n in range(*t.map)}

    def splice(self, start: int, end: int, lines: Iterable[str]) -> None:
        """Put ``lines`` in the place of those from ``start`` to ``end``."""
        if start and not self._lines[start - 1].endswith(("\n", "\r")):
            self._lines[start - 1] += self._newline
        self._lines[start:end] = [line + self._newline for line in lines]
        self._parsed = None

    def append(self, lines: Sequence[str]) -> None:
        """Add lines after a blank one, outside any code block that was left open."""
        self.close_code()
        gap = [""] if self._lines and self._lines[-1].strip() else []
        self.splice(len(self), len(self), [*gap, *lines])

    def close_code(self) -> None:
        last = self._tokens[-1] if self._tokens else None
        if last and last.type == "fence" and last.map:
            inside = len(_LINE.findall(last.content))
            if last.map[1] - last.map[0] == inside + 1:
                self.splice(len(self), len(self), [last.markup])

    @property
    def _tokens(self) -> list[Token]:
        if self._parsed is None:
            self._parsed = _parser().parse("".join(self._lines))
        return self._parsed


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt().disable(["inline", "html_block", "lheading", "reference"])


def one_line(text: str) -> str:
    return " ".join(text.split())


def folded(text: str) -> str:
    """The form in which names are compared."""
    return one_line(unicodedata.normalize("NFKC", text)).casefold()


def plain(text: str) -> str:
    """Text on one line that cannot be taken for a heading, a list item or a tick."""
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", one_line(text), count=1)


def unmarked(line: str) -> str:
    """A line without its bullet and tick."""
    return _LIST_MARKS.sub("", line).strip()


def trimmed(lines: Sequence[str]) -> list[str]:
    filled = [n for n, line in enumerate(lines) if line.strip()]
    return list(lines[filled[0] : filled[-1] + 1]) if filled else []


def fingerprint(*lines: str) -> str:
    """Names a block, whatever an editor does to its bullets and wrapping."""
    words = one_line(" ".join(map(unmarked, lines)))
    return hashlib.sha256(words.encode(errors="backslashreplace")).hexdigest()[:12]
