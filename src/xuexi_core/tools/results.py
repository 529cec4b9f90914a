"""The result of an act."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from xuexi_hookspecs.page import Change, changes_text
from xuexi_hookspecs.tools import Result

from xuexi_core.browser.render import changes_json


def with_changes(said: str, changes: Sequence[Change], silence: str = "", **data: Any) -> Result:
    """What was done, then what the page did; ``silence`` is said if it did nothing."""
    shown = changes_text(changes)
    text = f"{said}\n{shown}" if shown else f"{said} {silence}".strip()
    return Result(text, {**data, "changes": changes_json(changes)})
