"""A question's template, and drawing a question from it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from random import Random
from typing import Any

import jinja2
from attrs import frozen
from jinja2.sandbox import SandboxedEnvironment
from xuexi_hookspecs.tools import arg

from xuexi_challenge._settings import LANGUAGES, Language

DRAWS = 100


@frozen
class Wording:
    ask: str = arg("The question", "")
    right: str = arg("The right option", "")
    wrong: tuple[str, ...] = arg("The wrong options", (), high=7)
    why: str = arg("The explanation", "")


@frozen
class Template(Wording):
    """Its own wording serves wherever ``en`` or ``zh`` gives none."""

    id: str = arg("A name for it", "")
    level: float = arg("Its difficulty, from 0 to 1", 0.5, low=0, high=1)
    let: dict[str, str] | None = arg("Parameters, each an expression in the earlier ones", None)
    source: str = arg("Where to read more", "")
    en: Wording | None = arg("The wording in English", None)
    zh: Wording | None = arg("The wording in Chinese", None)

    def __attrs_post_init__(self) -> None:
        wordings = [self.wording(language) for language in LANGUAGES]
        if not all(words.ask and words.right and words.wrong for words in wordings):
            raise ValueError("it needs `ask`, `right` and `wrong`")
        if len({len(words.wrong) for words in wordings}) > 1:
            raise ValueError("it needs as many wrong options in `en` as in `zh`")

    def wording(self, language: Language) -> Wording:
        own = getattr(self, language) or self.en or self.zh or self
        return Wording(
            ask=own.ask or self.ask,
            right=own.right or self.right,
            wrong=own.wrong or self.wrong,
            why=own.why or self.why,
        )


@frozen
class Text:
    ask: str
    options: tuple[str, ...]
    why: str


@frozen
class Question:
    texts: Mapping[Language, Text]
    answer: frozenset[int]
    source: str = ""
    record: Callable[[bool], None] | None = None


def draw(template: Template, random: Random) -> Question:
    """Draw parameters until the options all differ, and shuffle those."""
    options = 1 + len(template.wording("en").wrong)
    order = random.sample(range(options), options)
    for _ in range(DRAWS):
        fill = _filler(template.let, random) if template.let else str
        texts = {lang: _text(template.wording(lang), order, fill) for lang in LANGUAGES}
        if all(len(set(text.options)) == options for text in texts.values()):
            return Question(texts, frozenset({order.index(0)}), template.source)
    raise ValueError("two of its options are the same")


def _text(words: Wording, order: list[int], fill: Callable[[str], str]) -> Text:
    options = (words.right, *words.wrong)
    return Text(fill(words.ask), tuple(fill(options[n]) for n in order), fill(words.why))


def _filler(let: Mapping[str, str], random: Random) -> Callable[[str], str]:
    """Only a parameter may be random, so that both languages show the same numbers."""
    dice = {"between": random.randint, "pick": lambda *of: random.choice(of)}
    values: dict[str, Any] = {}
    for name, expression in let.items():
        values[name] = _expression(expression)(dice | values)
    return lambda text: _compiled(text).render(values)


@cache
def _compiled(text: str) -> jinja2.Template:
    # Right after the brackets, Jinja would take a minus sign as an order to trim spaces.
    return _JINJA.from_string(text.replace("<<-", "<< -"))


def _shown(value: Any) -> Any:
    if isinstance(value, float):
        value = f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".")
    elif not isinstance(value, int | Fraction):
        return value
    return str(value).replace("-", "−")


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset({"**"})


_JINJA = _Sandbox(
    variable_start_string="<<",
    variable_end_string=">>",
    undefined=jinja2.StrictUndefined,
    finalize=_shown,
)
_JINJA.binop_table["**"] = math.pow  # which overflows, where whole numbers would grow for ever
_JINJA.globals.update(fraction=Fraction, sqrt=math.sqrt)
_expression = cache(partial(_JINJA.compile_expression, undefined_to_none=False))
