"""From the words of a command line to a tool's arguments, by the tool's schema."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NoReturn

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import ToolSchema

Schema = Mapping[str, Any]

_JSON_TYPES: dict[type, set[str]] = {
    bool: {"boolean"},
    int: {"integer", "number"},
    float: {"number"},
    list: {"array"},
    dict: {"object"},
}


def parse(tool: ToolSchema, words: Sequence[str]) -> dict[str, Any]:
    """The arguments in one JSON object, or in ``KEY=VALUE`` words. The pipeline checks them."""
    if len(words) == 1 and words[0].lstrip().startswith("{"):
        return dict(_json(tool, "The argument", words[0]))
    arguments: dict[str, Any] = {}
    for word in words:
        key, equals, text = word.partition("=")
        if not (equals and key.isidentifier()):
            _refuse(tool, f"{word[:60]!r} is not KEY=VALUE, nor is it one JSON object on its own.")
        if key in arguments:
            _refuse(tool, f"{key} is given twice.")
        arguments[key] = _value(tool, key, text)
    return arguments


def _value(tool: ToolSchema, key: str, text: str) -> Any:
    schema = tool.parameters.get("properties", {}).get(key, {"type": "string"})
    kinds = {kind for choice in _choices(schema) for kind in _kinds(choice)}
    if "string" not in kinds and text.lstrip().startswith(("[", "{")):
        return _json(tool, key, text)
    try:
        value = _loads(text.lower() if text in ("True", "False") else text)
    except ValueError:
        return text
    return value if _JSON_TYPES.get(type(value), set()) & kinds else text


def _json(tool: ToolSchema, what: str, text: str) -> Any:
    try:
        return _loads(text)
    except ValueError as error:
        _refuse(tool, f"{what} is not valid JSON: {error}. Did the shell remove its quotes?")


def _loads(text: str) -> Any:
    def no_constant(name: str) -> NoReturn:
        raise ValueError(f"{name} is not a number")

    try:
        return json.loads(text, parse_constant=no_constant)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _refuse(tool: ToolSchema, message: str) -> NoReturn:
    raise XuexiError("ARG", "BAD_VALUE", message, f"See `xuexi call {tool.name} --help`.")


def _choices(schema: Schema) -> Iterator[Schema]:
    if "anyOf" not in schema:
        yield schema
    for choice in schema.get("anyOf", ()):
        yield from _choices(choice)


def _kinds(schema: Schema) -> list[str]:
    kind = schema.get("type", "string")
    return [kind] if isinstance(kind, str) else list(kind)


def usage(tool: ToolSchema) -> str:
    """What ``xuexi call TOOL --help`` shows."""
    head = f"Usage: xuexi call {tool.name} [JSON | KEY=VALUE...] [--json]"
    lines = "\n".join(_argument_lines(tool.parameters, "  "))
    return f"{head}\n\n{tool.description}\n\nArguments:{chr(10) + lines if lines else ' none'}"


def _argument_lines(schema: Schema, indent: str) -> Iterator[str]:
    for key, field in schema.get("properties", {}).items():
        notes = ["required"] if key in schema.get("required", ()) else []
        notes += [
            f"{note} {json.dumps(field[note], ensure_ascii=False)}"
            for note in ("default", "minimum", "maximum")
            if note in field
        ]
        remark = f" ({', '.join(notes)})" if notes else ""
        yield f"{indent}{key}={_shape(field)}{remark}  {field.get('description', '')}".rstrip()
        for choice in _choices(field):
            yield from _argument_lines(choice.get("items", choice), indent + "    ")


def _shape(schema: Schema) -> str:
    if "anyOf" in schema:
        return "|".join(map(_shape, schema["anyOf"]))
    if "enum" in schema:
        return "|".join(map(str, schema["enum"]))
    if "items" in schema:
        return f"[{_shape(schema['items'])}, ...]"
    if "properties" in schema:
        return "{" + ", ".join(f'"{key}": ...' for key in schema["properties"]) + "}"
    return "|".join(_kinds(schema)).upper()
