"""Key names, as models write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError

MAX_KEYS = 200

_NAMES = [
    *("Enter", "Tab", "Escape", "Backspace", "Delete", "Insert", "Home", "End"),
    *("PageUp", "PageDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"),
    *(f"F{n}" for n in range(1, 13)),
]
_KEYS = {name.lower(): name for name in _NAMES} | {
    **{name[5:].lower(): name for name in _NAMES if name.startswith("Arrow")},
    "space": " ",
    "esc": "Escape",
    "return": "Enter",
    "del": "Delete",
    "plus": "+",
}
_MODIFIERS: dict[str, Any] = {
    "control": "Control",
    "ctrl": "Control",
    "shift": "Shift",
    "alt": "Alt",
    "option": "Alt",
    "meta": "Meta",
    "cmd": "Meta",
    "command": "Meta",
}


def parse_keys(keys: str | Sequence[str]) -> list[Chord]:
    """``"Control+a Enter"``, or a list of such texts."""
    texts = [keys] if isinstance(keys, str) else keys
    words = [word for text in texts for word in (text.split() or [text])]
    if len(words) > MAX_KEYS:
        message = f"At most {MAX_KEYS} keys can be pressed in one call."
        raise XuexiError("ARG", "BAD_KEY", message, "Write text with hand_write.")
    return [_chord(word) for word in words]


def _chord(word: str) -> Chord:
    *held, name = re.split(r"\+(?=.)", word)
    key = name if len(name) == 1 and name.isprintable() else _KEYS.get(name.lower())
    if key is None or any(each.lower() not in _MODIFIERS for each in held):
        hint = f"Keys are one character, Space or {', '.join(_NAMES[:14])}; text needs hand_write."
        raise XuexiError("ARG", "BAD_KEY", "That is not a key's name.", hint)
    modifiers = frozenset(_MODIFIERS[each.lower()] for each in held)
    return Chord(key.lower() if len(key) == 1 and modifiers - {"Shift"} else key, modifiers)
