"""Refs, which are the host's numbers written as ``@e12``, and the scripts that examine them."""

from __future__ import annotations

import re
from pathlib import Path

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Script

OUTLINE = Script(Path(__file__).parent / "js" / "outline")
INSPECT = Script(Path(__file__).parent / "js" / "inspect.js")

Ref = str | int


def number(ref: Ref) -> int:
    if found := re.fullmatch(r"@?e?([0-9]{1,12})", str(ref).strip()):
        return int(found[1])
    message = "A ref is written like @e12."
    raise XuexiError("ARG", "BAD_REF", message, "Take one from browser_snapshot.")


def written(i: int) -> str:
    return f"@e{i}"


def folded(text: str) -> str:
    """Text as it is compared: whatever its case and spacing."""
    return " ".join(text.casefold().split())
