"""The agent goes on only when the person passes a rhythm game or a quiz."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.commands import Command

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Host

    from xuexi_challenge._settings import Settings

XUEXI_API = 1


@hookimpl
def xuexi_add_commands(register: Callable[[Command], None]) -> None:
    summary = "Play the rhythm game or the quiz that can hold an agent."
    register(Command("challenge", summary, f"{__name__}._cli:challenge"))


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    from xuexi_challenge._settings import Settings

    register(Settings)


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_challenge._gate import Gate

    register(Gate(host, settings))
