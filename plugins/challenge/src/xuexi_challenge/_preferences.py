"""What the person sets on the page. The page cannot keep it, since its port is new each time."""

from __future__ import annotations

from typing import Any

from attrs import asdict, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import arg

from xuexi_challenge._settings import Language

FILE = "challenge.json"
VERSION = 1


@frozen
class Preferences:
    language: Language | None = arg("", None)
    muted: bool = arg("", False)
    latency_ms: int = arg("", 0, low=-300, high=300)


def load(host: Host) -> Preferences:
    try:
        return host.structure(host.home.load(FILE, VERSION) or {}, Preferences, FILE)
    except XuexiError as error:  # no reason to stop a task
        host.person.tell(str(error))
        return Preferences()


def change(host: Host, old: Preferences, changes: dict[str, Any]) -> Preferences:
    new = host.structure(asdict(old) | changes, Preferences, "the page")
    host.home.save(FILE, VERSION, asdict(new), durable=False)
    return new
