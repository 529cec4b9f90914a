"""JSON Schema for a tool's arguments, kept small because every turn of a model pays for it."""

from __future__ import annotations

from pathlib import Path
from types import NoneType
from typing import Any, get_args

import attrs
from xuexi_hookspecs.tools import Tool, ToolSchema

from xuexi_core.values.fields import Field, fields_of, is_literal, is_mapping, is_sequence, is_union

_TYPES = {str: "string", Path: "string", int: "integer", float: "number", bool: "boolean"}
_BOUNDS = {
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
}


def tool_schema(tool: Tool) -> ToolSchema:
    """A tool as a model sees it."""
    parameters = _schema(tool.arguments)
    return ToolSchema(
        tool.name, tool.description, parameters, tool.read_only, tool.irreversible, tool.role
    )


def _schema(kind: Any) -> dict[str, Any]:
    members = [member for member in get_args(kind) if member is not NoneType]
    if kind is Any:
        return {}
    if kind in _TYPES:
        return {"type": _TYPES[kind]}
    if is_union(kind):  # null is left out: it means the same as leaving the key out
        return _schema(members[0]) if len(members) == 1 else {"anyOf": [*map(_schema, members)]}
    if is_literal(kind):
        return {"type": _TYPES[type(members[0])], "enum": members}
    if is_sequence(kind):
        return {"type": "array", "items": _schema(members[0]) if members else {}}
    if is_mapping(kind):
        values = _schema(members[1]) if members else {}
        return {"type": "object", **({"additionalProperties": values} if values else {})}
    if attrs.has(kind):
        return _record(kind)
    raise TypeError(f"{kind!r} cannot be the type of an argument")


def _record(cls: type) -> dict[str, Any]:
    fields = fields_of(cls)
    schema = {"type": "object", "properties": {key: _property(f) for key, f in fields.items()}}
    required = [key for key, field in fields.items() if field.required]
    return {**schema, "required": required} if required else schema


def _property(field: Field) -> dict[str, Any]:
    schema = _schema(field.kind)
    if field.about:
        schema["description"] = field.about
    names = _BOUNDS.get(schema.get("type", ""), ())
    for name, bound in zip(names, (field.low, field.high), strict=False):
        if bound is not None:
            schema[name] = int(bound) if bound == int(bound) else bound
    if field.default and isinstance(field.default, str | int | float):
        schema["default"] = field.default
    return schema
