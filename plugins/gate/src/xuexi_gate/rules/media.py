"""Media is played through, at its own speed."""

from __future__ import annotations

import re
from typing import NoReturn

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Target

from xuexi_gate.words import Vocabulary

SEEKING_KEYS = frozenset({"arrowleft", "arrowright", "home", "end", *"0123456789jl,.<>[]"})
"""Players commonly listen for these anywhere on their page."""
PLAYER_KEYS = frozenset({" ", "enter", "tab", "escape", *"kmfc"})
"""Play, pause, mute, full screen, captions. Any other key may move a focused progress bar."""

STEP = re.compile(r"\d+\s*(?:s|secs?|seconds|秒钟?)(?![a-z])")

_RATE = re.compile(
    r"(?:[x×]\s*)?(\d+(?:\.\d+)?)\s*(?:[x×]|倍速?)(?![a-z0-9])|[x×] ?(\d+(?:\.\d+)?)$"
)
_MENU_ROLES = frozenset({"option", "menuitem", "menuitemradio", "radio"})


def refuse_seeking(message: str = "That could move the player's position.") -> NoReturn:
    hint = "Call hand_play, which plays it through from where it is."
    raise XuexiError("USAGE", "NO_SEEKING", message, hint)


@frozen
class Media:
    vocabulary: Vocabulary
    max_rate: float

    @hookimpl
    def xuexi_before_action(self, action: Action) -> None:
        target = action.target
        if action.kind == "play" and action.rate is not None:
            self._check_rate(action.rate)
        if target is None or action.kind == "hover":
            return
        if self._seeks(action, target):
            refuse_seeking()
        presses = action.kind == "press" or (action.chord and action.chord.key in {" ", "Enter"})
        if presses and target.media and len(target.label) <= 40:
            self._check_speed_control(target)

    def _seeks(self, action: Action, target: Target) -> bool:
        if target.seeks or (action.onto and action.onto.seeks):
            return not (action.chord and action.chord.key in {"Tab", "Escape"})
        answering = target.area is not None or action.area is not None or target.editable
        if answering or not target.media:
            return False
        key = action.chord.key.lower() if action.chord else None
        if target.media == "page":
            return key in SEEKING_KEYS
        if action.kind == "drag" or (key is not None and key not in PLAYER_KEYS):
            return True
        label = target.label.lower()[:40] if target.role != "text" else ""
        skips = "seek" in self.vocabulary.senses(label) or STEP.search(label)
        return action.kind in {"press", "key"} and key not in {"tab", "escape"} and bool(skips)

    def _check_speed_control(self, target: Target) -> None:
        in_player = target.media == "player"
        if target.area is not None and not in_player:
            return  # "2x" may be the answer to a sum
        if found := _RATE.match(target.label.lower().strip()):
            self._check_rate(float(found[1] or found[2]))
        # A button that shows the present rate steps to the next one.
        steps = found or "speed" in self.vocabulary.senses(target.label)
        if in_player and steps and target.role not in _MENU_ROLES:
            hint = "Call hand_play, which reports the rate and leaves it alone."
            raise XuexiError("USAGE", "RATE_NOT_ALLOWED", "That could change the rate.", hint)

    def _check_rate(self, rate: float) -> None:
        if rate > self.max_rate:
            message = f"The rate may be {self.max_rate:g} at most."
            hint = "Call hand_play without a rate. Only the person can raise `rules.max_rate`."
            raise XuexiError("USAGE", "RATE_NOT_ALLOWED", message, hint)
