"""Text with TeX in it, as pieces that a page can show without parsing any markup."""

from __future__ import annotations

import html
import re
from typing import Any
from xml.etree.ElementTree import Element

Piece = str | dict[str, Any]
"""A text, or a MathML element as ``{tag, attributes, children}``."""

# As in Pandoc, `$` opens before a non-space and closes after one and before no digit: not prices.
_FORMULA = re.compile(
    r"\$\$(?P<block>[^$]{1,2000})\$\$"
    r"|\\\[(?P<display>(?:(?!\\\[).){1,2000}?)\\\]"
    r"|\\\((?P<inline>(?:(?!\\\().){1,2000}?)\\\)"
    r"|(?<![\\$])\$(?P<short>(?!\s)[^$\n]{1,2000}(?<![\s\\]))\$(?!\d)",
    re.DOTALL,
)
_TAG = re.compile(
    r"math|m(?:[ions]|text|space|row|frac|sqrt|root|style|padded|phantom|enclose"
    r"|sub|sup|subsup|under|over|underover|table|tr|td)"
)
_ATTRIBUTE = re.compile(
    r"display|displaystyle|scriptlevel|mathvariant|stretchy|fence|form|accent|accentunder|largeop"
    r"|movablelimits|linethickness|columnalign|notation|[lr]space|m(?:in|ax)size|width"
)


def pieces(text: str) -> list[Piece]:
    """Split ``text`` into plain runs and formulas. TeX that cannot be read stays as written."""
    found: list[Piece] = []
    end = 0
    for match in _FORMULA.finditer(text):
        found += [text[end : match.start()], _formula(match)]
        end = match.end()
    return [piece for piece in [*found, text[end:]] if piece]


def _formula(match: re.Match[str]) -> Piece:
    from latex2mathml.converter import convert_to_element

    display = "block" if match.lastgroup in ("block", "display") else "inline"
    try:
        return _tree(convert_to_element(match[match.lastgroup or 0], display=display))
    except Exception:  # the library has a dozen exception types and no common base
        return match[0]


def _tree(element: Element) -> Piece:
    """Only presentation is kept: TeX can also ask for links and styles."""
    text = [html.unescape(element.text)] if element.text else []
    return {
        "tag": element.tag if _TAG.fullmatch(element.tag) else "mrow",
        "attributes": {k: v for k, v in element.attrib.items() if _ATTRIBUTE.fullmatch(k)},
        "children": [*text, *map(_tree, element)],
    }
