"""`xuexi report` and `xuexi todo`."""

from __future__ import annotations

import asyncio
import unicodedata
from pathlib import Path

import click
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Store

from xuexi_notebook import _journal
from xuexi_notebook._notes import Notebook


@click.command()
@click.argument("journal", required=False, type=click.Path(True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write it. Default: .xuexi/report.html in the workspace.",
)
@click.option("--open", "show", is_flag=True, help="Open it in your browser.")
@click.pass_obj
def report(launcher: Launcher, journal: Path | None, output: Path | None, show: bool) -> None:
    """Write the report of JOURNAL, by default the latest, as one HTML file with the pictures."""
    written = asyncio.run(_write_report(launcher, journal, output))
    click.echo(written)
    if show:
        click.launch(written.as_uri())


async def _write_report(launcher: Launcher, journal: Path | None, output: Path | None) -> Path:
    from xuexi_notebook._report import render

    async with launcher.open() as session:
        journal = (journal or _latest(session.store)).resolve()
        entries = list(session.store_at(journal.parent).records(journal.name, _journal.VERSION))
        try:
            html = render(entries, journal.parent.parent)
        except (LookupError, TypeError) as error:
            problem = f"{journal} is empty or is not a journal."
            hint = "Journals are in .xuexi/journal in the workspace."
            raise XuexiError("ARG", "BAD_JOURNAL", problem, hint) from error
        output = (output or session.store.path("report.html")).resolve()
        return session.store_at(output.parent).write(output.name, html.encode("utf-8", "replace"))


def _latest(store: Store) -> Path:
    folder = store.path(_journal.FOLDER)
    latest = max(folder.glob("*.jsonl"), key=lambda file: file.stat().st_mtime_ns, default=None)
    if latest is None:
        hint = "Run `xuexi run` or `xuexi demo` here first, or give --workspace."
        raise XuexiError("USAGE", "NO_JOURNAL", f"There is no journal in {folder}.", hint)
    return latest


@click.command()
@click.option("--done", type=click.IntRange(1), multiple=True, help="Strike out this entry.")
@click.option("--clear", is_flag=True, help="Strike out every entry.")
@click.pass_obj
def todo(launcher: Launcher, done: tuple[int, ...], clear: bool) -> None:
    """Show what was left for you to do, oldest first."""
    notebook = Notebook(asyncio.run(_store(launcher)))
    if clear:
        notebook.clear("pending")
    elif done:
        notes = list(notebook.notes("pending"))
        if max(done) > len(notes):
            problem = f"there is no entry {max(done)}; the list has {len(notes)}."
            raise click.BadParameter(problem, param_hint="--done")
        notebook.clear("pending", [notes[-number] for number in done])
    oldest_first = list(notebook.notes("pending"))[::-1]
    lines = [f"{n:3}. {_printable(note.text)}" for n, note in enumerate(oldest_first, 1)]
    click.echo("\n".join(lines) or "Nothing is waiting for you.")


async def _store(launcher: Launcher) -> Store:
    async with launcher.open() as session:
        return session.store


def _printable(text: str) -> str:
    return "".join(" " if unicodedata.category(c) in {"Cc", "Cs"} else c for c in text)
