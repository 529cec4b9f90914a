"""Keeping out of the journal whatever may be a password.

Nothing says what a refused text was meant for, and any plugin's tool may type. So a failed call
loses every text that is not known to be harmless, as does a call that reached a secret field.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from xuexi_hookspecs.page import Action
from xuexi_hookspecs.tools import Call

WITHHELD = "(withheld)"
HARMLESS_KEYS = frozenset({"i", "submit", "choose", "action", "tag", "px", "times", "index"})
OFFERED_TEXTS = "inputs"
"""The argument for texts that a tool may type. Its own calls record those that it did type."""
TOOLS_THAT_NEVER_TYPE = frozenset({"hand_click", "hand_play", "hand_read", "hand_submit"})


def reaches_secret(action: Action) -> bool:
    return any(thing is not None and thing.secret for thing in (action.target, action.area))


def may_type(call: Call) -> bool:
    return not (call.tool.read_only or call.tool.name in TOOLS_THAT_NEVER_TYPE)


def withhold(value: Any, withheld: list[str], key: str = "") -> Any:
    """A copy without texts or numbers that could have been typed; those go to ``withheld``."""
    if isinstance(value, Mapping):
        return {name: withhold(member, withheld, name) for name, member in value.items()}
    if isinstance(value, list | tuple):
        return [withhold(member, withheld, key) for member in value]
    if key in HARMLESS_KEYS or value is None or isinstance(value, bool):
        return value
    withheld.append(str(value))
    return WITHHELD


def without(message: str, withheld: list[str]) -> str:
    """An error's message, unless it quotes a withheld text, even escaped or cut short."""
    beginnings = (form[:8] for text in withheld for form in (text, ascii(text)[1:-1]) if text)
    return WITHHELD if any(beginning in message for beginning in beginnings) else message
