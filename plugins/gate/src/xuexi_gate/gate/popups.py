"""Whether a popup has anything to do with the answers. Where nothing shows, it is taken to."""

from __future__ import annotations

import re

from xuexi_gate.gate.controls import PLAINLY, Control
from xuexi_gate.gate.identity import stem
from xuexi_gate.gate.tracker import HANDS_IN, Sheet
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
    if "harmless" in senses or "notice" in said:
        return True
    if target.popup is None:
        return False
    if "dismiss" in senses and "onward" not in senses:  # not "Save and close"
        return True
    if _shows_a_question(target.popup, sheet):
        return False
    if said & _TIES:
        return control.declines and bool(said & PLAINLY)
    text = target.popup.replace(target.label, "", 1).strip()
    speaks = bool(_SENTENCE_END.search(text)) or "dismiss" in said
    if target.role in _PICKER_ROLES or (speaks and "aside" in said):
        return True
    others = _buttons_outside(control, sheet)
    if control.numbered:  # a day of a calendar, for one
        return bool(others or not sheet.staked) and len(text) >= SHORTEST_NOTICE
    # Unless the questions are seen to have a button of their own, this may be theirs.
    own = any(vocabulary.senses(label) & {*HANDS_IN, "onward"} for label in others)
    if not speaks or "check" in said or not (own or not (sheet.questions or sheet.hidden)):
        return False
    # One that has come since the answering began may have come of it, unless it only informs.
    informs = "confirm" in senses and "dismiss" not in said and {"?", "？"}.isdisjoint(text)
    return informs or not target.new


def is_aside(control: Control, sheet: Sheet) -> bool:
    """Whether a popup's button is more likely in the way of the questions than their hand-in."""
    popup = control.target.popup
    if popup is None or control.popup_senses & _TIES or _shows_a_question(popup, sheet):
        return False
    return bool(sheet.questions and _buttons_outside(control, sheet)) and not control.target.submits


def _shows_a_question(popup: str, sheet: Sheet) -> bool:
    text = " ".join(popup.split())
    return any(stem(entry.label)[:20] in text for entry in sheet.questions.values())


def _buttons_outside(control: Control, sheet: Sheet) -> list[str]:
    target = control.target
    labels = (a.label for a in sheet.view.areas if a.kind == "button" and a.i != target.i)
    return [label for label in labels if label not in (target.popup or "")]
