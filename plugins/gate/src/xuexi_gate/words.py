"""Telling what a control does from what it says, in several languages."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.resources import files

from attrs import asdict, frozen
from xuexi_hookspecs.tools import arg

_UNSPACED = re.compile("[\u3000-\u9fff\uac00-\ud7af]")
_LETTER = r"[a-z\u00c0-\u052f]"
_Phrases = tuple[str, ...]


@frozen
class Words:
    """Phrases to add to the built-in ones."""

    hand_in: _Phrases = arg("A control that hands in, wherever it is", ())
    hand_in_all: _Phrases = arg("A control that hands in a whole attempt", ())
    finish: _Phrases = arg("A control that ends an attempt, if there is one", ())
    progress: _Phrases = arg("A control that marks a lesson as done", ())
    check: _Phrases = arg("A control that sends the questions beside it", ())
    onward: _Phrases = arg("A control that saves or turns the page, and hands nothing in", ())
    confirm: _Phrases = arg("Yes, in a confirmation", ())
    dismiss: _Phrases = arg("No, in a confirmation", ())
    harmless: _Phrases = arg("A control that sends no answer", ())
    reveal: _Phrases = arg("A control that shows the right answer", ())
    start: _Phrases = arg("A control that starts an attempt", ())
    begin: _Phrases = arg("Likewise, but only on a page that says `limited`", ())
    limited: _Phrases = arg("Text that shows an attempt to be timed or counted", ())
    optional: _Phrases = arg("Part of the label of a question that may stay blank", ())
    remarks: _Phrases = arg("The whole label of a box that may stay blank", ())
    post: _Phrases = arg("A control that posts to a discussion", ())
    discussion: _Phrases = arg("The label, title or address of a discussion", ())
    about_answers: _Phrases = arg("Text that ties a popup to the answers", ())
    notice: _Phrases = arg(
        "Text that shows a popup to be a site's notice, whatever else it says", ()
    )
    aside: _Phrases = arg("Likewise, unless the popup also speaks of the answers", ())
    unanswered: _Phrases = arg("A summary page's mark for a blank question", ())
    skipped: _Phrases = arg("Likewise, but only beside a question's number or a count", ())
    graded: _Phrases = arg("A mark on a question that has been graded", ())
    scored: _Phrases = arg("Text that gives an attempt's result", ())
    seek: _Phrases = arg("A player's control that moves the position", ())
    speed: _Phrases = arg("A player's control that changes the rate", ())
    neutral: _Phrases = arg("Phrases that hold one of the above and mean nothing", ())


class Vocabulary:
    def __init__(self, added: Words) -> None:
        self._added = added

    def senses(self, text: str) -> frozenset[str]:
        """The names of the lists that have a phrase in ``text``."""
        return frozenset().union(
            *map(self._senses.__getitem__, self._pattern.findall(_plain(text)))
        )

    def knows(self, text: str) -> bool:
        """Whether ``text`` as a whole is one of the phrases."""
        return _plain(text) in self._senses

    @cached_property
    def _senses(self) -> dict[str, set[str]]:
        """A phrase may be in several lists. A preset's lists override the built-in ones."""
        built_in = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))
        return _by_phrase(built_in) | _by_phrase(asdict(self._added))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Longest first. Where words are spaced, only whole ones match."""
        phrases = sorted(self._senses, key=len, reverse=True)
        spaced = "|".join(re.escape(each) for each in phrases if not _UNSPACED.search(each))
        unspaced = "|".join(re.escape(each) for each in phrases if _UNSPACED.search(each))
        return re.compile(rf"(?:{unspaced})|(?<!{_LETTER})(?:{spaced})(?!{_LETTER})")


def _by_phrase(lists: Mapping[str, Sequence[str]]) -> dict[str, set[str]]:
    senses = defaultdict[str, set[str]](set)
    for sense, phrases in lists.items():
        for phrase in filter(str.strip, phrases):
            senses[_plain(phrase)].add(sense)
    return dict(senses)


def _plain(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    # Chinese buttons are often spaced out, as in "提 交".
    return re.sub(r"(?<=[\u3000-\u9fff]) (?=[\u3000-\u9fff])| (?=\.\.\.)", "", spaced)
