"""Editing TOML, leaving the rest of its text alone."""

from typing import Any

import tomlkit
from tomlkit.items import Comment, InlineTable, Table


def loads(text: str) -> dict[str, Any]:
    """The settings in the text."""
    return tomlkit.parse(text).unwrap()


def assign(text: str, path: list[str], value: Any) -> str:
    """Set a key, making the tables that lead to it."""
    document = tomlkit.parse(text)
    parent = _parent(document, path)
    parent[path[-1]] = _inline(value) if isinstance(parent, InlineTable) else value
    return document.as_string()


def delete(text: str, path: list[str]) -> str:
    """Take out a key that exists."""
    document = tomlkit.parse(text)
    parent = _parent(document, path)
    comments = _comment_lines(parent[path[-1]])
    del parent[path[-1]]
    shorter = document.as_string()
    # tomlkit counts a comment above the next table as part of this one, so put comments back.
    same = next((at for at, char in enumerate(shorter) if not text.startswith(char, at)), None)
    cut = shorter.rfind("\n", 0, same) + 1
    return shorter[:cut] + "".join(comments) + shorter[cut:]


def _comment_lines(item: object) -> list[str]:
    if not isinstance(item, Table):
        return []
    return [
        line
        for _, child in item.value.body
        for line in ([child.as_string()] if isinstance(child, Comment) else _comment_lines(child))
    ]


def _parent(document: tomlkit.TOMLDocument, path: list[str]) -> Any:
    parent: Any = document
    for key in path[:-1]:
        if key not in parent:
            parent[key] = tomlkit.table(is_super_table=True)
        parent = parent[key]
    return parent


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(item) for key, item in value.items()})
    return table
