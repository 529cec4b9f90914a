"""`xuexi replay`."""

from __future__ import annotations

import asyncio
from pathlib import Path

import click
from xuexi_hookspecs.commands import Launcher

from xuexi_agent._commands._options import allowing, web_address
from xuexi_agent._replay.player import play
from xuexi_agent._replay.recording import read_recording
from xuexi_agent._replay.reviewer import reviewing_from
from xuexi_agent._run import Run


@click.command()
@click.argument("journal", type=click.Path(True, dir_okay=False, resolve_path=True, path_type=Path))
@click.option(
    "--url",
    type=web_address,
    metavar="URL",
    help="Start there, and take its site for the recorded one.",
)
@click.pass_obj
def replay(launcher: Launcher, journal: Path, url: str | None) -> None:
    """Do again what JOURNAL recorded, with no model, through the real tools and guards.

    Things are found by their labels, and the replay stops at the first difference. A reviewer's
    verdict is used again only for an identical question. Journals are in .xuexi/journal.
    """
    click.get_current_context().exit(asyncio.run(_replay(launcher, journal, url)))


async def _replay(launcher: Launcher, journal: Path, url: str | None) -> int:
    async with launcher.open() as reading:
        recording = read_recording(reading, journal)
    overrides = [*reviewing_from([recording]), *await allowing(launcher, url)]
    async with launcher.open(overrides=overrides) as session:
        run = Run(session, launcher.options)
        return await run.conduct(f"Replay of {journal.name}", lambda: play(run, recording, url))
