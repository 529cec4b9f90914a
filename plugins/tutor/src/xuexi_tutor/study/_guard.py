"""Refusing every act that could enter or send an answer."""

from __future__ import annotations

import re
from urllib.parse import unquote, urldefrag, urlsplit

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Target, View
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call

from xuexi_tutor.study._words import Words

_LOOKING = frozenset({"hover", "scroll", "play", "switch_tab"})
_PAGING_KEYS = frozenset({"PageUp", "PageDown", "Home", "End", "ArrowLeft", "ArrowRight", "Escape"})
_MOVING_ROLES = frozenset({"button", "link", "clickable", "tab", "treeitem", "menuitem"})
LONGEST_COMMAND = 30
"""A link with a longer label is a page's title, such as "How to submit your first essay"."""

_LEAVE_IT = "Leave it to the person: ask them, or put it on their list with hand_note."
_ANSWERS = "In study, xuexi enters no answer and no text."
_SENDS = "This could send, start or reveal answers, which in study only the person does."


class HandsOff:
    def __init__(self, host: Host, words: Words) -> None:
        self._host = host
        self._words = words
        self._known: set[str] = set()
        """Addresses of pages that were seen, and of links that were offered for hand_goto."""

    @hookimpl
    def xuexi_after_look(self, view: View) -> None:
        self._known.add(urldefrag(view.url).url)

    @hookimpl
    async def xuexi_before_action(self, action: Action, call: Call) -> None:
        kind, target = action.kind, action.target
        if kind in _LOOKING:
            return
        if kind == "navigate" and action.text == "reload":
            hint = "Use hand_goto with the page's url."
            raise _refusal("A reload could send the person's last form again.", hint)
        if kind in {"navigate", "open_tab"}:
            await self._going(action.url)
        elif kind == "dialog":
            # An alert has one button, and no other way out.
            if action.accept and len((await self._host.page.see()).areas) != 1:
                raise _refusal(_SENDS, "Dismiss the dialog with its other button.")
        elif kind not in {"press", "key"} or not target or action.area or _takes_answer(target):
            raise _refusal(_ANSWERS)
        elif kind == "key":
            await self._key(action, target)
        else:
            await self._press(target, playing=call.tool.name == "hand_play")

    async def _key(self, action: Action, target: Target) -> None:
        chord = action.chord
        paging = chord and chord.key in _PAGING_KEYS and not chord.modifiers
        if not paging or target.role not in {*_MOVING_ROLES, "text"} or await self._has_questions():
            raise _refusal("A key could enter or send an answer.", "Use hand_scroll or hand_click.")

    async def _press(self, target: Target, *, playing: bool) -> None:
        words, link = self._words, _leads_away(target)
        command = not link or len(target.label) <= LONGEST_COMMAND
        if target.submits or (command and words.is_theirs(target.label)):
            raise _refusal(_SENDS, self._way_round(target))
        if link and self._is_theirs(target.href or ""):
            raise _refusal(_SENDS)
        if target.media == "player" and (playing or not await self._has_questions()):
            return
        option = words.is_option(target.label) and not (link and target.navigation)
        if option or target.role not in _MOVING_ROLES:
            raise _refusal("This is no link or button for moving about, and could be an answer.")
        if target.popup is not None and words.dismisses(target.label):
            return
        if target.form or (target.popup and not link and words.is_theirs(target.popup)):
            raise _refusal(_SENDS, self._way_round(target))
        if link and not target.scripted:
            return
        # A script can send the page's questions from any control, however it is labelled.
        questions = [area for area in (await self._host.page.see()).areas if area.answerable]
        entered = any(area.chosen or area.value for area in questions)
        if questions and not (link and target.navigation and not entered):
            why = "The page has open questions, and a script could send them from this control."
            raise _refusal(why, self._way_round(target))

    async def _going(self, url: str | None) -> None:
        """An address can be a form's answers, or the one that hands them in."""
        if url is None or urldefrag(url).url in self._known:
            return
        if self._is_theirs(url):
            raise _refusal(_SENDS)
        tabs = await self._host.page.tabs()
        on_the_web = any(tab.url.startswith("http") for tab in tabs)
        if urlsplit(url).query and on_the_web and url not in (tab.url for tab in tabs):
            hint = "Press a link that leads there, or ask the person to open it."
            raise _refusal("An address with a query could carry answers.", hint)

    def _is_theirs(self, url: str) -> bool:
        """Whether an address ends in a command, such as /submit, or has one in its query."""
        parts = urlsplit(url)
        last = unquote(parts.path.rstrip("/").rpartition("/")[2])
        words = f"{last if len(last) <= LONGEST_COMMAND else ''} {unquote(parts.query)}"
        return self._words.is_theirs(re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", words))

    def _way_round(self, target: Target) -> str:
        """Going to a link's address runs none of the page's scripts."""
        href = target.href or ""
        if not _leads_away(target) or target.form or self._is_theirs(href):
            return _LEAVE_IT
        if urlsplit(href).query and self._words.is_theirs(target.label):
            return _LEAVE_IT
        self._known.add(urldefrag(href).url)
        return f"If it only leads to more material, use hand_goto with {href[:2000]}"

    async def _has_questions(self) -> bool:
        return any(area.answerable for area in (await self._host.page.see()).areas)


def _takes_answer(target: Target) -> bool:
    return target.area is not None or target.editable is not None


def _leads_away(target: Target) -> bool:
    href = target.href or ""
    return href.startswith(("http:", "https:")) and urldefrag(href).url != urldefrag(target.url).url


def _refusal(message: str, hint: str = _LEAVE_IT) -> XuexiError:
    return XuexiError("USAGE", "STUDY_ONLY", message, hint)
