"""``xuexi doctor``: what is wrong with the set-up, and how to put it right."""

from __future__ import annotations

import asyncio
import os
import platform
from collections.abc import AsyncIterator, Callable, Iterator
from importlib.metadata import version
from typing import NamedTuple

import attrs
import click
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Check

from xuexi_core.cli.listings import echo_json, indented, json_option
from xuexi_core.dispatch import invoke
from xuexi_core.host.launcher import Launcher
from xuexi_core.host.plugins import Impl, Plugin
from xuexi_core.host.session import Session
from xuexi_core.store import Store
from xuexi_core.wording import inert

CHECKS_S = 30.0
"""How long one plugin's checks may take."""


class Finding(NamedTuple):
    check: Check
    needed: bool = True
    """False for what this preset can work without: its failure is only a warning."""

    @property
    def status(self) -> str:
        return "ok" if self.check.ok else "fail" if self.needed else "warn"


@click.command()
@json_option
@click.pass_context
def doctor(ctx: click.Context, in_json: bool) -> None:
    """Check the preset, plugins, storage, browser, model and reviewers.

    It connects to the browser, launching it if need be, and sends the model one tiny request. The
    exit status is 1 if a check fails.
    """

    async def gather() -> list[Finding]:
        found = []
        async for finding in _examine(ctx.obj):
            found.append(finding)
            if not in_json:
                _show(finding)
        return found

    findings = asyncio.run(gather())
    failed = [finding.check.name for finding in findings if finding.status == "fail"]
    if in_json:
        checks = [{**attrs.asdict(f.check), "status": f.status} for f in findings]
        echo_json({"ok": not failed, "checks": checks})
    else:
        click.echo(inert(f"\nTo fix: {', '.join(failed)}.") if failed else "\nReady.")
    ctx.exit(1 if failed else 0)


def _show(finding: Finding) -> None:
    check, status = finding.check, finding.status
    mark = click.style(f"{status:4}", fg={"ok": "green", "warn": "yellow", "fail": "red"}[status])
    click.echo(f"{mark}  {indented(f'{check.name}: {check.detail}', 6).lstrip()}")
    if check.fix and not check.ok:
        click.echo(indented(f"Fix: {check.fix}", 6))


async def _examine(launcher: Launcher) -> AsyncIterator[Finding]:
    system = f"{version('xuexi')} on Python {platform.python_version()}, {platform.system()}"
    yield Finding(Check("xuexi", True, system))
    try:
        async with launcher.open() as session:
            yield Finding(_tried("preset", lambda: _preset(session, launcher.preset or "course")))
            for finding in _plugins(session):
                yield finding
            yield Finding(_tried("workspace", lambda: _writable(session.store), _WORKSPACE_FIX))
            yield Finding(_tried("home", lambda: _writable(session.home), _HOME_FIX))
            model = _tried("model", lambda: session.model().id)
            yield Finding(model, needed=session.preset.core.model is not None)
            for impl in session.offering("xuexi_check_model") if model.ok else ():
                for check in await _checks_of(impl, "xuexi_check_model", model=session.model()):
                    yield Finding(check)
            for impl in session.dispatcher.impls("xuexi_add_checks"):
                for check in await _checks_of(impl, "xuexi_add_checks"):
                    yield Finding(check)
            if session.preset.core.driver:
                yield await _connection(session)
    except XuexiError as error:
        yield Finding(Check("preset", False, error.message, error.hint or "Correct the preset."))


_WORKSPACE_FIX = "Free some space, or choose a folder that you can write to with --workspace."
_HOME_FIX = "Free some space, or set XUEXI_HOME to a folder that you can write to."


def _tried(name: str, probe: Callable[[], str], fix: str = "") -> Check:
    try:
        return Check(name, True, probe())
    except XuexiError as error:
        return Check(name, False, error.message, fix or error.hint or f"Correct the {name}.")


def _preset(session: Session, name: str) -> str:
    return (
        f"{name}, with {len(session.tools)} tools and a prompt of {len(session.prompt)} characters"
    )


def _writable(store: Store) -> str:
    store.write(f".probe-{os.getpid()}", b"probe").unlink()
    return str(store.path())


def _plugins(session: Session) -> Iterator[Finding]:
    named = session.dispatcher.plugins
    working = [name for name, plugin in named.items() if not plugin.error]
    yield Finding(Check("plugins", True, ", ".join(working) or "none"))
    for name, plugin in {**named, **session.installed}.items():
        if plugin.error:
            fix = _plugin_fix(plugin, session)
            yield Finding(Check(f"plugin {name}", False, plugin.error, fix), name in named)


def _plugin_fix(plugin: Plugin, session: Session) -> str:
    mend = f"Upgrade or reinstall {plugin.origin}" if plugin.origin else "Install its package"
    if plugin.name == session.preset.core.driver:
        return f"{mend}, or name another `driver` in a preset."
    if plugin.name in session.preset.named:
        return (
            f"{mend}. Until then nothing is done to a page, unless you give up what it does with "
            f"`--set disable={plugin.name}`."
        )
    return f"{mend}, or uninstall it. This preset does not switch it on."


async def _checks_of(impl: Impl, hook: str, **arguments: object) -> list[Check]:
    checks: list[Check] = []
    fix = "Run the doctor again; if this stays, report it to the plugin's authors."
    try:
        async with asyncio.timeout(CHECKS_S):
            await invoke(impl, hook, {"register": checks.append, **arguments})
    except TimeoutError:
        checks.append(Check(impl.plugin, False, f"Its checks took over {CHECKS_S:g} s.", fix))
    except XuexiError as error:
        checks.append(Check(impl.plugin, False, error.message, error.hint or fix))
    return checks


async def _connection(session: Session) -> Finding:
    try:
        tabs = (await session.use("eye_open", {})).data.get("tabs", ())
    except XuexiError as error:
        return Finding(Check("eye_open", False, error.message, error.hint), error.code != "BUSY")
    return Finding(Check("eye_open", True, f"reads the page, with {len(tabs)} tab(s) open"))
