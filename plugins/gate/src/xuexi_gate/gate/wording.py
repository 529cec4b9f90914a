"""How the gate names questions to the lead, and what it tells the person's list."""

from __future__ import annotations

import json
from collections.abc import Sequence

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host

from xuexi_gate.gate.ledger import Entry, Reason
from xuexi_gate.gate.sheet import Sheet

MOST_NAMED = 20
REASONS: dict[Reason, str] = {
    "asked": "left to you",
    "dissent": "the reviewers do not agree with the answer",
    "uncertain": "a reviewer is not sure",
    "post": "a discussion post is yours to write and send",
    "declined": "you did not approve the answer",
    "unknown": "xuexi was cut off while handing in; see on the site whether it arrived",
}


def spell(tool: str, **arguments: object) -> str:
    """A call, as a hint gives it."""
    return f"{tool} {json.dumps(arguments, ensure_ascii=False)}"


def short(text: str, length: int = 80) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"


def listing(entries: Sequence[Entry], sheet: Sheet) -> str:
    lines = [
        f"[{i}] {short(e.label)}" if (i := sheet.number(e)) else f"(another page) {short(e.label)}"
        for e in entries[:MOST_NAMED]
    ]
    if len(entries) > MOST_NAMED:
        lines.append(f"and {len(entries) - MOST_NAMED} more")
    return untrusted("\n".join(lines))


def numbers(entries: Sequence[Entry], sheet: Sheet) -> list[int]:
    return [i for entry in entries if (i := sheet.number(entry)) is not None]


def refusal(
    code: str, message: str, hint: str, entries: Sequence[Entry], sheet: Sheet
) -> XuexiError:
    """An error about some questions, which it lists."""
    questions = [{"i": sheet.number(entry), "label": entry.label} for entry in entries]
    text = f"{message}\n{listing(entries, sheet)}\n"
    return XuexiError("USAGE", code, text, hint, questions=questions)


def leave(host: Host, sheet: Sheet, entries: Sequence[Entry], reason: Reason) -> None:
    """Make questions the person's, and put them on their list."""
    fresh = [entry for entry in entries if entry.left != reason]
    for entry in fresh:
        entry.left = reason
    if fresh:
        sheet.ledger.save(*fresh, durable=True)
    for entry in fresh:
        state = "Not answered." if entry.blank else "Entered, not handed in."
        text = f"{short(sheet.view.title)}: “{short(entry.label)}”: {REASONS[reason]}."
        host.record(
            "pending", text=text if reason == "unknown" else f"{text} {state}", key=entry.key
        )
