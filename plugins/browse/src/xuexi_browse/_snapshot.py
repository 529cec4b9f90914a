"""The page as an outline of text and controls, and the difference between two outlines."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from attrs import frozen
from xuexi_hookspecs.page import Page, View

from xuexi_browse._refs import OUTLINE, written

Json = Mapping[str, Any]

PAGE_CHARS = 12_000
_VALUE_CHARS = 400


@frozen
class Line:
    text: str
    words: str = ""
    """What it says to a person, leaving out whatever was typed into fields."""
    nodes: tuple[Json, ...] = ()


@frozen
class Snapshot:
    view: View
    lines: tuple[Line, ...]
    detail: bool = False

    @property
    def origin(self) -> str:
        address = urlsplit(self.view.url)
        return f"{address.scheme}://{address.netloc}" if address.netloc else self.view.url

    @property
    def digest(self) -> str:
        """Alike for pages that look alike, whatever their refs."""
        text = "\n".join([self.view.url, *(line.text for line in self.lines)])
        return hashlib.sha256(re.sub(r"@e\d+", "", text).encode()).hexdigest()[:12]

    @property
    def words(self) -> str:
        return "\n".join(line.words for line in self.lines)

    @property
    def nodes(self) -> list[Json]:
        return [node for line in self.lines for node in line.nodes]

    def continues(self, earlier: Snapshot) -> bool:
        """Whether both show one document in the same way."""
        mine, theirs = ((s.view.tab, s.view.documents[:1], s.detail) for s in (self, earlier))
        return mine == theirs


@frozen
class _Origin:
    """Where a frame's own pixels lie in the viewport."""

    x: float = 0
    y: float = 0
    scale: float = 1

    def point(self, x: float, y: float) -> str:
        return f"{round(self.x + x * self.scale, 1):g},{round(self.y + y * self.scale, 1):g}"

    def into(self, frame: Json) -> _Origin:
        x, y = self.x + frame["x"] * self.scale, self.y + frame["y"] * self.scale
        return _Origin(x, y, self.scale * frame["scale"])


async def take(page: Page, *, detail: bool = False) -> Snapshot:
    view = await page.see()
    if view.dialog is not None:
        nodes = [{"i": a.i, "role": "button", "name": a.label, "notes": []} for a in view.areas]
        said = _line([f"A dialog blocks the page: {view.dialog}"], 0, _Origin())
        return Snapshot(view, (said, *(_line([node], 1, _Origin()) for node in nodes)), detail)
    frames = await page.run_everywhere(OUTLINE, "outline", detail)
    return Snapshot(view, tuple(_lines(frames, next(iter(frames)), 0, _Origin())), detail)


def _lines(frames: Json, frame: str, depth: int, origin: _Origin) -> Iterator[Line]:
    found = frames[frame]
    for line in found["lines"]:
        at = depth + line["depth"]
        if "frame" not in line:
            yield _line(line["parts"], at, origin)
        elif (child := line["frame"]["id"]) in frames:
            yield Line(f"{'  ' * at}frame {quoted(line['name'])}:")
            yield from _lines(frames, child, at + 1, origin.into(line["frame"]))
        else:
            yield Line(f"{'  ' * at}(a frame that has not loaded)")
    if found["selection"]:
        yield Line(f"{'  ' * depth}(selected text: {quoted(found['selection'])})")
    if found["scroll"][1] > 4:
        yield Line("{}(page scrolled {}/{})".format("  " * depth, *found["scroll"]))


def _line(parts: Sequence[str | Json], depth: int, origin: _Origin) -> Line:
    def shown(part: str | Json) -> str:
        if isinstance(part, str):  # a page's own text must not pass for a control
            return re.sub(r"\[(?=@e\d)", "(", re.sub(r"\s+", " ", part))
        return node_text(part, origin)

    text = re.sub(r'("(?:[^"\\]|\\.)*")| +', lambda m: m[1] or " ", "".join(map(shown, parts)))
    words = "".join(part if isinstance(part, str) else part["name"] for part in parts)
    nodes = tuple(part for part in parts if not isinstance(part, str))
    return Line("  " * depth + text.strip(), words, nodes)


def quoted(text: str) -> str:
    more = f"… ({len(text)} characters: browser_read)" if text[_VALUE_CHARS:] else ""
    return json.dumps(text[:_VALUE_CHARS], ensure_ascii=False) + more


def node_text(node: Json, origin: _Origin | None = None) -> str:
    words = [written(node["i"]), node["role"]]
    if node["name"]:
        words.append(quoted(node["name"]))
    if node.get("icon"):
        words.append(f"icon({node['icon']})")
    if node.get("value"):
        words.append(f"= {quoted(node['value'])}")
    words += node["notes"]
    if "options" in node:
        words.append(f"options: {', '.join(map(quoted, node['options']))}")
    if "place" in node and origin:
        words.append(_whereabouts(node, origin))
    return f"[{' '.join(words)}]{':' if node.get('group') else ''}"


def _whereabouts(node: Json, origin: _Origin) -> str:
    x, y, width, height = node["place"]
    if ends := node.get("ends") or (node.get("surface") and (x, y, x + width, y + height)):
        return f"from {origin.point(*ends[:2])} to {origin.point(*ends[2:])}"
    size = f"{width * origin.scale:.0f}x{height * origin.scale:.0f}"
    return f"{size} at {origin.point(round(x + width / 2), round(y + height / 2))}"


def difference(before: Snapshot, now: Snapshot) -> list[Line]:
    """The lines that went, marked ``-``, and those that came or changed, marked ``+``."""

    def only_in(one: Snapshot, other: Snapshot) -> list[Line]:
        texts = [line.text for line in other.lines]
        theirs = set(zip(["", *texts], texts, strict=False))
        known = set(texts)
        reordered = known == {line.text for line in one.lines}
        previous = ["", *(line.text for line in one.lines)]
        return [
            line
            for line, above in zip(one.lines, previous, strict=False)
            if ((above, line.text) not in theirs if reordered else line.text not in known)
        ]

    came = only_in(now, before)
    redrawn = {node["i"] for line in came for node in line.nodes}
    went = [
        line
        for line in only_in(before, now)
        if not (line.nodes and all(node["i"] in redrawn for node in line.nodes))
    ]
    return [
        *(Line(f"- {line.text.strip()[:100]}") for line in went),
        *(Line(f"+ {line.text}", line.words, line.nodes) for line in came),
    ]


def paged(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines in pages. One that is longer than a page is cut into several."""
    pages: list[list[Line]] = [[]]
    used = 0
    for line in lines:
        for at in range(0, max(len(line.text), 1), PAGE_CHARS):
            piece = Line(line.text[at : at + PAGE_CHARS], nodes=() if at else line.nodes)
            if pages[-1] and used + len(piece.text) > PAGE_CHARS:
                pages.append([])
                used = 0
            pages[-1].append(piece)
            used += len(piece.text) + 1
    return pages
