"""The preset's ``challenge`` section."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from attrs import frozen
from xuexi_hookspecs.tools import arg

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")

Stop = Literal["failed", "quit", "switched_off", "timeout", "disconnected", "buffer_full"]
Outcome = Literal["passed"] | Stop


@frozen
class Settings:
    enabled: bool = arg("Whether the switch is on at the start", False)
    open: bool = arg("Open the page; false prints its address instead", True)
    language: Language | None = arg("en or zh; by default that of your browser", None)
    replies: dict[Stop, str] | None = arg("Your own fixed replies, by what stopped the task", None)
    banks: tuple[Path, ...] = arg("Your own question banks, from the workspace", ())
    max_notes: int = arg("The longest chart", 360, low=5, high=360)
    min_credit: float = arg("The least credit that a pass buys", 300.0, low=0)
    choose_timeout_s: float = arg("How long a choice or a question waits", 600.0, low=0.1)
    disconnect_s: float = arg("How long the page may be gone during a challenge", 8.0, low=0.1)
    max_buffered_bytes: int = arg("The most output that is held for one step", 8 * 2**20, low=1)
    idle_s: float = arg("Where only calls are seen, the quiet that ends a task", 600.0, low=0)
    cooldown_s: float = arg("The same, for a task that was stopped", 30.0, low=0)
