"""Whether a control, most often in a popup, has anything to do with the answers.

Where nothing shows that it has not, it is taken to.
"""

from __future__ import annotations

import re

from xuexi_gate.gate.controls import PLAINLY, Control, speaks_of_handing_in
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.tracker import HANDS_IN
from xuexi_gate.words import Vocabulary

SHORTEST_NOTICE = 15
"""A popup with less text than this, besides the control's label, is a floating button."""

_SENTENCE_END = re.compile(r"[.!?:](?:\s|$)|[。！？：，]")
_PICKER_ROLES = frozenset({"option", "menuitemradio", "menuitemcheckbox", "gridcell"})
_TIES = frozenset({*PLAINLY, "finish", "about_answers"})


def is_free(control: Control, sheet: Sheet, vocabulary: Vocabulary) -> bool:
    """Whether a control's words or its popup show that it leaves the answers alone."""
    target, senses, said = control.target, control.senses, control.popup_senses
    if senses & HANDS_IN or (target.submits and target.form):
        return False
    plain = "onward" not in senses  # not "Save and close", nor "Mark for review and next"
    others = _other_buttons(control, sheet)
    # Unless the questions are seen to have a button of their own, this may be theirs.
    own = any(vocabulary.senses(label) & {*HANDS_IN, "onward"} for label in others)
    own |= not (sheet.questions or sheet.hidden)
    if target.unfolds and not (senses or target.submits) and (own or target.navigation):
        return True
    if target.popup is None:
        return plain and "harmless" in senses
    if plain and senses & {"harmless", "dismiss"}:
        return True
    shown = sheet.among(target.in_popup)
    if "notice" in said:
        return not any(entry.at_stake for entry in shown)
    if shown:
        return False
    if said & _TIES:
        return control.declines and speaks_of_handing_in(said)
    text = target.popup.replace(target.label, "", 1).strip()
    speaks = bool(_SENTENCE_END.search(text)) or "dismiss" in said
    if target.role in _PICKER_ROLES or (speaks and "aside" in said):
        return True
    if control.numbered:  # a day of a calendar, for one
        return bool(others or not sheet.staked) and len(text) >= SHORTEST_NOTICE
    if not (speaks and own) or "check" in said:
        return False
    # One that has come since the answering began may have come of it, unless it only informs.
    informs = "confirm" in senses and "dismiss" not in said and {"?", "？"}.isdisjoint(text)
    return informs or not target.new


def is_aside(control: Control, sheet: Sheet, vocabulary: Vocabulary) -> bool:
    """Whether a control of unknown words is, by all signs, not the questions' hand-in."""
    target, others = control.target, _other_buttons(control, sheet)
    if not sheet.questions or target.submits:
        return False
    if target.popup is not None and not target.in_popup:
        return bool(others) and not control.popup_senses & _TIES
    known = any(vocabulary.senses(label) & HANDS_IN for label in others)
    return known and "confirm" not in control.senses


def _other_buttons(control: Control, sheet: Sheet) -> list[str]:
    """The labels of the buttons that are with the questions."""
    target = control.target
    labels = (a.label for a in sheet.view.areas if a.kind == "button" and a.i != target.i)
    popup = "" if target.in_popup else target.popup or ""
    return [label for label in labels if label not in popup]
