"""How much work a text stands for. A heuristic: it parses no programming language."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from attrs import frozen
from xuexi_hookspecs.models import Message

_BRANCH = re.compile(
    r"\b(?:if|elif|else|unless|while|switch|case|catch|except)\b|\bfor(?: ?\(| \w{1,40} in\b)"
    r"|&&|\|\||如果|否则|除非|循环"
)
_BRACKET = re.compile(r"[][(){}]")
_DEEPEST = 12


@frozen
class Effort:
    lines: int = 0
    characters: int = 0
    branches: int = 0
    nesting: int = 0

    @classmethod
    def of(cls, text: str) -> Effort:
        lines = [line.expandtabs(4) for line in text.splitlines() if line.strip()]
        indent = max(((len(line) - len(line.lstrip())) // 4 for line in lines), default=0)
        nesting = min(max(indent, _bracket_depth(text)), _DEEPEST)
        return cls(len(lines), len(text), len(_BRANCH.findall(text)), nesting)

    def __add__(self, other: Effort) -> Effort:
        return Effort(
            self.lines + other.lines,
            self.characters + other.characters,
            self.branches + other.branches,
            max(self.nesting, other.nesting),
        )

    @property
    def size(self) -> float:
        return max(self.lines, self.characters / 120)

    @property
    def complexity(self) -> float:
        return 6 * math.log2(self.size + 1) + 2.2 * self.branches + 4 * self.nesting

    @property
    def difficulty(self) -> float:
        """From 0 towards 1."""
        return 1 - math.exp(-self.complexity / 145)

    @property
    def cost(self) -> float:
        """The credit that it takes to release this much."""
        return self.size + 6 * self.complexity


def written(output: Message) -> str:
    """A turn's text and calls. Code inside an argument gets its lines back."""
    calls = (f"{call.name} {_arguments(call.arguments)}" for call in output.calls)
    return "\n".join([output.text, *calls])


def _arguments(text: str) -> str:
    try:
        return " ".join(_leaves(json.loads(text)))
    except (ValueError, RecursionError):
        return text


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield str(value)


def _bracket_depth(text: str) -> int:
    depth = deepest = 0
    for bracket in _BRACKET.findall(text):
        depth = depth + 1 if bracket in "([{" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest
