"""MiniWoB++: one seed a task, first try, no time limit, scored by the task's own raw reward."""

import asyncio
import json
import random
import subprocess
from pathlib import Path

import click

from benchmarks.miniwob import report, tasks
from benchmarks.miniwob.sitting import Sitting

TASK_LIMIT_S = 900
SITTING = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group(help=__doc__)
def main() -> None:
    pass


def choosing_tasks(command):
    for option in (
        click.argument("folder", type=click.Path(path_type=Path)),
        click.option("--tasks", "listed", help="Names, with commas between. By default all."),
        click.option(
            "--sample", type=click.IntRange(1), help="A random sample, drawn by the seed."
        ),
        click.option("--part", default="1/1", help="K/N: every Nth of those tasks, from the Kth."),
        click.option("--seed", type=int, required=True),
    ):
        command = option(command)
    return command


def begin(folder: Path, listed: str | None, sample: int | None, part: str, seed: int) -> Sitting:
    if folder.exists():
        raise click.UsageError(f"{folder} exists; a sitting needs a new folder.")
    known = tasks.names()
    names = [name.strip() for name in listed.split(",")] if listed else known
    if unknown := sorted(set(names) - set(known)):
        raise click.UsageError(f"No such task: {', '.join(unknown)}")
    if sample:
        names = sorted(random.Random(seed).sample(names, min(sample, len(names))))
    first, _, step = part.partition("/")
    if not (first.isdecimal() and step.isdecimal() and 1 <= int(first) <= int(step)):
        raise click.UsageError("--part is written like 2/5.")
    sitting = Sitting(folder)
    sitting.start(names[int(first) - 1 :: int(step)], seed)
    return sitting


@main.command()
@choosing_tasks
def serve(**choice) -> None:
    """Start a sitting in FOLDER for an outside model, and print the paths that it needs."""
    folder = begin(**choice).write_commands()
    click.echo("\n".join(str(folder / name) for name in ("xuexi", "next", "prompt.md")))


@main.command()
@choosing_tasks
@click.option("-m", "--model", help="Any model that `llm` knows; by default the user's own.")
def run(model: str | None, **choice) -> None:
    """Give each task to a fresh `xuexi run`, keeping the sitting in FOLDER."""
    sitting = begin(**choice)
    command = [*sitting.xuexi, "run", *(["--model", model] if model else []), "--"]
    try:
        while (instruction := asyncio.run(sitting.advance())) is not None:
            goal = f"On the page that is open: {instruction}"
            try:
                subprocess.run(
                    [*command, goal],
                    env=sitting.environment,
                    stdin=subprocess.DEVNULL,
                    timeout=TASK_LIMIT_S,
                    check=False,
                )
            except subprocess.TimeoutExpired:
                click.echo(f"Given up after {TASK_LIMIT_S} s.", err=True)
    finally:
        sitting.stop()
    click.echo(report.as_text([sitting]))


@main.command("next")
@click.argument("folder", type=SITTING)
def next_task(folder: Path) -> None:
    """Record the current task's reward, unseen, and start the next task."""
    sitting = Sitting(folder)
    instruction = asyncio.run(sitting.advance())
    state = sitting.load("state")
    place = len(state["results"]) + 1
    told = f"Task {place} of {place + len(state['waiting'])}: {instruction}"
    click.echo("No tasks are left." if instruction is None else told)


@main.command("report")
@click.argument("folders", nargs=-1, required=True, type=SITTING)
@click.option("--json", "as_json", is_flag=True)
def show_report(folders: tuple[Path, ...], as_json: bool) -> None:
    """List the successes, failures and iron-rule refusals of some sittings."""
    sittings = [Sitting(folder) for folder in folders]
    if as_json:
        click.echo(json.dumps([row for each in sittings for row in report.results(each)], indent=1))
    else:
        click.echo(report.as_text(sittings))


@main.command()
@click.argument("folders", nargs=-1, required=True, type=SITTING)
def stop(folders: tuple[Path, ...]) -> None:
    """End sittings early. One ends by itself after its last task."""
    for folder in folders:
        Sitting(folder).stop()


@main.command(hidden=True)
@click.argument("folder", type=SITTING)
def keep(folder: Path) -> None:
    Sitting(folder).keep()


main()
