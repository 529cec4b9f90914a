"""What the commands have in common."""

from __future__ import annotations

import json
from urllib.parse import urlsplit

import click
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.errors import XuexiError

model_option = click.option("-m", "--model", help="The model, instead of the usual one.")


def naming(model: str | None) -> list[str]:
    """The override that chooses a model, for the reviewers too."""
    return [setting("model.id", model)] if model else []


def setting(key: str, value: object) -> str:
    return f"{key}={json.dumps(value, ensure_ascii=False)}"


def web_address(text: str) -> str:
    """An address as people type one, which may lack its scheme."""
    text = text.strip()
    local = text.startswith(("localhost", "127.0.0.1"))
    url = text if "://" in text else f"{'http' if local else 'https'}://{text}"
    parts = urlsplit(url)
    if parts.scheme not in {"http", "https"} or not parts.hostname or " " in parts.netloc:
        raise click.BadParameter(f"{text!r} is not an http or https address.")
    return url


async def allowing(launcher: Launcher, url: str | None) -> list[str]:
    """The override that lets hand_goto reach an address which the user gave, like an open tab's."""
    if not url:
        return []
    async with launcher.open() as session:
        try:
            rules = session.settings("rules")
        except XuexiError:
            return []
    hosts = [*rules.allowed_hosts, urlsplit(url).hostname]
    return [setting("rules.allowed_hosts", hosts)] if rules.goto == "open" else []
