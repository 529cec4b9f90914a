"""``xuexi tools``, ``plugins`` and ``config``: what a preset loads."""

from __future__ import annotations

import asyncio
import json
import shutil
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs
import click
import yaml
from xuexi_hookspecs.tools import ToolSchema

from xuexi_core.host.launcher import Launcher
from xuexi_core.host.session import Session
from xuexi_core.values.fields import as_json, fields_of
from xuexi_core.wording import inert

T = TypeVar("T")

json_option = click.option("--json", "in_json", is_flag=True, help="Print JSON, for programs.")


def echo_json(value: Any) -> None:
    """Print JSON. Escaping all but ASCII keeps it safe in any terminal and any code page."""
    click.echo(json.dumps(value, indent=2, default=str))


def indented(text: str, depth: int) -> str:
    """``text`` wrapped to the terminal, with a margin."""
    width, margin = min(shutil.get_terminal_size().columns, 100), " " * depth
    wrapper = textwrap.TextWrapper(
        width, margin, margin, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(wrapper.fill(line) for line in inert(text).splitlines())


def _read(launcher: Launcher, read: Callable[[Session], T]) -> T:
    async def opened() -> T:
        async with launcher.open() as session:
            return read(session)

    return asyncio.run(opened())


@click.command()
@json_option
@click.pass_obj
def tools(launcher: Launcher, in_json: bool) -> None:
    """List the tools that the model gets. --json gives their schemas."""
    schemas = _read(launcher, lambda session: session.tools)
    if in_json:
        echo_json([attrs.asdict(schema) for schema in schemas])
        return
    for schema in schemas:
        click.echo(f"{click.style(schema.name, bold=True)}{_signature(schema)}")
        click.echo(indented(schema.description, 4))


def _signature(schema: ToolSchema) -> str:
    return f"({_keys(schema.parameters)})" + "  [reviewers only]" * (schema.role == "reviewer")


def _keys(schema: Mapping[str, Any]) -> str:
    required = schema.get("required", ())
    return ", ".join(
        f"{key}{'?' * (key not in required)}{_shape(value)}"
        for key, value in schema.get("properties", {}).items()
    )


def _shape(schema: Mapping[str, Any]) -> str:
    """What a name alone does not tell: the words allowed, or that it is a list, and of what."""
    if "enum" in schema:
        return f": {'|'.join(map(str, schema['enum']))}"
    if schema.get("type") != "array":
        return ""
    inner = _keys(schema.get("items", {}))
    return f": [{{{inner}}}]" if inner else ": [...]"


@click.command()
@json_option
@click.pass_obj
def plugins(launcher: Launcher, in_json: bool) -> None:
    """List the plugins: which the preset switches on, and which failed to load."""
    rows = _read(launcher, _plugin_rows)
    if in_json:
        echo_json(rows)
        return
    width = max((len(row["name"]) for row in rows), default=0)
    colours = {"driver": "green", "on": "green", "failed": "red"}
    for row in rows:
        state = click.style(f"{row['state']:9}", fg=colours.get(row["state"]))
        click.echo(f"{inert(row['name']):{width}}  {state}  {inert(row['origin'])}".rstrip())
        if row["error"]:
            click.echo(indented(row["error"], width + 2))


def _plugin_rows(session: Session) -> list[dict[str, Any]]:
    named = session.dispatcher.plugins
    rows = []
    for name, plugin in {**named, **session.installed}.items():
        state = "on" if name in named else "installed"
        state = "driver" if name == session.preset.core.driver else state
        rows.append(
            {
                "name": name,
                "state": "failed" if plugin.error else state,
                "named": name in named,
                "origin": plugin.origin,
                "hooks": sorted(plugin.hooks),
                "error": plugin.error or None,
            }
        )
    return rows


@click.command()
@json_option
@click.pass_obj
def config(launcher: Launcher, in_json: bool) -> None:
    """Show the preset with all its settings, as YAML that --preset accepts."""
    preset = _read(launcher, lambda session: session.preset)
    values = {"extends": None, **_every_key(preset.core)}
    values |= {name: _every_key(section) for name, section in preset.sections.items() if section}
    if in_json:
        echo_json(values)
        return
    for origin in preset.origins:
        click.echo(f"# from {' '.join(inert(origin).splitlines())}")
    click.echo(yaml.safe_dump(values, allow_unicode=True, sort_keys=False, width=100), nl=False)


def _every_key(settings: object) -> dict[str, Any]:
    return dict.fromkeys(fields_of(type(settings))) | dict(as_json(settings))
