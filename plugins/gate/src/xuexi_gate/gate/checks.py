"""The checks that come before any reviewer is paid: blanks, ranges and unreadable answers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from xuexi_hookspecs.errors import XuexiError

from xuexi_gate.gate import identity
from xuexi_gate.gate.ledger import Answer, Entry
from xuexi_gate.gate.scope import Scope
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.wording import numbers, refusal, spell
from xuexi_gate.words import Vocabulary

_CLAUSE_END = re.compile(r"[\n|,，;；。]|\.\s")
MOVE_ON = (
    "The person will finish this and hand it in; it is on their list. Go on with the other "
    "questions or tasks. If this page's buttons are refused, leave it by hand_goto, or reload it."
)


def check_filled(scope: Scope, sheet: Sheet) -> None:
    blank = [
        entry for entry in scope.due if (entry.blank or entry.unfilled) and not _optional(entry)
    ]
    mine = [entry for entry in blank if not entry.left]
    if picks := [entry for entry in mine if entry.kind != "write"]:
        hint = _fill("hand_pick (or hand_drag)", picks, sheet)
        raise refusal("EMPTY_PICK", "Nothing is chosen in:", hint, picks, sheet)
    for entry in scope.sends:
        if entry.kind == "pick" and entry.answer and entry.options is not None:
            in_range(entry, entry.answer, sheet)
    if mine:
        hint = _fill("hand_write", mine, sheet)
        raise refusal("EMPTY_WRITE", "Nothing is written in:", hint, mine, sheet)
    if blank:
        raise left_to_person(blank, sheet)
    if unread := [entry for entry in scope.sends if _unreadable(entry)]:
        hint = "Answer it by hand_pick, on its own page, so that it is read back."
        if shown := numbers(unread, sheet):
            hint += f" If that fails too, call {spell('eye_check', leave=shown)}."
        else:
            hint += " Reloading may bring it back; else put it on the person's list with hand_note."
        raise refusal("UNREADABLE", "The answer cannot be read back from:", hint, unread, sheet)


def in_range(entry: Entry, labels: Sequence[str], sheet: Sheet) -> Answer:
    """The labels as the ledger keeps them, if the question takes them."""
    if entry.options is None:
        hint = f"Open it with {spell('hand_click', i=sheet.number(entry))}, then call eye_see."
        raise refusal("OUT_OF_RANGE", "The options are not known yet of:", hint, [entry], sheet)
    answer = identity.choice(labels, entry.options)
    if not answer or (len(answer) > 1 and entry.multi is False):
        message = "The choice is not among the options, or is too many or too few, in:"
        hint = "Call eye_see for the exact labels, and choose again."
        raise refusal("OUT_OF_RANGE", message, hint, [entry], sheet)
    return answer


def marks_a_blank(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a summary page says of some question that it is not answered."""
    clauses = ["", *filter(None, map(str.strip, _CLAUSE_END.split(text))), ""]
    for before, clause, after in zip(clauses, clauses[1:], clauses[2:], strict=False):
        senses = vocabulary.senses(clause) & {"unanswered", "skipped"}
        figures = re.findall(r"\d+", clause)
        if not senses or "0" in (figures or (before, after)):
            continue
        # Without a number, "Unanswered" may be a rule, or the key to a chart of questions.
        numbered = vocabulary.knows(clause) and (before[-1:].isdigit() or after.isdigit())
        if "unanswered" in senses or numbered or (figures and len(clause) <= 60):
            return True
    return False


def left_to_person(entries: Sequence[Entry], sheet: Sheet) -> XuexiError:
    if unknown := [entry for entry in entries if entry.left == "unknown"]:
        message = "An earlier hand-in was cut off, and may or may not have arrived, for:"
        return refusal("OUTCOME_UNKNOWN", message, f"Do not retry. {MOVE_ON}", unknown, sheet)
    message = "Handing in waits for the person, who has:"
    return refusal("LEFT_TO_PERSON", message, MOVE_ON, entries, sheet)


def _optional(entry: Entry) -> bool:
    """A lone checkbox is answered by being left empty too."""
    return entry.optional or (entry.kind == "pick" and len(entry.options or ()) == 1)


def _unreadable(entry: Entry) -> bool:
    no_options = entry.kind == "pick" and entry.options is None and not entry.blank
    return entry.answer is None or no_options


def _fill(tool: str, entries: Sequence[Entry], sheet: Sheet) -> str:
    shown = numbers(entries, sheet)
    if not shown:
        return f"Go back to that page and answer with {tool}, then call eye_check here again."
    return (
        f"Answer with {tool}, then call eye_check again. "
        f"If you cannot answer, call {spell('eye_check', leave=shown)}."
    )
