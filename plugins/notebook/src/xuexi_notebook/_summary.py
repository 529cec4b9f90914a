"""What a run came to, worked out from its journal and never from the model's word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import Factory, asdict, define

Entry = Mapping[str, Any]

RECALLED = 20
RECALLED_LENGTH = 160
FINISHED = {"hand_play": "Played to the end", "hand_read": "Read to the end"}
CREDIT = "Finished is not credited: only the site can say what it has counted."


@define
class Done:
    what: str
    label: str
    marks: list[str] | None = None
    """What the page showed beside it at the last look since; None if there was no such look."""

    def __str__(self) -> str:
        shown = f" (the page last showed: {', '.join(self.marks)})" if self.marks else ""
        return f"{self.what}: {self.label}{shown}"


@define
class Use:
    input: int = 0
    output: int = 0


@define
class Summary:
    goal: str = ""
    ended: str = ""
    """Why the run stopped, if it has."""
    last_word: str = ""
    """The model's closing message, which nothing here rests on."""
    done: list[Done] = Factory(list)
    needs_you: list[str] = Factory(list)
    skipped: list[str] = Factory(list)
    tokens: dict[str, Use] = Factory(dict)
    calls: int = 0
    page: str = ""
    """The title and address last seen."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"done": [str(done) for done in self.done], "caveat": CREDIT}

    def as_text(self) -> str:
        """A reminder for a model, of bounded length."""
        sections: dict[str, Sequence[object]] = {
            "Done": self.done,
            "Left to the person": self.needs_you,
            "Skipped": self.skipped,
        }
        lines = [f"Last page: {self.page}"] if self.page else []
        for heading, items in sections.items():
            newest = f", of which the newest {RECALLED}" if len(items) > RECALLED else ""
            lines.append(f"{heading} ({len(items)}{newest})")
            lines += [f"- {str(item)[:RECALLED_LENGTH]}" for item in items[-RECALLED:]]
        return "\n".join(lines)


def summarise(entries: Iterable[Entry]) -> Summary:
    tally = _Tally()
    for entry in entries:
        if entry["kind"] == "call":
            tally.call(entry)
        else:
            tally.fact(entry["kind"], entry["facts"])
    return tally.finish()


def subject(entry: Entry) -> str:
    """The labels of what a call was about."""
    labels = [thing["label"] for thing in entry["names"].values() or entry["actions"]]
    return ", ".join(dict.fromkeys(filter(None, labels)))


def _answers(count: int) -> str:
    return "1 answer" if count == 1 else f"{count} answers"


class _Tally:
    def __init__(self) -> None:
        self._summary = Summary()
        self._title = ""
        self._done: dict[tuple[str, ...], Done] = {}
        self._by_area: dict[tuple[str, str], Done] = {}
        self._handed_in: dict[str, set[str]] = {}
        self._pending: dict[str, str] = {}
        """By the gate's key for a question, or else by text."""
        self._entered: dict[str, str] = {}
        """The title of the page of each question that holds an answer."""

    def call(self, entry: Entry) -> None:
        self._summary.calls += not entry["nested"]
        if entry["url"]:
            self._title = entry["title"]
            self._summary.page = f"{entry['title']} {entry['url']}"
        for url, marked in entry["marks"].items():
            for label, marks in marked.items():
                if done := self._by_area.get((url, label)):
                    done.marks = marks
        tool, data = entry["tool"], entry["data"]
        if entry["error"]:
            return
        if tool in FINISHED and data.get("finished"):
            self._finished(entry)
        elif tool == "hand_note":
            tag, text = entry["arguments"]["tag"], entry["arguments"]["text"].strip()
            if tag == "pending":
                self._pending[text] = text
            elif tag == "skip":
                self._summary.skipped.append(text)

    def fact(self, kind: str, facts: Entry) -> None:
        summary = self._summary
        if kind == "run":
            summary.goal, summary.ended = facts["goal"], ""
        elif kind == "run_ended":
            summary.ended, summary.last_word = facts["why"], facts.get("said", "")
        elif kind == "tokens":
            use = summary.tokens.setdefault(facts["model"], Use())
            use.input += facts["input"]
            use.output += facts["output"]
        elif kind == "pending":
            self._pending[facts.get("key", facts["text"])] = facts["text"]
        elif kind == "entered" and facts["holds"]:
            self._entered[facts["key"]] = facts["title"]
        elif kind == "entered":
            self._entered.pop(facts["key"], None)
        elif kind == "submitted":
            self._submitted(facts)

    def finish(self) -> Summary:
        summary = self._summary
        summary.done = list(self._done.values())
        unlisted = Counter(t for key, t in self._entered.items() if key not in self._pending)
        summary.needs_you = [
            *dict.fromkeys(self._pending.values()),
            *(f"{title}: {_answers(n)} entered, not handed in." for title, n in unlisted.items()),
        ]
        summary.skipped = list(dict.fromkeys(summary.skipped))
        return summary

    def _submitted(self, facts: Entry) -> None:
        for key in facts["keys"]:
            self._entered.pop(key, None)
            self._pending.pop(key, None)
        title = facts["title"]
        keys = self._handed_in.setdefault(title, set())
        keys.update(facts["keys"])
        label = f"{title} ({_answers(len(keys))})" if keys else title
        self._done["submitted", title] = Done("Handed in", label)

    def _finished(self, entry: Entry) -> None:
        label = subject(entry)
        named = " · ".join(dict.fromkeys(filter(None, [entry["title"], label])))
        done = Done(FINISHED[entry["tool"]], named or entry["url"])
        self._done[entry["tool"], entry["url"], label] = done
        self._by_area[entry["url"], label] = done
