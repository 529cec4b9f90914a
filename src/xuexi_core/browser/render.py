"""Areas, items and changes as the model reads them, and as programs do."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from xuexi_hookspecs.page import Area, Change, Item

from xuexi_core.browser.records import Seen

T = TypeVar("T")

PAGE_BYTES = 12_000
_MOST_OPTIONS = 60


def quoted(text: str, most: int = 200) -> str:
    return json.dumps(text if len(text) <= most else text[:most] + "…", ensure_ascii=False)


def area_text(seen: Seen) -> str:
    area = seen.area
    notes = [
        note
        for note, holds in (
            ("disabled" if area.kind == "button" else "locked", area.locked),
            ("needs a picture", area.picture),
            ("for the person only", area.secret),
            ("state unknown", area.kind == "pick" and area.chosen is None),
        )
        if holds
    ]
    kind = area.kind if area.multi is None else "pick any" if area.multi else "pick one"
    head = f"[{area.i}] {', '.join([kind, *notes])}: {area.label}"
    marks = [f"~ {mark}" for mark in area.marks]
    return "\n".join([head + _value_text(area), *_option_lines(seen), *marks])


def _value_text(area: Area) -> str:
    if area.secret:
        return f" ({area.value or 'empty'})"
    if not area.value or area.kind == "arrange":
        return ""
    return f" ({area.value})" if area.kind == "media" else f" = {quoted(area.value)}"


def _option_lines(seen: Seen) -> list[str]:
    area = seen.area
    if area.kind == "arrange":
        held = [f"✓ {each}" for each in area.chosen or ()] if seen.form == "match" else []
        return [f"- {item_text(item)}" for item in seen.items] + held
    if area.kind != "pick":
        return []
    chosen = area.chosen or ()
    if area.options is None:
        note = "- (dropdown: pick by text, or hand_click to list its options)"
        return [*(f"✓ {each}" for each in chosen), note]
    shown = [label for n, label in enumerate(area.options) if n < _MOST_OPTIONS or label in chosen]
    off = () if area.locked else seen.disabled
    lines = [
        f"{'✓' if label in chosen else '-'} {label}{' (disabled)' if label in off else ''}"
        for label in shown
    ]
    if hidden := len(area.options) - len(shown):
        lines.append(f"- ({hidden} more: eye_text)")
    return lines


def area_json(seen: Seen) -> dict[str, Any]:
    area = seen.area
    data: dict[str, Any] = {"i": area.i, "kind": area.kind, "label": area.label}
    if area.kind == "pick":
        data |= {"multi": area.multi, "options": _list(area.options), "chosen": _list(area.chosen)}
    elif area.kind == "arrange":
        data |= {"options": _list(area.options), "chosen": _list(area.chosen)}
        data["items"] = [item_json(each) for each in seen.items if each.role == "draggable"]
        data["zones"] = [item_json(each) for each in seen.items if each.role == "zone"]
    elif area.value is not None:
        data["value"] = area.value or ("empty" if area.secret else "")
    extras = {"marks": list(area.marks), "locked": area.locked, "picture": area.picture}
    return data | {key: value for key, value in (extras | {"secret": area.secret}).items() if value}


def _list(labels: Sequence[str] | None) -> list[str] | None:
    return None if labels is None else list(labels)


def item_text(item: Item) -> str:
    return f"[{item.i}] {item.role}: {item.label}"


def item_json(item: Item) -> dict[str, Any]:
    return {"i": item.i, "role": item.role, "label": item.label}


def changes_json(changes: Iterable[Change]) -> list[dict[str, str]]:
    return [{"kind": change.kind, "text": change.text} for change in changes]


def paged(entries: Iterable[tuple[T, str]], most: int = PAGE_BYTES) -> list[list[tuple[T, str]]]:
    """Split things, each with its text, into pages of at most so many bytes."""
    pages: list[list[tuple[T, str]]] = [[]]
    used = 0
    for entry in entries:
        size = len(entry[1].encode()) + 1
        if pages[-1] and used + size > most:
            pages.append([])
            used = 0
        pages[-1].append(entry)
        used += size
    return pages
