"""Addresses as they may be shown and stored."""

from __future__ import annotations

import re

_SECRET = re.compile(
    r"([?&#][\w.%\[\]-]{0,40}?"
    r"(?:passw(?:or)?d|pwd|(?<![a-z])t?otp|card[_-]?(?:number|no)|(?<![a-z])cv[vc]2?)"
    r"(?:%5D|\])?=)[^&#\s]+",
    re.IGNORECASE,
)


def masked(address: str) -> str:
    """Hide a credential that a form has put in an address, or in a title made from one."""
    return _SECRET.sub(r"\1***", address)
