"""Questions and their marking."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

import attrs


@attrs.frozen
class Question:
    """A question. `key` holds the right options or, for a blank, every accepted wording."""

    id: str
    kind: Literal["single", "multiple", "truefalse", "select", "blank"]
    text: str
    key: tuple[str, ...]
    options: tuple[str, ...] = ()

    def is_right(self, answer: Sequence[str]) -> bool:
        """Mark an answer: the labels of the chosen options, or the one text that was written."""
        if self.kind == "blank":
            return len(answer) == 1 and _plain(answer[0]) in map(_plain, self.key)
        return set(answer) == set(self.key)

    def without_key(self) -> dict[str, object]:
        """Give what a page may know of the question."""
        return attrs.asdict(self, filter=attrs.filters.exclude("key"))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip().rstrip(".。")
