"""What a class declared with ``arg`` says about its fields."""

from __future__ import annotations

from collections import abc
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, NamedTuple, Union, get_origin, get_type_hints

import attrs


class Field(NamedTuple):
    attribute: str
    key: str
    kind: Any
    default: Any
    about: str
    low: float | None
    high: float | None

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING


def fields_of(cls: type) -> dict[str, Field]:
    """The fields of an attrs class, by their keys in JSON."""
    return _read_fields(cls)


@cache
def _read_fields(cls: type) -> dict[str, Field]:
    kinds = get_type_hints(cls)
    found = {}
    for field in attrs.fields(cls):
        if field.init:
            get = field.metadata.get
            key = get("name") or field.name
            kind = kinds.get(field.name, Any)
            about = get("about", "")
            found[key] = Field(field.name, key, kind, field.default, about, get("low"), get("high"))
    return found


def is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def is_literal(kind: Any) -> bool:
    return get_origin(kind) is Literal


def is_sequence(kind: Any) -> bool:
    return (get_origin(kind) or kind) in (list, tuple, abc.Sequence)


def is_mapping(kind: Any) -> bool:
    return (get_origin(kind) or kind) in (dict, abc.Mapping)


def as_json(value: Any) -> Any:
    """Arguments or settings as the JSON that would give them. Fields that are None are left out."""
    if attrs.has(type(value)):
        pairs = ((key, getattr(value, f.attribute)) for key, f in fields_of(type(value)).items())
        return {key: as_json(item) for key, item in pairs if item is not None}
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return str(value) if isinstance(value, Path) else value
