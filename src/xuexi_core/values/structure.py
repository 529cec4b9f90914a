"""From JSON or YAML to declared types, by cattrs, with mistakes that name their key."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseValidationError, ClassValidationError, Converter, IterableValidationError
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn, override
from xuexi_hookspecs.errors import XuexiError

from xuexi_core.values.fields import Field, fields_of, is_literal, is_mapping, is_sequence, is_union
from xuexi_core.values.mistakes import MistakeError, wrong_type
from xuexi_core.values.scalars import READERS
from xuexi_core.wording import suggest

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

MAX_ITEMS = 10_000


def structure(value: Any, kind: type[T], *, kindly: bool) -> T:
    """``value`` as a ``kind``, or a :class:`MistakeError`.

    ``kindly`` also takes what models send where it has one meaning: ``"3"`` for 3, a number for a
    text, one item for a list of them, and JSON that was encoded twice.
    """
    try:
        return _converter(kindly).structure(value, kind)
    except BaseValidationError as group:
        raise _first_mistake(group) from None


def structure_argument(value: Any, kind: type[T], where: str) -> T:
    """As :func:`structure`, for a caller's JSON: a mistake is an ``ARG`` error."""
    try:
        return structure(value, kind, kindly=True)
    except MistakeError as mistake:
        hint = mistake.hint or "Correct it and try again."
        raise XuexiError("ARG", mistake.code, mistake.told(where), hint) from None


@cache
def _converter(kindly: bool) -> Converter:
    converter = Converter()
    factories: list[tuple[Any, Callable[[Any, bool], Hook]]] = [
        (attrs.has, _record_hook),
        (is_sequence, _sequence_hook),
        (is_mapping, _mapping_hook),
        (is_union, _union_hook),
        (is_literal, _literal_hook),
    ]
    for applies, factory in factories:
        converter.register_structure_hook_factory(applies, _bound(factory, kindly))
    for kind, read in READERS.items():
        converter.register_structure_hook(kind, partial(_scalar, read, kindly))
    return converter


def _bound(factory: Callable[[Any, bool], Hook], kindly: bool) -> Callable[[Any], Hook]:
    return lambda kind: factory(kind, kindly)


def _scalar(read: Callable[[Any, bool], Any], kindly: bool, value: Any, _: Any) -> Any:
    return read(value, kindly)


def _record_hook(cls: type, kindly: bool) -> Hook:
    fields = fields_of(cls)
    overrides: dict[str, Any] = {
        field.attribute: override(rename=key, struct_hook=partial(_field, field, kindly))
        for key, field in fields.items()
    }
    build: Hook = make_dict_structure_fn(cls, _converter(kindly), **overrides)

    def hook(value: Any, _: Any) -> Any:
        given = {}
        for key, item in _object(value, kindly).items():
            if key not in fields:
                hint = suggest(str(key), fields) if fields else "It takes no keys."
                raise MistakeError("UNKNOWN_KEY", "is not a known key.", hint, (str(key),))
            if item is not None or _takes_none(fields[key], kindly):
                given[key] = item
        for key, field in fields.items():
            if field.required and key not in given:
                hint = f"Add it: {field.about.rstrip('.')}." if field.about else ""
                raise MistakeError("MISSING_KEY", "is missing.", hint, (key,))
        return build(given, cls)

    return hook


def _takes_none(field: Field, kindly: bool) -> bool:
    """Whether null is a value of this field. Elsewhere it stands for leaving the key out."""
    return NoneType in get_args(field.kind) and (field.required or not kindly)


def _field(field: Field, kindly: bool, value: Any, _: Any) -> Any:
    if isinstance(value, list) and field.high is not None and len(value) > field.high:
        _check_bounds(field, value)  # before its items are paid for
    result = _converter(kindly).structure(value, field.kind)
    _check_bounds(field, result)
    return result


def _check_bounds(field: Field, value: Any) -> None:
    if isinstance(value, int | float):
        size, phrase = value, "must be {} {:g}, not {:g}."
    elif isinstance(value, str | list | tuple | dict):
        unit = "character" if isinstance(value, str) else "item"
        size, phrase = len(value), f"must have {{}} {{:g}} {unit}(s), not {{:d}}."
    else:
        return
    if field.low is not None and size < field.low:
        raise MistakeError("OUT_OF_RANGE", phrase.format("at least", field.low, size))
    if field.high is not None and size > field.high:
        raise MistakeError("OUT_OF_RANGE", phrase.format("at most", field.high, size))


def _sequence_hook(kind: Any, kindly: bool) -> Hook:
    item = next(iter(get_args(kind)), Any)
    list_kind = list[item]  # type: ignore[valid-type]
    build = list_structure_factory(list_kind, _converter(kindly))
    finish = list if (get_origin(kind) or kind) is list else tuple

    def hook(value: Any, _: Any) -> Any:
        if kindly and item is not str:
            value = _decoded(value)
        if kindly and value is not None and not isinstance(value, list | tuple):
            value = [value]
        if not isinstance(value, list | tuple):
            raise wrong_type("a list", value, "Write it as [a, b].")
        if len(value) > MAX_ITEMS:
            raise MistakeError("OUT_OF_RANGE", f"must have at most {MAX_ITEMS} items.")
        return finish(build(value, list_kind))

    return hook


def _mapping_hook(kind: Any, kindly: bool) -> Hook:
    key_kind, item_kind = get_args(kind) or (Any, Any)

    def hook(value: Any, _: Any) -> Any:
        result = {}
        for key, item in _object(value, kindly).items():
            try:
                name = structure(key, key_kind, kindly=kindly)
                result[name] = structure(item, item_kind, kindly=kindly)
            except MistakeError as mistake:
                raise mistake.under(str(key)) from None
        return result

    return hook


def _union_hook(kind: Any, kindly: bool) -> Hook:
    members = [member for member in get_args(kind) if member is not NoneType]

    def hook(value: Any, _: Any) -> Any:
        if value is None and NoneType in get_args(kind):
            return None
        if kindly and len(members) > 1:  # an exact fit wins over a kind reading
            with suppress(MistakeError):
                return structure(value, kind, kindly=False)
        mistakes = []
        for member in members:
            try:
                return structure(value, member, kindly=kindly)
            except MistakeError as mistake:
                mistakes.append(mistake)
        raise max(mistakes, key=lambda mistake: len(mistake.path))

    return hook


def _literal_hook(kind: Any, kindly: bool) -> Hook:
    choices = get_args(kind)

    def hook(value: Any, _: Any) -> Any:
        for choice in choices:
            exact = type(value) is type(choice) and value == choice
            if exact or (kindly and isinstance(value, str | int) and str(value) == str(choice)):
                return choice
        raise wrong_type(f"one of {', '.join(map(str, choices))}", value)

    return hook


def _object(value: Any, kindly: bool) -> Mapping[Any, Any]:
    found = _decoded(value) if kindly else value
    if not isinstance(found, Mapping):
        raise wrong_type("an object of keys and values", value)
    return found


def _decoded(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _first_mistake(error: BaseException) -> Exception:
    """The first leaf of cattrs' tree of errors, with the path that leads to it."""
    step: tuple[str | int, ...] = ()
    if isinstance(error, ClassValidationError):
        keys = {field.attribute: key for key, field in fields_of(error.cl).items()}
        step = tuple(keys[note.name] for _, note in error.group_exceptions()[0][:1])
    elif isinstance(error, IterableValidationError):
        step = tuple(note.index for _, note in error.group_exceptions()[0][:1])
    elif isinstance(error, MistakeError | XuexiError):
        return error
    else:  # a rule of the class's own, in __attrs_post_init__
        return MistakeError("BAD_VALUE", f"is not valid: {str(error).rstrip('.')}.")
    found = _first_mistake(error.exceptions[0])
    return found.under(*step) if isinstance(found, MistakeError) else found
