"""The error that tools, guards and drivers raise."""

from __future__ import annotations

from typing import Any, Literal

Category = Literal["ARG", "USAGE", "WORLD", "TOOL"]
"""``ARG``: the call is malformed. ``USAGE``: it is well formed but not allowed now. After either,
the page is as it was. ``WORLD``: the page is not as the call assumed, and may have been touched.
``TOOL``: the browser, the disk or a plugin failed."""


class XuexiError(Exception):
    """A failure that the model can act on: ``hint`` says what to try next."""

    def __init__(
        self, category: Category, code: str, message: str, hint: str = "", **details: Any
    ) -> None:
        super().__init__(message)
        self.category: Category = category
        self.code = code
        self.message = message
        self.hint = hint
        self.details = details

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".strip()

    def as_json(self) -> dict[str, Any]:
        """The ``error`` member of a failed call's reply."""
        return {
            "category": self.category,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            **self.details,
        }
