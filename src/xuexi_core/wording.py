"""Phrases that many messages share, and text made safe for a terminal."""

from __future__ import annotations

from collections.abc import Iterable

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_INERT = {code: "\ufffd" for code in _CONTROLS if chr(code) not in "\n\t"}


def inert(text: str) -> str:
    """``text`` without the characters that move a terminal's cursor or reorder what it shows."""
    return text.replace("\r\n", "\n").translate(_INERT)


def shorten(text: str, limit: int = 80) -> str:
    """``text``, cut to ``limit`` characters."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that ``name`` is most likely a slip for."""
    from difflib import get_close_matches

    name, names = name[:80].lower(), list(known)
    swapped = [other for other in names if sorted(other) == sorted(name)]
    return next(iter(swapped or get_close_matches(name, names, 1, cutoff)), None)


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or else all of them."""
    names = list(known)
    if match := nearest(name, names):
        return f'Did you mean "{match}"?'
    return f"Choose from: {', '.join(names)}." if names else "There are none to choose from."


def describe(error: BaseException) -> str:
    """An unexpected exception as one short sentence."""
    return shorten(f"{type(error).__name__}: {error}".rstrip(": ."), 500) + "."
