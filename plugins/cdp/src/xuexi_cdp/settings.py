"""The ``cdp`` section of a preset, and the environment variables that fill its gaps."""

from __future__ import annotations

import os

from attrs import field, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.launching import has_display, is_endpoint

DEFAULT_TIMEOUT_S = 30.0


@frozen
class Settings:
    endpoint: str | None = field(default=None)
    """Attach to the browser at this http or ws address, and never launch one."""
    everyday: bool = False
    """Attach to the user's own browser, through its remote-debugging switch."""
    throwaway: bool = False
    """Launch on a new profile, which goes with the browser when the session ends."""
    path: str | None = None
    """The browser to launch."""
    headless: bool | None = None
    """By default, only where there is no display."""
    timeout_s: float | None = field(default=None)
    """How long the browser may take over one command."""

    @endpoint.validator
    def _check_endpoint(self, _: object, value: str | None) -> None:
        if value is not None and not is_endpoint(value):
            raise ValueError(f"endpoint must be like http://127.0.0.1:9222, not {value!r}")
        if value is not None and self.everyday:
            raise ValueError("endpoint and everyday each name a browser: set only one")

    @timeout_s.validator
    def _check_timeout(self, _: object, value: float | None) -> None:
        if value is not None and not 0 < value < float("inf"):
            raise ValueError(f"timeout_s must be a number of seconds above 0, not {value!r}")

    def timeout(self) -> float:
        """The setting, else ``DSH_CDP_TIMEOUT_MS``, else the default."""
        if self.timeout_s is not None:
            return self.timeout_s
        text = os.environ.get("DSH_CDP_TIMEOUT_MS", "").strip()
        if not text:
            return DEFAULT_TIMEOUT_S
        if not text.isdecimal() or int(text) == 0:
            raise XuexiError(
                "TOOL",
                "BAD_SETTING",
                f"DSH_CDP_TIMEOUT_MS is {text!r}, not a number of milliseconds above 0.",
                "Correct it or unset it.",
            )
        return int(text) / 1000

    def runs_headless(self) -> bool:
        return not has_display() if self.headless is None else self.headless
