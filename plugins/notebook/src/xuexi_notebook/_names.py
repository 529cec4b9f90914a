"""What a call's numbers named. A number dies with its page; a label lets a call be replayed."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from xuexi_hookspecs.page import Area, Target, View

NUMBER_KEYS = frozenset({"i", "submit", "leave", "from", "to"})
VIEWS_KEPT = 4
LISTS_KEPT = 8


class Names:
    """Keeps the last few looks as they are, and searches them only when a call has numbers."""

    def __init__(self) -> None:
        self._views: deque[Sequence[Area]] = deque(maxlen=VIEWS_KEPT)
        self._lists: deque[Sequence[Mapping[str, Any]]] = deque(maxlen=LISTS_KEPT)

    def saw(self, view: View) -> None:
        self._views.appendleft(view.areas)

    def listed(self, items: Sequence[Mapping[str, Any]]) -> None:
        self._lists.appendleft(items)

    def of(self, arguments: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
        """Each known number's label, its area's kind or else its role, and which namesake it is."""
        wanted = set(_numbers(arguments))
        names = {}
        for field, things in self._looks():
            if not wanted:
                break
            namesakes: Counter[tuple[str, str]] = Counter()
            for i, sort, label in things:
                if i in wanted:
                    wanted.remove(i)
                    names[str(i)] = {field: sort, "label": label, "nth": namesakes[sort, label]}
                namesakes[sort, label] += 1
        return names

    def _looks(self) -> Iterator[tuple[str, Iterator[tuple[int, str, str]]]]:
        for areas in self._views:
            yield "kind", ((area.i, area.kind, area.label) for area in areas)
        for items in self._lists:
            yield "role", ((item["i"], item["role"], item["label"]) for item in items)


def of_target(arguments: Mapping[str, Any], target: Target | None) -> dict[str, dict[str, Any]]:
    """The name of a number that no look showed, such as one that another call's result gave."""
    if target is None or target.i not in _numbers(arguments):
        return {}
    return {str(target.i): {"role": target.role, "label": target.label, "nth": 0}}


def _numbers(value: Any, key: str = "") -> Iterator[int]:
    if isinstance(value, Mapping):
        for name, member in value.items():
            yield from _numbers(member, name)
    elif isinstance(value, list | tuple):
        for member in value:
            yield from _numbers(member, key)
    elif key in NUMBER_KEYS and str(value).isdecimal():
        yield int(value)
