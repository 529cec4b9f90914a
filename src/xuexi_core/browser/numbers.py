"""The numbers by which the model names things. None is ever used twice."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Store

_FILE = "numbers.json"
_VERSION = 1
_BLOCK = 100


class Ref(NamedTuple):
    """A thing in a document, by the id that the page script there gave it."""

    tab: str
    frame: str
    document: str
    id: int

    def sibling(self, other: int) -> Ref:
        """Another thing in the same document."""
        return self._replace(id=other)


def stale(i: int | None = None) -> XuexiError:
    what = "That" if i is None else f"Number {i}"
    message = f"{what} is not on the page now: it was replaced, or the page has moved on."
    return XuexiError("WORLD", "STALE", message, "Call eye_see or eye_list for fresh numbers.")


class Numbers:
    """Numbers are drawn in blocks from a count in the workspace, so that one which a model
    remembers from before a restart cannot name something else."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._next = self._end = 0
        self._refs: dict[int, Ref] = {}
        self._numbers: defaultdict[str, dict[Ref, int]] = defaultdict(dict)

    def of(self, ref: Ref) -> int:
        """The number of a thing, which is given one if it has none."""
        known = self._numbers[ref.frame]
        if ref not in known:
            if self._next == self._end:
                self._reserve()
            self._next += 1
            known[ref] = self._next
            self._refs[self._next] = ref
        return known[ref]

    def ref(self, i: int, tab: str) -> Ref:
        """What a number names in the bound tab."""
        ref = self._refs.get(i)
        if ref is None:
            raise stale(i)
        if ref.tab != tab:
            message = f"Number {i} is in another tab."
            raise XuexiError("WORLD", "STALE", message, "Go back to it with hand_tab, or eye_see.")
        return ref

    def forget(self, owner: str) -> None:
        """Drop the numbers of a frame whose document has gone, or of a tab that has closed."""
        for frame, known in list(self._numbers.items()):
            if frame == owner or next(iter(known), Ref("", "", "", 0)).tab == owner:
                for i in self._numbers.pop(frame).values():
                    del self._refs[i]

    def keep(self, tab: str, frames: set[str]) -> None:
        """Drop the numbers of a tab's frames that are no longer there."""
        for frame in self._numbers.keys() - frames:
            if any(ref.tab == tab for ref in self._numbers[frame]):
                self.forget(frame)

    def _reserve(self) -> None:
        size = max(_BLOCK, len(self._refs) // _BLOCK * _BLOCK)
        with suppress(XuexiError), self._store.lock(_FILE):  # a full disk must not blind the eyes
            saved = self._store.load(_FILE, _VERSION) or {}
            self._next = max(self._next, saved.get("used", 0))
            self._store.save(_FILE, _VERSION, {"used": self._next + size}, durable=False)
        self._end = self._next + size
