"""The steps among which the judgement model chooses. It can name no other."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from xuexi_browse._refs import folded, written
from xuexi_browse._snapshot import Json, Snapshot, node_text

MAX_CANDIDATES = 60
_NOT_PRESSED = frozenset({"pane", "dialog", "box", "svg", "canvas", "file"})


@frozen
class Candidate:
    text: str
    act: Mapping[str, Any]
    """The arguments of browser_act."""


def candidates(now: Snapshot, aim: str, inputs: Mapping[str, str]) -> list[Candidate]:
    """The likeliest first: those whose line shares most words with the aim."""
    wanted = _terms(" ".join([aim, *inputs, *inputs.values()]))
    scored = [
        (2 * len(wanted & _terms(each.text)) + len(wanted & _terms(line.words)), each)
        for line in now.lines
        for node in line.nodes
        for each in _for_node(node, inputs)
    ]
    ranked = [each for _, each in sorted(scored, key=lambda pair: -pair[0])]
    return [*ranked[: MAX_CANDIDATES - 1], Candidate("scroll down", {"action": "scroll"})]


def _terms(text: str) -> set[str]:
    """Words, and single characters of the scripts that put no spaces between words."""
    return set(re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]{2,}", folded(text)))


def _for_node(node: Json, inputs: Mapping[str, str]) -> Iterator[Candidate]:
    def step(action: str, how: str = "", **rest: str) -> Candidate:
        brief = node_text({key: value for key, value in node.items() if key != "options"})
        act = {"action": action, "ref": written(node["i"]), **rest}
        return Candidate(f"{action} {brief} {how}".strip(), act)

    notes = set(node["notes"])
    if notes & {"disabled", "secret"} or node["role"] in _NOT_PRESSED:
        return
    if "options" in node:
        others = (option for option in node["options"] if option and option != node["value"])
        yield from (step("select", f'option "{option}"', text=option) for option in others)
    elif "value" in node and "readonly" not in notes:
        for name, value in inputs.items():
            if value != node["value"]:
                yield step("fill", f"with the input {name}", text=value)
        if node["value"] and "multiline" not in notes:
            yield step("press", "Enter", text="Enter")
    else:
        yield step("click")
