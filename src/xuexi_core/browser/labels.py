"""Matching what the model asked for to the options that a page really has."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted

_LETTERED = re.compile(r"[(\[]?([a-z])(?:[)\].、:]\s*|\s+|$)(.*)", re.DOTALL)
_MOST_LISTED = 300


def fold(text: str) -> str:
    """Text without differences of case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def match_options(i: int, wanted: Sequence[str], options: Sequence[str]) -> tuple[str, ...]:
    """The options meant, each given by its label, its text or its letter, in the page's order."""
    exact = set(options)
    found = {each if each in exact else _match(i, each, options) for each in wanted}
    return tuple(option for option in options if option in found)


def _match(i: int, wanted: str, options: Sequence[str]) -> str:
    text = fold(wanted)
    folded = [fold(option) for option in options]
    split = [_LETTERED.fullmatch(each) for each in folded]
    letters = [each[1] if each else "" for each in split]
    lettered = len(options) > 1 and all(letters) and len(set(letters)) == len(letters)
    bodies = [each[2] for each in split if each] if lettered else folded
    if not lettered:
        letters = [chr(ord("a") + n) for n in range(len(options))]
    own = _LETTERED.fullmatch(text)
    tests: list[Callable[[int], bool]] = [
        lambda n: folded[n] == text,
        lambda n: lettered and bool(own and not own[2] and own[1] == letters[n]),
        lambda n: bodies[n] == text,
        lambda n: bodies[n].replace(" ", "") == text.replace(" ", ""),
        lambda n: bodies[n] == f"[picture: {text}]",
        lambda n: bool(own and own[1] == letters[n] and own[2] in {"", bodies[n]}),
    ]
    # Among options that are themselves letters, a letter cannot stand for a place.
    ambiguous = not lettered and any(len(body) == 1 and body.isalpha() for body in bodies)
    for test in tests[: -1 if ambiguous else None]:
        found = [option for n, option in enumerate(options) if test(n)]
        if len(found) == 1:
            return found[0]
        if found:
            break
    listing = untrusted("\n".join(options[:_MOST_LISTED]))
    message = f'No one option of {i} is "{wanted}". Its options are:\n{listing}'
    hint = "Choose by one of these labels."
    raise XuexiError("USAGE", "OUT_OF_RANGE", message, hint, i=i, options=list(options))
