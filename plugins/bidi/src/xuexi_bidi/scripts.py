"""Running a script, and reading what it gives back."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any

from xuexi_hookspecs import faults

from xuexi_bidi.wire import Json, encodable


@cache
def source(name: str) -> str:
    """A file of ``js/``, which declares one function."""
    return (files("xuexi_bidi") / "js" / f"{name}.js").read_text(encoding="utf-8")


def local(value: str | float | Json) -> Json:
    """An argument as the protocol wants it. A dict is taken to be that already."""
    if isinstance(value, dict):
        return value
    return {"type": "string" if isinstance(value, str) else "number", "value": value}


def remote(reply: Json) -> Json:
    """The protocol's account of a script's result."""
    if reply["type"] == "exception":
        raise faults.script_failed(encodable(reply["exceptionDetails"]["text"]))
    result: Json = reply["result"]
    return result


def plain(value: Json, seen: dict[str, Any] | None = None) -> Any:
    """That account as JSON. An object met twice is spelt out only the first time."""
    seen = {} if seen is None else seen
    content = value.get("value")
    match value["type"]:
        case "string":
            return encodable(value["value"])
        case "boolean":
            return content
        case "number":
            return {"-0": 0}.get(content) if isinstance(content, str) else content
        case "array" if content is not None:
            result: Any = [plain(item, seen) for item in content]
        case "object" if content is not None:
            fields = [(key, item) for key, item in content if item["type"] != "undefined"]
            result = {encodable(key): plain(item, seen) for key, item in fields}
        case _:
            return seen.get(value.get("internalId", ""))
    if "internalId" in value:
        seen[value["internalId"]] = result
    return result
