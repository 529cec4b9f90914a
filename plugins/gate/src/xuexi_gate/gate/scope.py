"""Which questions a press is about."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen
from xuexi_hookspecs.page import Page

from xuexi_gate.gate import popups
from xuexi_gate.gate.controls import Control, Purpose
from xuexi_gate.gate.ledger import Entry
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.tracker import HANDS_IN
from xuexi_gate.words import Vocabulary


@frozen
class Scope:
    """The questions that one press is about."""

    purpose: Purpose
    due: list[Entry]
    """None of these may be blank, or be the person's."""
    sends: list[Entry]
    """The press may send these, so each that is filled in must be agreed."""

    @property
    def hands_in(self) -> bool:
        return self.purpose not in {"onward", "aside"}


async def scope_of(control: Control, sheet: Sheet, page: Page, vocabulary: Vocabulary) -> Scope:
    target, purpose = control.target, control.purpose
    others = await _claimed_by_others(control, sheet, page, vocabulary)
    shown = sheet.questions
    mine = {i: entry for i, entry in shown.items() if i not in others}
    close = set(target.form or target.near or mine)
    if purpose == "check" and target.near:
        close = set(target.near)
        due = sheet.among(close)
    else:
        # A text box far from the button is more often for notes or comments than a question.
        stray = target.form is None or not target.submits
        due = [e for i, e in mine.items() if i in close or (stray and _is_choice(e))]
    # Another question's Check only saves this one, as Next would.
    carried = {i for i in others if purpose == "check" and shown[i].set_aside}
    in_form = sheet.among(set(target.form or ()) - carried)
    scripted = [] if target.submits and in_form else [e for e in mine.values() if e.at_stake]
    # What is the person's, or cannot be read, holds up only a press that may hand in everything.
    partial = purpose in {"onward", "check"} or bool(others)
    scripted += [e for e in sheet.hidden if not partial or (e.answer and not e.left)]
    if purpose == "onward":
        sends = [e for e in _once(due, in_form, scripted) if e.at_stake and not e.left]
        return Scope(purpose, [], sends)
    if purpose == "unknown" and popups.is_aside(control, sheet, vocabulary):
        return Scope("aside", [], [e for e in _once(due, in_form, scripted) if e.at_stake])
    if not (purpose == "check" and due) and not others:
        whole = purpose == "all" or not due or (sheet.attempt and sheet.attempt.paged)
        due += [entry for entry in sheet.elsewhere if whole or not entry.alone]
    return Scope(purpose, due, _once(due, [e for e in in_form if not e.done], scripted))


async def _claimed_by_others(
    control: Control, sheet: Sheet, page: Page, vocabulary: Vocabulary
) -> set[int]:
    """The questions that have a button of their own, apart from this one's questions."""
    target = control.target
    own, claimed = set(target.near), set[int]()
    places = sheet.places

    def leads(button: int, questions: set[int]) -> bool:
        """A button above its questions repeats the one at the foot of the page."""
        first = min((places[i] for i in questions if i in places), default=0)
        return places.get(button, first) < first

    if not own or own >= sheet.questions.keys() or leads(target.i, own):
        return claimed
    for area in sheet.view.areas:
        if area.kind != "button" or area.i == target.i:
            continue
        if area.label == target.label or vocabulary.senses(area.label) & {*HANDS_IN, "post"}:
            near = set((await page.target(area.i)).near)
            if not (near & own or leads(area.i, near)):
                claimed |= near
    return claimed & sheet.questions.keys()


def _is_choice(entry: Entry) -> bool:
    return entry.kind != "write"


def _once(*groups: Iterable[Entry]) -> list[Entry]:
    return list({entry.key: entry for group in groups for entry in group}.values())
