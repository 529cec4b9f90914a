"""Key presses as the protocol wants them, on a US keyboard."""

from __future__ import annotations

import sys

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Chord

from xuexi_cdp.session import Json

_MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
_NAMED = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Shift": 16,
    "Control": 17,
    "Alt": 18,
    "Pause": 19,
    "CapsLock": 20,
    "Escape": 27,
    "PageUp": 33,
    "PageDown": 34,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
    "Insert": 45,
    "Delete": 46,
    "Meta": 91,
    "ContextMenu": 93,
    **{f"F{n}": 111 + n for n in range(1, 13)},
}
_PRINTED = {
    character: (code, number)
    for characters, code, number in (
        *((chr(n) + chr(n).lower(), f"Key{chr(n)}", n) for n in range(65, 91)),
        *((f"{n}{shifted}", f"Digit{n}", 48 + n) for n, shifted in enumerate(")!@#$%^&*(")),
        (" ", "Space", 32),
        (";:", "Semicolon", 186),
        ("=+", "Equal", 187),
        (",<", "Comma", 188),
        ("-_", "Minus", 189),
        (".>", "Period", 190),
        ("/?", "Slash", 191),
        ("`~", "Backquote", 192),
        ("[{", "BracketLeft", 219),
        ("\\|", "Backslash", 220),
        ("]}", "BracketRight", 221),
        ("'\"", "Quote", 222),
    )
    for character in characters
}


def key_events(chord: Chord, platform: str = sys.platform) -> list[Json]:
    """Press the modifiers, press and release the key, and release the modifiers."""
    selects_all = chord.key == "a" and chord.modifiers in ({"Control"}, {"Meta"})
    names: list[str] = sorted(chord.modifiers)
    if selects_all:  # Editors that handle it themselves look for the platform's own modifier.
        names = ["Meta" if platform == "darwin" else "Control"]
    downs, ups, held = [], [], 0
    for name in names:
        ups.append({"type": "keyUp", **_identity(name), "modifiers": held})
        held |= _MODIFIERS[name]
        downs.append({"type": "rawKeyDown", **_identity(name), "modifiers": held})
    key = {**_identity(chord.key), "modifiers": held}
    text = "" if held & ~_MODIFIERS["Shift"] else _text(chord.key)
    down = {"type": "keyDown" if text else "rawKeyDown", **key, "text": text}
    if selects_all:
        down["commands"] = ["selectAll"]
    return [*downs, down, {"type": "keyUp", **key}, *reversed(ups)]


def _text(key: str) -> str:
    return "\r" if key == "Enter" else "" if key in _NAMED else key


def _identity(key: str) -> Json:
    if key in _NAMED:
        code, number = f"{key}Left" if key in _MODIFIERS else key, _NAMED[key]
    elif len(key) == 1 and key.isprintable():
        code, number = _PRINTED.get(key, ("", 0))
    else:
        raise faults.bad_key(key, list(_NAMED))
    return {"key": key, "code": code, "windowsVirtualKeyCode": number}
