"""`xuexi setup`."""

from __future__ import annotations

import asyncio

import click
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Prompt, Session

from xuexi_agent._commands._options import allowing, web_address
from xuexi_agent._run import Run


@click.command()
@click.option("--url", type=web_address, metavar="URL", help="Your course's address.")
@click.pass_context
def setup(context: click.Context, url: str | None) -> None:
    """Choose a model, store its key, and log in to your course in xuexi's browser."""
    launcher: Launcher = context.obj
    click.secho("Step 1 of 2: a model", bold=True)
    current = asyncio.run(_current_model(launcher))
    if not (current and click.confirm(f"Keep using {current}?", default=True)):
        _choose_model(context)
    click.secho("\nStep 2 of 2: your course", bold=True)
    click.echo("xuexi has a browser profile of its own, which remembers your login.")
    url = url or click.prompt(
        "The course's address (Enter to do this later)",
        default="",
        show_default=False,
        value_proc=lambda text: text.strip() and web_address(text),
    )
    asyncio.run(_log_in(launcher, url))


async def _current_model(launcher: Launcher) -> str | None:
    async with launcher.open() as session:
        try:
            return session.model().id
        except XuexiError as error:
            if error.code != "NO_MODEL":
                raise
            return None


def _choose_model(context: click.Context) -> None:
    program = context.find_root().command
    command = program.get_command(context, "model") if isinstance(program, click.Group) else None
    if command is None:
        raise click.ClickException("Choosing a model needs the plugin xuexi-llm.")
    with command.make_context("model", [], parent=context) as choosing:
        command.invoke(choosing)


async def _log_in(launcher: Launcher, url: str | None) -> None:
    async with launcher.open(overrides=await allowing(launcher, url)) as session:
        run = Run(session, launcher.options)
        if url:
            await run.visit(url)
            await _until_logged_in(session)
        run.display.heading("Ready. With a lesson open in that browser:" if url else "Ready:")
        where = [] if url else ["--url", "ADDRESS"]
        run.display.say(run.command("run", "finish this page", *where))
        run.display.hint(f"To watch it work a practice course first: {run.command('demo')}")


async def _until_logged_in(session: Session) -> None:
    done, later = "I have logged in", "Later"
    request = "Log in, in the browser window, and open a lesson. xuexi never types a password."
    while session.person.reachable:
        answers = await session.person.ask("Log in", [Prompt(request, (done, later))])
        if answers is None or later in answers[0]:
            break
        if not (await session.use("eye_open", {})).data["login"]:
            return
        request = "The page still asks you to log in."
    click.echo("A run that meets the login will wait for you there.")
