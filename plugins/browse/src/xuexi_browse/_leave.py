"""The guard for irreversible acts, which need the user's leave: from the preset, or in person."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from functools import cached_property
from importlib.resources import files

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Target, untrusted
from xuexi_hookspecs.services import Host, Prompt
from xuexi_hookspecs.tools import Call

from xuexi_browse import Settings
from xuexi_browse._refs import INSPECT, OUTLINE

_ALLOW, _REFUSE = "Allow it once", "Refuse"
_LABEL_CHARS = 80
"""Anything longer is prose that mentions a word, not a control that is named by it."""
_STATES = frozenset({"checkbox", "radio", "switch", "option", "combobox", "tab", "slider"})


@frozen
class Deed:
    """One irreversible act on one element. Leave is given for exactly this."""

    what: str
    url: str = ""
    i: int | None = None
    confirms: bool = False
    """It answers a question that the page put about another act."""


def _pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(
        r"\s+".join(map(re.escape, each.split())) for each in phrases if each.strip()
    )
    return re.compile(rf"(?<![a-zà-ÿа-я])(?:{choices})(?![a-zà-ÿа-я])", re.IGNORECASE)


class Leave:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings
        self._refused: Deed | None = None
        self._granted: Deed | None = None
        self._just_allowed = False
        """The last act was one that the person allowed, so its confirmation is allowed too."""

    @cached_property
    def _words(self) -> dict[str, re.Pattern[str]]:
        lists = tomllib.loads((files("xuexi_browse") / "words.toml").read_text("utf-8"))
        lists["commits"] += [*lists["destroys"], *self._settings.irreversible_words]
        return {name: _pattern(phrases) for name, phrases in lists.items()}

    @hookimpl
    async def xuexi_before_call(self, call: Call) -> None:
        if call.parent:
            return
        self._granted = None
        deed = self._refused
        if not (deed and call.arguments.get("ask_leave") and self._settings.irreversible == "ask"):
            return
        question = Prompt(f"{deed.what}\n{deed.url}".strip(), (_ALLOW, _REFUSE))
        title = "The model wants to do something that may not be undone"
        answer = await call.wait(
            deed, lambda: self._host.person.ask(title, [question]), "the person's leave"
        )
        allowed = answer == [(_ALLOW,)]
        self._refused, self._granted = None, deed if allowed else None
        self._host.record("leave", what=deed.what, url=deed.url, allowed=allowed)
        if not allowed:
            message = "The person did not allow it."
            raise XuexiError("USAGE", "LEAVE_REFUSED", message, "Leave it undone, and say so.")

    @hookimpl
    async def xuexi_before_action(self, action: Action, call: Call) -> None:
        unattended = _in_cautious_run(call)
        if self._settings.irreversible == "allow" and not unattended:
            return
        deed = await self._deed(action)
        if deed is None or deed == self._granted or (deed.confirms and self._just_allowed):
            return
        self._refused = deed
        hint = "If the task calls for it, repeat that step with ask_leave=true to ask the person."
        if self._settings.irreversible != "ask":
            hint = "Leave it to the person, and tell them what remains."
        message = f"This may not be undone, so it needs the user's leave: {untrusted(deed.what)}"
        raise XuexiError("USAGE", "NEEDS_LEAVE", message, hint)

    @hookimpl
    def xuexi_after_action(self, action: Action) -> None:
        if action.kind not in {"hover", "scroll"}:
            touched = action.onto or action.target
            granted = self._granted
            self._just_allowed = bool(granted and touched and granted.i == touched.i)
            if self._just_allowed or action.kind == "dialog":
                self._granted = None

    async def _deed(self, action: Action) -> Deed | None:
        target, chord = action.target, action.chord
        if action.kind == "dialog" and action.accept:
            is_question = len((await self._host.page.see()).areas) > 1
            risky = is_question and self._words["commits"].search(action.text)
            return Deed(f'Accept "{action.text[:300]}"', confirms=True) if risky else None
        if action.kind == "drag" and target and action.onto:
            if target.i == action.onto.i:  # down and up on one element is a click
                return await self._pressed(target)
            name = await self._name(action.onto)
            bins = self._words["destroys"].search(name)
            return Deed(f'Drop onto "{name}"', action.onto.url, action.onto.i) if bins else None
        if target is None:
            return None
        if action.kind == "upload":
            return Deed(f"Upload {action.text}", target.url, target.i)
        if chord and chord.key == "Enter" and (target.editable or target.role in _STATES):
            sends = target.editable != "lines" or chord.modifiers - {"Shift"}
            return await self._entered(target) if sends else None
        if action.kind == "press" or (chord and chord.key in {"Enter", " "}):
            return await self._pressed(target)
        return None

    async def _pressed(self, target: Target) -> Deed | None:
        words = self._words
        is_inert = target.role == "text" and not target.scripted
        if target.editable or target.role in _STATES or is_inert:
            return None
        name = await self._name(target)
        is_plain_link = target.href and not target.scripted
        if words["destroys" if is_plain_link else "commits"].search(name) or (
            target.submits and await self._posts(target, name)
        ):
            return Deed(f'Press "{name}"', target.url, target.i, confirms=bool(target.popup))
        if target.popup and words["confirms"].match(name) and words["commits"].search(target.popup):
            return Deed(f'Press "{name}" in "{target.popup}"', target.url, target.i, confirms=True)
        return None

    async def _entered(self, field: Target) -> Deed | None:
        """Enter in a field is a press of its form's button."""
        page = self._host.page
        form = await page.run(INSPECT, "form", i=field.i)
        if not form or field.navigation:
            return None
        name = await page.run(OUTLINE, "name", i=form["button"]) if form["button"] else ""
        if self._words["commits"].search(name) or await self._posts(field, name):
            what = f'Send the form of "{field.label[:_LABEL_CHARS]}" ({name or "Enter"})'
            return Deed(what, field.url, field.i)
        return None

    async def _posts(self, target: Target, name: str) -> bool:
        form = await self._host.page.run(INSPECT, "form", i=target.i)
        return bool(form and form["posts"]) and not self._words["harmless"].search(name)

    async def _name(self, target: Target) -> str:
        name: str = await self._host.page.run(OUTLINE, "name", i=target.i)
        return name if len(name) <= _LABEL_CHARS or target.role == "button" else ""


def _in_cautious_run(call: Call | None) -> bool:
    while call and call.tool.name != "browser_run":
        call = call.parent
    return call is not None and not call.arguments.get("allow_irreversible")
