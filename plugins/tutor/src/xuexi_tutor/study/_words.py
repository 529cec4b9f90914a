"""What a control's label says that it does."""

from __future__ import annotations

import re
import tomllib
from functools import cached_property
from pathlib import Path

from xuexi_tutor._files.document import folded
from xuexi_tutor.study import Settings

_LETTER = r"[a-z\u00c0-\u052f]"
_BETWEEN_HAN = re.compile(r"(?<=[\u3000-\u9fff]) (?=[\u3000-\u9fff])")
_LETTERED = re.compile(r"\(?[a-h](?:[.)、].*)?")


class Words:
    def __init__(self, added: Settings) -> None:
        self._added = added

    def is_theirs(self, text: str) -> bool:
        words = _squeezed(text[:1000])
        for phrase in self._lists["neutral"]:
            words = words.replace(phrase, " ")
        return bool(self._theirs.search(words))

    def dismisses(self, label: str) -> bool:
        return _squeezed(label) in map(_squeezed, [*self._lists["dismiss"], *self._added.dismiss])

    def is_option(self, label: str) -> bool:
        """Whether it reads like "B. Rain" or "True"."""
        words = _squeezed(label)
        return words in self._lists["verdicts"] or bool(_LETTERED.fullmatch(words))

    @cached_property
    def _lists(self) -> dict[str, list[str]]:
        return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))

    @cached_property
    def _theirs(self) -> re.Pattern[str]:
        phrases = filter(None, map(_squeezed, [*self._lists["theirs"], *self._added.theirs]))
        return re.compile("|".join(map(_bounded, phrases)))


def _squeezed(text: str) -> str:
    return _BETWEEN_HAN.sub("", folded(text))


def _bounded(phrase: str) -> str:
    escaped = re.escape(phrase)
    return rf"(?<!{_LETTER}){escaped}(?!{_LETTER})" if re.match(_LETTER, phrase) else escaped
