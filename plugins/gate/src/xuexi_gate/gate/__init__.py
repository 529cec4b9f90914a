"""The review gate: nothing is handed in until independent reviewers agree with it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from attrs import Factory, frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import arg

from xuexi_gate.words import Words

XUEXI_API = 1


@frozen
class Settings:
    reviewers: tuple[dict[str, Any], ...] = arg(
        "Each is {policy: model | command | person, ...}",
        Factory(lambda: ({"policy": "model"}, {"policy": "model"})),
        low=1,
        high=8,
    )
    review_limit_s: float = arg("How long a reviewer has for 20 questions", 180.0, low=0.1)
    words: Words = arg("Phrases to add to those that mark controls", Words())


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_gate.gate.plugin import assemble

    for part in assemble(host, settings):
        register(part)
