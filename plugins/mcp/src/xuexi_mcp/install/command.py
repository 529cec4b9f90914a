"""``xuexi install HOST``."""

import asyncio
import difflib
import re
from pathlib import Path
from typing import Any

import attrs
import click
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.errors import XuexiError

from xuexi_mcp.install.files import SettingsFile
from xuexi_mcp.install.hosts import HOSTS, Target, Wish


def _one_word(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value is not None and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}", value):
        raise click.BadParameter("use up to 32 letters, digits, - and _")
    return value


@click.command()
@click.argument("host", type=click.Choice(list(HOSTS)), metavar="HOST")
@click.option("--print", "show", is_flag=True, help="Print the entry, to add it by hand.")
@click.option("--dry-run", is_flag=True, help="Show the change without making it.")
@click.option("--verify", is_flag=True, help="Check that what is installed starts and answers.")
@click.option("--uninstall", is_flag=True, help="Take the entry out again.")
@click.option("--rollback", is_flag=True, help="Restore the file from before the last change.")
@click.option(
    "--file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to change, in place of the host's user-wide one.",
)
@click.option("--name", default="xuexi", callback=_one_word, help="The entry's name in the host.")
@click.option("--profile", callback=_one_word, help="For dsh: one profile, such as headless.")
@click.pass_obj
def install(
    launcher: Launcher,
    host: str,
    *,
    show: bool,
    dry_run: bool,
    verify: bool,
    uninstall: bool,
    rollback: bool,
    file: Path | None,
    name: str,
    profile: str | None,
) -> None:
    """Add xuexi to another agent.

    HOST is claude-code, claude-desktop, codex, cursor, vscode, dsh (DeepSeek Harness), or skill (a
    SKILL.md for agents with a shell). The entry keeps the --preset, --set and --workspace given
    before `install`. The file is backed up, and the rest of it stays as it is.
    """
    if show + verify + uninstall + rollback > 1:
        raise click.UsageError("Give only one of --print, --verify, --uninstall and --rollback.")
    if profile and host != "dsh":
        raise click.UsageError("--profile is only for dsh.")
    target = HOSTS[host](Wish(launcher, name, profile))
    if file:
        target = attrs.evolve(target, file=file.expanduser().absolute())
    if show:
        click.echo(f"For {target.file}:", err=True)
        click.echo(target.format.put("", asyncio.run(_entry(launcher, target))), nl=False)
    elif verify:
        asyncio.run(_verify(launcher, target))
    elif rollback:
        _roll_back(SettingsFile.read(target.file), dry_run)
    elif uninstall:
        _uninstall(target, dry_run)
    else:
        _install(target, asyncio.run(_entry(launcher, target)), dry_run)


async def _entry(launcher: Launcher, target: Target) -> Any:
    """Opening the session also shows a faulty preset now, where a host would hide the error."""
    async with launcher.open() as session:
        return target.entry(session)


def _install(target: Target, entry: Any, dry_run: bool) -> None:
    before = SettingsFile.read(target.file)
    after = before.edited(target.format, lambda text: target.format.put(text, entry))
    if after == before:
        click.echo(f"Already installed in {target.file}.")
    elif dry_run:
        _preview(target, before, after)
    else:
        _change(before, after, "Installed in")
        click.echo(target.next_step)


def _uninstall(target: Target, dry_run: bool) -> None:
    before = SettingsFile.read(target.file)
    if before.entry(target.format) is None:
        click.echo(f"Not installed in {target.file}.")
        return
    after = before.edited(target.format, target.format.remove)
    if dry_run:
        _preview(target, before, after)
    else:
        _change(before, after, "Removed from")


def _change(before: SettingsFile, after: SettingsFile, done: str) -> None:
    backup = before.replace_with(after.content)
    click.echo(f"{done} {before.path}.\nBackup: {backup.name} (--rollback restores it).")


def _preview(target: Target, before: SettingsFile, after: SettingsFile) -> None:
    """Show the change with our entry on its own, since a line next to it may hold a key."""
    entries = (file.entry(target.format) for file in (before, after))
    old, new = (target.format.put("", entry).splitlines() if entry else [] for entry in entries)
    for line in difflib.unified_diff(old, new, str(target.file), str(target.file), lineterm=""):
        click.echo(line)
    click.echo("Dry run: nothing was changed.")


def _roll_back(current: SettingsFile, dry_run: bool) -> None:
    if not (backups := current.backups()):
        message = f"{current.path} has no backup made by xuexi."
        raise XuexiError("USAGE", "NO_BACKUP", message, "--uninstall takes the entry out.")
    if dry_run:
        click.echo(f"Dry run: {backups[-1].name} would replace {current.path}.")
        return
    undone = current.replace_with(SettingsFile.read(backups[-1]).content, suffix="undone")
    backups[-1].unlink()
    click.echo(f"Restored {current.path}.\nWhat it held until now is in {undone.name}.")


async def _verify(launcher: Launcher, target: Target) -> None:
    installed = SettingsFile.read(target.file).entry(target.format)
    hint = "Run the same command without --verify."
    if installed is None:
        raise XuexiError("USAGE", "NOT_INSTALLED", f"Not installed in {target.file}.", hint)
    if (server := target.format.server(installed)) is not None:
        from xuexi_mcp.install.probe import count_tools

        click.echo(
            f"{target.file}: the server starts and offers {await count_tools(server)} tools."
        )
    elif installed == await _entry(launcher, target):
        click.echo(f"{target.file} is up to date.")
    else:
        raise XuexiError("USAGE", "OUT_OF_DATE", f"{target.file} is out of date.", hint)
