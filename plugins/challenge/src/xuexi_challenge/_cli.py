"""`xuexi challenge`."""

from __future__ import annotations

import asyncio
import sys
from contextlib import aclosing, suppress
from pathlib import Path

import click
import yaml
from attrs import evolve
from xuexi_hookspecs.commands import Launcher

from xuexi_challenge import _bridge
from xuexi_challenge._arcade import Arcade
from xuexi_challenge._banks import load_banks

LEVEL_UP = 0.1


@click.group(invoke_without_command=True)
@click.option(
    "--difficulty",
    type=click.FloatRange(0, 1),
    default=0.1,
    show_default=True,
    help="Where to start. Each win raises it.",
)
@click.option("--no-open", is_flag=True, help="Print the page's address instead of opening it.")
@click.pass_context
def challenge(context: click.Context, difficulty: float, no_open: bool) -> None:
    """Play the rhythm game or the quiz, with no model and nothing at stake.

    Close the page or press Ctrl-C to leave.
    """
    if context.invoked_subcommand is None:
        with suppress(KeyboardInterrupt):
            asyncio.run(_practise(context.obj, difficulty, no_open))


async def _practise(launcher: Launcher, difficulty: float, no_open: bool) -> None:
    async with launcher.open() as session:
        settings = session.settings("challenge")
        settings = evolve(settings, enabled=True, open=settings.open and not no_open)
        session.person.tell("Close the page or press Ctrl-C to leave.")
        async with aclosing(Arcade(session, settings)) as arcade:
            outcome = "passed"
            while arcade.on and outcome in ("passed", "failed", "quit"):
                outcome = await arcade.challenge(difficulty, "", "practice")
                click.echo(f"Difficulty {difficulty:.2f}: {outcome.replace('_', ' ')}")
                if outcome == "passed":
                    difficulty = min(difficulty + LEVEL_UP, 1)


@challenge.command()
@click.pass_obj
def banks(launcher: Launcher) -> None:
    """Check the question banks, and list the subjects."""

    async def check() -> None:
        async with launcher.open() as session:
            for name, bank in load_banks(session, session.settings("challenge")).items():
                drawn = sum(bool(template.let) for template in bank.questions)
                click.echo(f"{name}: {len(bank.questions)} questions, {drawn} with parameters")

    asyncio.run(check())


@challenge.command()
@click.argument(
    "file", type=click.Path(dir_okay=False, path_type=Path), default="challenge-dsh.yml"
)
@click.pass_obj
def dsh(launcher: Launcher, file: Path) -> None:
    """Write a patch FILE that puts every agent of DeepSeek Harness under the challenge."""
    options = ["--workspace", str(launcher.workspace), *launcher.options]
    row = {
        "id": "xuexi-challenge",
        "name": Path(__file__).with_name("dsh-shim.mjs").as_uri(),
        "config": {
            "command": sys.executable,
            "args": ["-P", "-m", "xuexi_core", *options, "challenge", "bridge"],
        },
    }

    async def write() -> None:
        async with launcher.open() as session:
            path = file.absolute()
            if path.exists() and row["id"] not in _ids(path):
                raise click.ClickException(f"{file} holds something else. Name a new file.")
            patch = yaml.safe_dump([{"insert": [row]}], sort_keys=False, allow_unicode=True)
            session.store_at(path.parent).write(path.name, patch.encode("utf-8"))

    asyncio.run(write())
    click.echo(f'Wrote {file}. Start DSH with it:\n  dsh web --patch "{file.absolute()}"')


def _ids(path: Path) -> list[object]:
    """The row's id, if the file is a patch of one row and no more."""
    with suppress(yaml.YAMLError, OSError):
        match yaml.safe_load(path.read_bytes()):
            case [{"insert": [{"id": name}]}]:
                return [name]
    return []


@challenge.command(hidden=True)
@click.pass_obj
def bridge(launcher: Launcher) -> None:
    """Answer the DSH shim, which starts this."""

    async def serve() -> None:
        async with launcher.open() as session:
            await _bridge.serve(session, session.settings("challenge"))

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())
