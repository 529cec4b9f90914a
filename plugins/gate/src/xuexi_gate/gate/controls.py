"""What pressing a control could do to the answers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal
from urllib.parse import urldefrag

from attrs import frozen
from xuexi_hookspecs.page import Page, Target

from xuexi_gate.gate.identity import stem
from xuexi_gate.gate.ledger import Entry
from xuexi_gate.gate.tracker import HANDS_IN, Sheet
from xuexi_gate.words import Vocabulary

LONGEST_LINK = 30
LONGEST_BUTTON = 80
SHORTEST_NOTICE = 15
"""A popup with less text than this, besides the control's label, is a floating button."""

_PAGE_NUMBER = re.compile(
    r"(?:question|page|第)?\s*\d+(?:\s*[题題页頁].{0,8}|\s.{0,30})?|[<>‹›«»←→]"
)
_LIST_ROLES = frozenset({"option", "menuitem", "menuitemradio", "menuitemcheckbox", "gridcell"})
_MOVING_ROLES = frozenset({"tab", "treeitem"})

Purpose = Literal["all", "submit", "check", "onward", "unknown"]


@frozen
class Control:
    """A target, and what its words say."""

    target: Target
    senses: frozenset[str]
    popup_senses: frozenset[str]

    @classmethod
    def of(cls, target: Target, vocabulary: Vocabulary) -> Control:
        # "How to submit your essay" names a page; only a short label is a command.
        prose = target.role == "text" or _leads_away(target)
        short = len(target.label) <= (LONGEST_LINK if prose else LONGEST_BUTTON)
        senses = vocabulary.senses(target.label) if short else frozenset()
        # Nor are "Check your knowledge" and "Video 2, done" commands in a course's contents.
        contents = prose or target.navigation or target.role in _MOVING_ROLES
        if contents and "about_answers" not in senses and not vocabulary.knows(target.label):
            senses -= {"finish", "check"}
        return cls(target, senses, vocabulary.senses((target.popup or "")[:1000]))

    @property
    def purpose(self) -> Purpose:
        target = self.target
        if self.senses & {"hand_in_all", "finish"}:
            return "all"
        if "hand_in" in self.senses:
            return "submit"
        if "check" in self.senses:
            return "check"
        if self.confirms:
            return "all" if self.popup_senses & {"hand_in_all", "finish"} else "submit"
        numbered = _PAGE_NUMBER.fullmatch(target.label.casefold())
        if "onward" in self.senses or numbered or target.role in _MOVING_ROLES:
            return "onward"
        return "onward" if _leads_away(target) else "unknown"

    @property
    def confirms(self) -> bool:
        """It is in a popup that speaks of handing in, and does not say no."""
        about = self.popup_senses & {"hand_in", "hand_in_all"}
        return bool(about) and "notice" not in self.popup_senses and not self.declines

    @property
    def declines(self) -> bool:
        return self.target.popup is not None and self.says_no

    @property
    def says_no(self) -> bool:
        # In a confirmation, "Back" is a no.
        no = {"dismiss"} if self.target.popup is None else {"dismiss", "onward"}
        return bool(self.senses & no) and not self.senses & HANDS_IN

    @property
    def inert(self) -> bool:
        """Whatever the page holds, this cannot send it."""
        target = self.target
        says_so = bool(self.senses & HANDS_IN) and not (target.navigation and target.form == ())
        if not (target.scripted or target.submits or _runs_script(target)):
            return not (says_so and target.href)
        if says_so or (target.submits and target.form):
            return False
        if target.form == () and target.navigation and (target.submits or target.editable):
            return True
        return target.media == "player" and target.popup is None

    def apart_from(self, sheet: Sheet) -> bool:
        """Whether its words or its popup show it has nothing to do with the questions shown."""
        target, popup = self.target, self.target.popup
        if self.senses & HANDS_IN or (target.submits and target.form):
            return False
        if "harmless" in self.senses or "notice" in self.popup_senses:
            return True
        if popup is None:
            return False
        if "dismiss" in self.senses and "onward" not in self.senses:  # not "Save and close"
            return True
        entries = sheet.questions.values()
        if any(stem(entry.label)[:20] in " ".join(popup.split()) for entry in entries):
            return False
        if self.declines and self.popup_senses & {"hand_in", "hand_in_all"}:
            return True
        if self.popup_senses & {*HANDS_IN, "about_answers"}:
            return False
        if target.role in _LIST_ROLES:
            return True
        # Where the questions have no button but those that float, one of these is theirs.
        labels = [a.label for a in sheet.view.areas if a.kind == "button" and a.i != target.i]
        own_button = not entries or any(not label or label not in popup for label in labels)
        return own_button and len(popup) - len(target.label) >= SHORTEST_NOTICE


@frozen
class Scope:
    """The questions that one press is about."""

    purpose: Purpose
    due: list[Entry]
    """None of these may be blank, or be the person's."""
    sends: list[Entry]
    """The press may send these, so each that is filled in must be agreed."""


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
    if purpose == "onward":
        sends = [e for e in _once(due, in_form, scripted) if e.at_stake and not e.left]
        return Scope(purpose, [], sends)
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
    if not own or own >= sheet.questions.keys():
        return claimed
    for area in sheet.view.areas:
        if area.kind != "button" or area.i == target.i:
            continue
        if area.label == target.label or vocabulary.senses(area.label) & {*HANDS_IN, "post"}:
            near = set((await page.target(area.i)).near)
            if not near & own:
                claimed |= near
    return claimed & sheet.questions.keys()


def _is_choice(entry: Entry) -> bool:
    return entry.kind != "write"


def _once(*groups: Iterable[Entry]) -> list[Entry]:
    return list({entry.key: entry for group in groups for entry in group}.values())


def _runs_script(target: Target) -> bool:
    return (target.href or "").lower().startswith("javascript:")


def _leads_away(target: Target) -> bool:
    href = target.href or ""
    return href.startswith(("http:", "https:")) and urldefrag(href).url != urldefrag(target.url).url
