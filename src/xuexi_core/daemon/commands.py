"""``xuexi call`` and ``xuexi stop``, for the command lines that ``fast_call`` leaves."""

import click
from xuexi_hookspecs.commands import Launcher

from xuexi_core.daemon import client


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("tool")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[JSON | KEY=VALUE...]")
@click.option("--json", "as_json", is_flag=True, help="Print the reply as JSON.")
@click.pass_context
def call(context: click.Context, tool: str, arguments: tuple[str, ...], as_json: bool) -> None:
    """Call one tool. Numbers and tickets last from call to call, in a background process.

    \b
    xuexi call eye_see
    xuexi call hand_click text=Next
    xuexi call hand_pick '{"picks": [{"i": 4, "choose": ["Rain"]}]}'

    `-` reads the JSON from standard input. `xuexi tools` lists the tools, and `xuexi call TOOL
    --help` shows one's arguments. The exit status is 1 if the call failed.
    """
    launcher: Launcher = context.obj
    words = [tool, *arguments, *(["--json"] if as_json else [])]
    context.exit(client.call(launcher.options, words))


@click.command()
def stop() -> None:
    """End the background process of `xuexi call`, and the calls that it is running."""
    try:
        stopped = client.stop()
    except OSError as error:
        raise click.ClickException(f"The background process failed: {error}.") from error
    click.echo("Stopped." if stopped else "Nothing was running.")
