"""``history.jsonl``: what has happened in a course. Mastery and cards are worked out from it.

It is only ever appended to, one line for an event, so a crash leaves no event half recorded.
"""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Store

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

VERSION = 1


@frozen
class Review:
    card: str
    right: bool
    at: datetime


@frozen
class Wrote:
    """The fingerprints of what the tutor put in the syllabus or in a lesson."""

    place: str
    fingerprints: tuple[str, ...]


@cache
def converter() -> Converter:
    from cattrs.preconf.json import make_converter

    return make_converter()


class History:
    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = name

    def add(self, event: object) -> None:
        record = {"kind": type(event).__name__.lower(), **converter().unstructure(event)}
        self._store.append(self._name, VERSION, record)

    def events(self, *kinds: type[T]) -> Iterator[T]:
        """The events of these kinds, oldest first."""
        from cattrs import BaseValidationError

        by_name = {kind.__name__.lower(): kind for kind in kinds}
        for record in self._store.records(self._name, VERSION):
            if kind := by_name.get(record.get("kind")):
                try:
                    yield converter().structure(record, kind)
                except BaseValidationError as error:
                    message = f"A line of {self._store.path(self._name)} is not as xuexi wrote it."
                    hint = f"Ask the user to mend or remove the line with {str(record)[:120]}"
                    raise XuexiError("TOOL", "DAMAGED_FILE", message, hint) from error

    def ours(self, place: str) -> set[str]:
        found = (event.fingerprints for event in self.events(Wrote) if event.place == place)
        return {each for fingerprints in found for each in fingerprints}
