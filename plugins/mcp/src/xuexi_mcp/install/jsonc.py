"""Editing JSON that may have comments and trailing commas, leaving the rest of its text alone."""

import json
import re
from typing import Any, NamedTuple

_STRING = r'("(?:[^"\\]++|\\.?)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\r\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*+[]}])", re.DOTALL)
_TOKEN = re.compile(r"[^\s,:]")


class _Member(NamedTuple):
    start: int
    value: int
    end: int


class _Object(NamedTuple):
    members: dict[str, _Member]
    last: _Member | None
    close: int


def loads(text: str) -> dict[str, Any]:
    """The settings in the text; none if it is blank."""
    plain = _blank(_TRAILING_COMMA, _blank(_COMMENT, text))
    settings = json.loads(plain) if plain.strip() else {}
    if not isinstance(settings, dict):
        raise ValueError("it should hold one JSON object")
    return settings


def assign(text: str, path: list[str], value: Any) -> str:
    """Set a member, making the objects that lead to it."""
    if not _blank(_COMMENT, text).strip():
        text = f"{text.rstrip()}\n{{}}\n".lstrip()
    parent, depth = _descend(text, path)
    key = path[depth]
    for name in reversed(path[depth + 1 :]):
        value = {name: value}
    unit = match[1] if (match := re.search(r'^([ \t]+)"', text, re.MULTILINE)) else "  "
    indent = unit * (depth + 1)
    written = json.dumps(value, indent=unit, ensure_ascii=False).replace("\n", "\n" + indent)
    if member := parent.members.get(key):
        return text[: member.value] + written + text[member.end :]
    return _append(text, parent, f"\n{indent}{json.dumps(key)}: {written}", unit * depth)


def delete(text: str, path: list[str]) -> str:
    """Take out a member that exists, and one comma with it."""
    parent, _ = _descend(text, path)
    member = parent.members[path[-1]]
    bare = _blank(_COMMENT, text)
    lead = text[: member.start].rstrip()
    if bare[member.end :].lstrip().startswith(","):
        comma = bare.index(",", member.end)
        return _join(lead, text[member.end : comma] + text[comma + 1 :])
    if (before := bare[: member.start].rstrip()).endswith(","):
        lead = lead[: len(before) - 1] + lead[len(before) :]
    return _join(lead, text[member.end :])


def _join(head: str, tail: str) -> str:
    """Keep a line comment at the end of ``head`` from swallowing the start of ``tail``."""
    ends_in_comment = not _blank(_COMMENT, head + "x").endswith("x")
    return head + ("\n" if ends_in_comment and not tail.startswith(("\r", "\n")) else "") + tail


def _append(text: str, parent: _Object, member: str, closing_indent: str) -> str:
    head = text[: parent.close].rstrip()
    tail = text[len(head) :]
    if "\n" not in text[len(head) : parent.close]:
        tail = f"\n{closing_indent}{text[parent.close :]}"
    if parent.last and "," in _blank(_COMMENT, text[parent.last.end : parent.close]):
        member += ","
    elif parent.last:
        head = f"{head[: parent.last.end]},{head[parent.last.end :]}"
    return head + member + tail


def _descend(text: str, path: list[str]) -> tuple[_Object, int]:
    """The deepest object on the way to the path's last key, and how deep it is."""
    plain = _blank(_TRAILING_COMMA, _blank(_COMMENT, text))
    parent, depth = _object_at(plain, plain.index("{")), 0
    while depth < len(path) - 1 and (member := parent.members.get(path[depth])):
        parent, depth = _object_at(plain, member.value), depth + 1
    return parent, depth


def _object_at(plain: str, start: int) -> _Object:
    decode = json.JSONDecoder().raw_decode
    members, last = {}, None
    position = _next_token(plain, start + 1)
    while plain[position] != "}":
        key, key_end = decode(plain, position)
        value = _next_token(plain, key_end)
        members[key] = last = _Member(position, value, decode(plain, value)[1])
        position = _next_token(plain, last.end)
    return _Object(members, last, position)


def _next_token(plain: str, position: int) -> int:
    return next(_TOKEN.finditer(plain, position)).start()


def _blank(pattern: re.Pattern[str], text: str) -> str:
    """Spaces in place of what the pattern finds outside strings, so that positions still hold."""
    return pattern.sub(lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]), text)
