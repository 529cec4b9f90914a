"""``xuexi model``: choose a model, try it, and keep the choice and its key."""

from __future__ import annotations

import asyncio
import re
import sys
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import attrs
import click
import llm
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import ModelSpec

from xuexi_llm._checks import try_model
from xuexi_llm._choice import (
    DEFAULT_MODEL,
    find_backend,
    find_key,
    find_model,
    is_web_address,
    save_choice,
)
from xuexi_llm._compatible import DEEPSEEK_KEY_NAME, DEEPSEEK_VISION, is_loopback

if TYPE_CHECKING:
    from xuexi_hookspecs.commands import Launcher
    from xuexi_hookspecs.services import Store

_MENU = """\
Which model should xuexi use?
  1  DeepSeek (needs only a key)
  2  An OpenAI-compatible server, hosted or on this machine
  3  Another model that llm knows"""


@click.command()
@click.argument("name", required=False)
@click.option("--base-url", metavar="URL", help="An OpenAI-compatible server that has NAME.")
@click.option("--key-env", metavar="VARIABLE", help="The name under which its key is kept.")
@click.option("--vision/--no-vision", default=None, help="Whether it reads pictures.")
@click.option("--new-key", is_flag=True, help="Ask for a key even if one is set.")
@click.option("--list", "listing", is_flag=True, help="List the models that can call tools.")
@click.pass_obj
def model(
    launcher: Launcher,
    name: str | None,
    base_url: str | None,
    key_env: str | None,
    vision: bool | None,
    new_key: bool,
    listing: bool,
) -> None:
    """Choose the model for presets that name none, store its key and try it.

    Without NAME it asks. A key is typed or piped in, and kept in llm's key store. Nothing is saved
    unless the model works.
    """
    if listing:
        click.echo("\n".join(_tool_models()))
        return
    if name:
        spec = ModelSpec(id=name, base_url=base_url, key_env=key_env, vision=vision)
    elif base_url or key_env or vision is not None:
        raise click.UsageError("Give the model's NAME too.")
    else:
        spec = _ask_for_model()
    home = asyncio.run(_home(launcher))
    _prove(spec, new_key)
    save_choice(home, spec)
    click.echo(f"xuexi now uses {spec.id} wherever a preset names no model.")


async def _home(launcher: Launcher) -> Store:
    async with launcher.open() as session:
        return session.home


def _tool_models() -> list[str]:
    known = (entry.model or entry.async_model for entry in llm.get_models_with_aliases())
    return list(dict.fromkeys([*DEEPSEEK_VISION, *(m.model_id for m in known if m.supports_tools)]))


def _ask_for_model() -> ModelSpec:
    click.echo(_MENU)
    choice = click.prompt("Choose", type=click.IntRange(1, 3), default=1)
    if choice == 1:
        return ModelSpec(id=DEFAULT_MODEL)
    if choice == 2:
        return _ask_for_server()
    click.echo(click.wrap_text(", ".join(_tool_models()), width=100))
    click.echo("Other providers come as llm plugins, such as llm-anthropic and llm-gemini.")
    return ModelSpec(id=click.prompt("Model", value_proc=_known_name))


def _known_name(text: str) -> str:
    try:
        find_backend(ModelSpec(id=text.strip()))
    except XuexiError as error:
        raise click.UsageError(error.message) from None
    return text.strip()


def _address(text: str) -> str:
    if not is_web_address(text.strip()):
        raise click.UsageError("Write it like http://127.0.0.1:11434/v1.")
    return text.strip().removesuffix("/chat/completions")


def _ask_for_server() -> ModelSpec:
    url = click.prompt("Its address (often ends in /v1)", value_proc=_address)
    name = click.prompt("The model's name there").strip()
    vision = click.confirm("Does it read pictures?", default=DEEPSEEK_VISION.get(name, False))
    spec = ModelSpec(id=name, base_url=url, vision=vision)
    if not click.confirm("Does it need a key?", default=not is_loopback(url)):
        return spec
    # Named after the server, so that one server's key is never sent to another.
    server = re.sub(r"\W", "_", urlsplit(url).netloc.rpartition("@")[2], flags=re.ASCII)
    return attrs.evolve(spec, key_env=f"KEY_FOR_{server.upper()}")


def _prove(spec: ModelSpec, new_key: bool) -> None:
    """Try the model, asking for its key if there is none or it is refused; then store the key."""
    backend = find_backend(spec)
    name = backend.needs_key
    missing = name and (new_key or not find_key(name, backend.key_env_var))
    typed = _ask_for_key(name) if name and missing else None
    while True:
        click.echo(f"Trying {spec.id}...")
        try:
            click.echo(f"It works: {asyncio.run(try_model(find_model(spec, typed)))}.")
            break
        except XuexiError as error:
            if not (name and error.details.get("status") == 401 and _at_terminal()):
                raise
            click.echo("The server refused that key.")
            typed = _ask_for_key(name)
    if name and typed:
        _store_key(name, typed)


def _at_terminal() -> bool:
    return sys.stdin.isatty()


def _ask_for_key(name: str) -> str:
    if name == DEEPSEEK_KEY_NAME:
        click.echo("Make a key at https://platform.deepseek.com/api_keys")
    if _at_terminal():
        return str(click.prompt("Paste the key (it is not shown)", hide_input=True)).strip()
    if key := sys.stdin.readline().strip():
        return key
    hint = "Run this in a terminal, or pipe the key in."
    raise XuexiError("USAGE", "NO_MODEL", f"The key `{name}` is not set.", hint)


def _store_key(name: str, key: str) -> None:
    from llm.cli import keys_set

    click.get_current_context().invoke(keys_set, name=name, value=key)
    click.echo(f"The key is stored as `{name}` in {llm.user_dir() / 'keys.json'}")
