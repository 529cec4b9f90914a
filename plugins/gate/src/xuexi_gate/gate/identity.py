"""Naming questions, answers and pages by content, so that reloads and shuffles change nothing."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from urllib.parse import parse_qsl, urlsplit

_NUMBER = re.compile(
    r"^(?:(?:question|q)\s*\d+(?:\s*(?:of|/)\s*\d+)?[.:)]?(?=\s)|第\s*\d+\s*[题題][.、:：]?"
    r"|[(（]?\d+\s*(?:[、)）．]|\.(?!\d)))\s*",
    re.IGNORECASE,
)
_ASKING = re.compile(r"[?？]|__|[(（]\s*[)）]")
_SENTENCE = re.compile(r"[.。]$|(?:\S+\s){4}\S|[\u3040-\u9fff]{8}")
_GAP = re.compile(r"[\s_＿()（）]")
_LETTER = re.compile(r"^[(（]?([A-Za-z])(?:[.、)）．:：]\s*|\s+)(.+)$")
_PAGING_KEY = re.compile(r"page|pg|p|q|question|slot|step|index|n", re.IGNORECASE)
_PAGING_PATH = re.compile(r"/(?:page|question|step|q|p)s?[/_-]?\d+(?:\.html?)?/?$", re.IGNORECASE)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


@lru_cache(maxsize=16384)
def names(kind: str, label: str, options: tuple[str, ...], figure: str | None) -> tuple[str, str]:
    """A question's name without its options, which a dropdown may not have yet, and with them."""
    # Questions that are pictures may differ in nothing but their numbers.
    unopened = digest(kind, stem(label) if figure is None else label + figure)
    return unopened, digest(unopened, sorted(cores(options).values()))


def stem(label: str) -> str:
    """A question without its number, which changes when questions are shuffled."""
    label = " ".join(label.split())
    return _NUMBER.sub("", label) or label


def asks(label: str, *, plainly: bool = False) -> bool:
    """Whether a label reads as a question, and not as the name of a setting or a list."""
    if plainly:
        return bool(_ASKING.search(label))
    return bool(_NUMBER.match(label) or _ASKING.search(label) or _SENTENCE.search(label))


def cores(options: Sequence[str]) -> dict[str, str]:
    """Each label, and that label without the letter that changes when options are shuffled."""
    plain = [" ".join(option.split()).strip("✓✔ ") or option for option in options]
    lettered = [match for option in plain if (match := _LETTER.match(option))]
    letters = [ord(match[1].lower()) - ord("a") for match in lettered]
    if letters == list(range(len(plain))) and len({match[2] for match in lettered}) == len(plain):
        plain = [match[2] for match in lettered]
    return dict(zip(options, plain, strict=True))


def choice(labels: Iterable[str], options: Sequence[str]) -> tuple[str, ...] | None:
    """Labels as the ledger keeps them, or None if one is not an option.

    A label may also be given as its letter alone, or without it.
    """
    table = cores(options)
    letters = {
        letter: core
        for label, core in table.items()
        if label != core and (match := _LETTER.match(label))
        for letter in (match[1].lower(), match[1].upper())
    }
    known = letters | {core: core for core in table.values()} | table
    found = [known.get(label, known.get(" ".join(label.split()))) for label in labels]
    return None if None in found else tuple(sorted({core for core in found if core is not None}))


def gapless(label: str, options: Sequence[str]) -> tuple[str, ...]:
    """A question without its gaps, which is what a label with a pick cut out of it comes to."""
    return _GAP.sub("", stem(label)), *sorted(cores(options).values())


def blanked(label: str, options: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """What a question would be, for each option that the page may have written into its stem."""
    text, letters = stem(label), f"[A-{chr(64 + min(len(options), 26))}]"
    for filling in (*map(re.escape, (*options, *cores(options).values())), rf"\b{letters}+\b"):
        for found in re.finditer(filling, text):
            yield gapless(text[: found.start()] + text[found.end() :], options)


def site(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def address(url: str) -> str:
    """A page's address without its anchor. A digest, since addresses may hold session tokens."""
    return digest(url.partition("#")[0], _route(url))


def place(url: str) -> str:
    """What the addresses of one attempt's pages have in common."""
    parts = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(parts.query) if not _PAGING_KEY.fullmatch(pair[0]))
    path, route = (_PAGING_PATH.sub("", text).rstrip("/") for text in (parts.path, _route(url)))
    return digest(path, query, route)


def folder(url: str) -> str:
    return digest(_PAGING_PATH.sub("/", urlsplit(url).path).rpartition("/")[0])


def _route(url: str) -> str:
    fragment = urlsplit(url).fragment
    return fragment if fragment.startswith(("/", "!")) else ""
