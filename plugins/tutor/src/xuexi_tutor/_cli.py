"""`xuexi edu`."""

from __future__ import annotations

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Session

from xuexi_tutor import _status
from xuexi_tutor._library import Library, due_cards
from xuexi_tutor._progress import Progress
from xuexi_tutor._review import ask_due, feedback
from xuexi_tutor._tools.course import OFF

_course = click.argument("course", nargs=-1, callback=lambda _, __, words: " ".join(words))


class _Edu(click.Group):
    """Words that name no subcommand are a topic."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = bool(args) and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if known else ["start", *args])


def _run(command: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    @click.pass_obj
    @wraps(command)
    def run(launcher: Launcher, /, **options: Any) -> None:
        async def work() -> None:
            await command(launcher, **options)

        asyncio.run(work())

    return run


@asynccontextmanager
async def _opened(launcher: Launcher) -> AsyncIterator[tuple[Session, Library]]:
    async with launcher.open(preset="tutor") as session:
        yield session, Library(session, session.settings("tutor"))


@click.group(cls=_Edu, subcommand_metavar="[TOPIC... | COMMAND]")
def edu() -> None:
    """Be taught TOPIC, with sources, class notes and quizzes; with none, carry on.

    \b
      xuexi edu linear algebra, from determinants on
      xuexi edu --study      learn from the course page that is open
    """


@edu.command()
@click.argument("topic", nargs=-1)
@click.option("--study", is_flag=True, help="Learn from the course page in xuexi's browser.")
@click.option("-m", "--model", help="The model, instead of the usual one.")
@_run
async def start(launcher: Launcher, topic: tuple[str, ...], study: bool, model: str | None) -> None:
    """Begin or carry on; the default command.

    Ctrl-C interrupts the tutor so that you can speak. "exit" leaves, and "off" also closes the
    course.
    """
    overrides = [f"model.id={json.dumps(model)}"] if model else []
    async with launcher.open(preset="study" if study else "tutor", overrides=overrides) as session:
        tools = {tool.name for tool in session.tools}
        if "edu_course" not in tools or (study and "eye_open" not in tools):
            hint = f"Leave --preset out, or give one that extends {'study' if study else 'tutor'}."
            raise XuexiError("USAGE", "WRONG_PRESET", "This preset lacks the tools.", hint)
        request = _request(session, " ".join(topic).strip(), browsing="eye_open" in tools)
        try:
            await session.converse(request, interactive=True)
        except XuexiError as error:
            if error.code != "TUTOR_OFF":
                raise
            click.echo(OFF)


def _request(session: Session, topic: str, *, browsing: bool) -> str:
    if browsing:
        return f"Help me study the course that is open in the browser. {topic}".strip()
    if topic:
        return f"Teach me: {topic}"
    active = Library(session, session.settings("tutor")).active
    return f"Carry on with my course: {active.title}" if active else "Ask me what I want to learn."


@edu.command()
@_course
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@_run
async def status(launcher: Launcher, course: str, as_json: bool) -> None:
    """Show progress, weak spots and reviews due."""
    async with _opened(launcher) as (_, library):
        shown, active = [Progress(each) for each in library.chosen(course)], library.active
    slug = active.slug if active else None
    if as_json:
        click.echo(json.dumps({"active": slug, "courses": [each.as_json() for each in shown]}))
        return
    console = Console(highlight=False)
    for progress in shown:
        _status.show(console, progress, active=progress.course.slug == slug)
        console.print()
    if not shown:
        click.echo("There are no courses in this workspace. Begin one with `xuexi edu TOPIC`.")


@edu.command()
@_course
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True, help="Most cards.")
@_run
async def review(launcher: Launcher, course: str, limit: int) -> None:
    """Go through the missed questions that are due. Needs no model."""
    async with _opened(launcher) as (session, library):
        courses, person = library.chosen(course), session.person
        due = [(each, card.question) for each, card in due_cards(courses)[:limit]]
        if due and not person.reachable:
            message = "There is no terminal or screen to ask you on."
            raise XuexiError("TOOL", "NO_PERSON", message, "Run this in a terminal.")
        # A terminal gives feedback card by card; a page is opened once for all.
        in_terminal = sys.stdin.isatty() and sys.stderr.isatty()
        verdicts: list[bool] = []
        for batch in [[card] for card in due] if in_terminal else filter(None, [due]):
            title = f"Review {len(verdicts) + 1}/{len(due)}" if in_terminal else "Review"
            if (results := await ask_due(person, title, batch)) is None:
                break
            for marked in results:
                asked = "" if in_terminal else f"{marked.question.question}\n"
                person.tell(asked + feedback(marked))
                verdicts.append(marked.verdict == "correct")
        left = len(due_cards(courses))
        soonest = min((card.due for each in courses for card in each.cards()), default=None)
    if verdicts:
        click.echo(f"\n{sum(verdicts)} of {len(verdicts)} right.")
    later = f" The next review is at {_status.moment(soonest)}." if soonest else ""
    click.echo(f"Still due: {left}." if left else f"Nothing is due.{later}")


@edu.command()
@_course
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="xuexi-cards.apkg",
    show_default=True,
)
@_run
async def export(launcher: Launcher, course: str, output: Path) -> None:
    """Write the cards as a package for Anki."""
    from xuexi_tutor import _anki

    if output.suffix.lower() != ".apkg":
        raise click.BadParameter("Anki needs a name that ends in .apkg.", param_hint="--output")
    file = output.resolve()
    async with _opened(launcher) as (session, library):
        try:
            count = _anki.export(library.chosen(course), session.store_at(file.parent), file.name)
        except OSError as error:
            raise click.FileError(str(output), error.strerror) from error
    if not count:
        raise click.ClickException("There are no cards yet. A missed quiz question becomes one.")
    click.echo(f"Cards written to {output}: {count}. Open the file with Anki.")


@edu.command()
@_run
async def off(launcher: Launcher) -> None:
    """Close the active course, so that the next start asks what to learn."""
    async with _opened(launcher) as (_, library):
        library.activate(None)
    click.echo(OFF)
