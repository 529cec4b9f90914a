"""The ``xuexi`` command group and its global options."""

from __future__ import annotations

import os
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from xuexi_hookspecs.commands import Command
from xuexi_hookspecs.errors import XuexiError

from xuexi_core.host.launcher import Launcher
from xuexi_core.wording import describe, inert, suggest

_BUILT_IN = [
    Command("call", "Call one tool from a shell.", "xuexi_core.daemon.commands:call"),
    Command("stop", "End the background process of `call`.", "xuexi_core.daemon.commands:stop"),
    Command("doctor", "Check the set-up and say how to fix it.", "xuexi_core.cli.doctor:doctor"),
    Command("tools", "List the tools that the model gets.", "xuexi_core.cli.listings:tools"),
    Command("plugins", "List the plugins and their state.", "xuexi_core.cli.listings:plugins"),
    Command("config", "Show the preset with all its settings.", "xuexi_core.cli.listings:config"),
]


class _LazyGroup(click.Group):
    """Knows each command by its summary, and imports only the one that runs."""

    @cached_property
    def _known(self) -> dict[str, Command]:
        from xuexi_core.host.plugins import discover

        plugins = discover().values()
        offered = [command for p in plugins for (command,) in p.offers("xuexi_add_commands")]
        return {command.name: command for command in [*offered, *_BUILT_IN]}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._known)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        built_in = next((command for command in _BUILT_IN if command.name == cmd_name), None)
        command = built_in or self._known.get(cmd_name)
        if command is None:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(f'There is no command "{inert(cmd_name)}". {suggest(cmd_name, self._known)}')
        module, _, attribute = command.location.partition(":")
        try:
            loaded: click.Command = getattr(import_module(module), attribute)
        except Exception as error:
            message = f'The command "{cmd_name}" did not load: {describe(error)}'
            raise click.ClickException(inert(message)) from error
        return loaded

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.summary) for name, command in self._known.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except XuexiError as error:
            raise click.ClickException(inert(f"{error.message}\n{error.hint}".strip())) from error


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--preset", metavar="NAME|FILE", help="What to load.  [default: course]")
@click.option("--set", "overrides", metavar="KEY=VALUE", multiple=True, help="Change one setting.")
@click.option(
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where .xuexi/ is kept.  [default: the current folder]",
)
@click.version_option(package_name="xuexi")
@click.pass_context
def program(
    ctx: click.Context, preset: str | None, overrides: tuple[str, ...], workspace: Path | None
) -> None:
    """Eyes and hands for a language model in your own browser."""
    if os.environ.get("XUEXI_DEBUG"):
        import logging

        logging.basicConfig()
        logging.getLogger("xuexi_core").setLevel(logging.DEBUG)
    ctx.obj = Launcher(preset, overrides, workspace)
