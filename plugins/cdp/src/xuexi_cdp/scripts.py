"""The driver's own page scripts."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path


@cache
def source(name: str) -> str:
    """A file of ``js/``, which declares one function."""
    return (Path(__file__).parent / "js" / f"{name}.js").read_text(encoding="utf-8")


def call(name: str, *arguments: object) -> str:
    """An expression that calls that function."""
    return f"({source(name)})(...{json.dumps(arguments)})"
