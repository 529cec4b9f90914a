"""The agent: a model works a course with the tools, in the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.commands import Command
from xuexi_hookspecs.tools import arg

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Host, Session

XUEXI_API = 1

_COMMANDS = {
    "setup": "Choose a model, store its key and log in to your course.",
    "run": "Have the model work towards a goal in your browser.",
    "demo": "Work the practice course. Needs no key.",
    "replay": "Do again what a journal recorded, with no model.",
}


@frozen
class Settings:
    max_steps: int = arg("Model turns before a run stops and can be resumed", 1000, low=1)
    max_tokens: int = arg("The same for the lead's tokens, cached ones too", 20_000_000, low=1)
    context_tokens: int = arg("The history is cut back when it passes this", 48_000, low=2000)
    wait_s: float = arg("How long to wait for the person before stopping", 12 * 3600, low=0)


@hookimpl
def xuexi_add_commands(register: Callable[[Command], None]) -> None:
    for name, summary in _COMMANDS.items():
        register(Command(name, summary, f"{__name__}._commands.{name}:{name}"))


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_start(host: Host, register: Callable[[object], None]) -> None:
    from xuexi_agent._replay.reviewer import ReplayPolicy

    register(ReplayPolicy(host))


@hookimpl
async def xuexi_converse(session: Session, request: str, interactive: bool) -> None:
    from xuexi_agent._converse import converse

    await converse(session, request, interactive)
