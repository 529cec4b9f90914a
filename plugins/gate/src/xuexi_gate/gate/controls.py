"""What pressing a control could do to the answers."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import parse_qsl, unquote, urldefrag, urlsplit

from attrs import frozen
from xuexi_hookspecs.page import Target

from xuexi_gate.gate.tracker import HANDS_IN
from xuexi_gate.words import Vocabulary

PLAINLY = frozenset({"hand_in", "hand_in_all"})
LONGEST_LINK = 30
LONGEST_BUTTON = 80

_PAGE_NUMBER = re.compile(
    r"(?:question|page|第)?\s*\d+(?:\s*[题題页頁].{0,8}|\s.{0,30})?|[<>‹›«»←→]"
)
_ORDERS = frozenset({"action", "act", "do", "cmd", "op", "mode"})
_MOVING_ROLES = frozenset({"tab", "treeitem"})

Purpose = Literal["all", "submit", "check", "onward", "aside", "unknown"]
"""An ``aside`` may or may not send the answers, and is not the way to hand them in."""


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
        if senses & HANDS_IN:
            senses -= {"reveal"}  # as in "Submit and show answers"
        if not senses and _leads_away(target) and names_an_end(target.href or "", vocabulary):
            senses = frozenset({"finish"})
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
        if "onward" in self.senses or self.numbered or target.role in _MOVING_ROLES:
            return "onward"
        return "onward" if _leads_away(target) else "unknown"

    @property
    def numbered(self) -> bool:
        return _PAGE_NUMBER.fullmatch(self.target.label.casefold()) is not None

    @property
    def confirms(self) -> bool:
        """It is in a popup that speaks of handing in, and does not say no."""
        if self.target.in_popup:  # The words are those of the questions and their own Submit.
            return False
        return (
            speaks_of_handing_in(self.popup_senses)
            and "notice" not in self.popup_senses
            and not self.declines
        )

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
        if target.search and not self.senses & {"hand_in_all", "finish"}:
            return True
        says_so = bool(self.senses & HANDS_IN)
        if not (target.scripted or target.submits or _runs_script(target)):
            return not (says_so and target.href)
        if says_so or (target.submits and target.form):
            return False
        return target.media == "player" and target.popup is None


def speaks_of_handing_in(senses: frozenset[str]) -> bool:
    """Of a popup's text. "Finish" or "complete" alone may be said of anything."""
    return bool(senses & PLAINLY) or {"finish", "about_answers"} <= senses


def _runs_script(target: Target) -> bool:
    return (target.href or "").lower().startswith("javascript:")


def _leads_away(target: Target) -> bool:
    href = target.href or ""
    return href.startswith(("http:", "https:")) and urldefrag(href).url != urldefrag(target.url).url


def names_an_end(url: str, vocabulary: Vocabulary) -> bool:
    """A site that autosaves can hand in by an address alone, such as ``/attempt/7/finish``."""
    parts = urlsplit(url)
    orders = (value if key.lower() in _ORDERS else key for key, value in parse_qsl(parts.query))
    names = [PurePosixPath(unquote(parts.path)).stem, *orders]
    words = (re.sub("[-_]", " ", name) for name in names)
    return any(vocabulary.knows(w) and vocabulary.senses(w) & {*PLAINLY, "finish"} for w in words)
