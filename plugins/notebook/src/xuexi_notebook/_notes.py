"""Notes: what the model writes down for next time, and the list of what is left for the person.

Each tag has a JSON Lines file that is only ever appended to and is read from its end, so nothing
here costs more as notes pile up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Literal, get_args

from attrs import asdict, frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Store
from xuexi_hookspecs.tools import Call, Result, Tool, arg

Tag = Literal["pending", "lesson", "skip", "general"]

VERSION = 1
MAX_TEXT = 2000
RECALLED_PER_TAG = 10
RECALLED_CHARACTERS_PER_TAG = 3000
LOOK_BACK = 200
"""How many lines of a file `eye_open` reads at most, were they all repeats."""


@frozen
class Note:
    tag: Tag
    text: str
    at: str


@frozen
class NoteArguments:
    tag: Tag = arg(
        "pending: the person must do it; skip: left out on purpose; "
        "lesson: how this site works, for next time; general: anything else"
    )
    text: str = arg(low=1, high=MAX_TEXT)

    def __attrs_post_init__(self) -> None:
        if not self.text.strip():
            raise ValueError("text is blank")


class Notebook:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._folder = "notes"

    def add(self, tag: Tag, text: str) -> None:
        at = datetime.now(UTC).isoformat(timespec="microseconds")
        self._store.append(self._file(tag), VERSION, {"text": text.strip(), "at": at})

    def notes(self, tag: Tag, look_back: int | None = None) -> Iterator[Note]:
        """The notes that still stand, newest first, a repeated one once."""
        passed: set[str] = set()
        for line in islice(
            self._store.records(self._file(tag), VERSION, newest_first=True), look_back
        ):
            if "cleared" in line:
                if line["cleared"] == "all":
                    return
                passed.update(line["cleared"])
            elif line["text"] not in passed:
                passed.add(line["text"])
                yield Note(tag, line["text"], line["at"])

    def clear(self, tag: Tag, notes: Iterable[Note] | None = None) -> None:
        """Strike out some of a tag's notes, or all of them."""
        cleared = "all" if notes is None else [note.text for note in notes]
        self._store.append(self._file(tag), VERSION, {"cleared": cleared})

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        about = "Write a note. eye_open brings the newest back. Never put a secret in one."
        register(Tool("hand_note", about, NoteArguments, self._hand_note, browser=False))

    @hookimpl
    def xuexi_on_record(self, kind: str, facts: Mapping[str, Any]) -> None:
        if kind == "pending":
            self.add("pending", str(facts["text"])[:MAX_TEXT])
        elif kind == "run" and facts.get("practice"):  # kept apart from a real course's notes
            self._folder = f"notes/practice/{facts['id']}"

    @hookimpl
    def xuexi_on_open(self) -> Result:
        recalled = [note for tag in get_args(Tag) for note in self._recalled(tag)]
        recalled.sort(key=lambda note: note.at, reverse=True)
        lines = "\n".join(f"{note.at[:10]} {note.tag}: {note.text}" for note in recalled)
        text = f"Earlier notes, newest first:\n{untrusted(lines, 'notes')}" if recalled else ""
        return Result(text, {"notes": [asdict(note) for note in recalled]})

    def _recalled(self, tag: Tag) -> Iterator[Note]:
        room = RECALLED_CHARACTERS_PER_TAG
        for note in islice(self.notes(tag, LOOK_BACK), RECALLED_PER_TAG):
            room -= len(note.text)
            if room < 0:
                return
            yield note

    async def _hand_note(self, call: Call, arguments: NoteArguments) -> Result:
        self.add(arguments.tag, arguments.text)
        return Result("On the person's list." if arguments.tag == "pending" else "Noted.")

    def _file(self, tag: Tag) -> str:
        return f"{self._folder}/{tag}.jsonl"
