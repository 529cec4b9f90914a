"""The iron rules: what xuexi never does, whatever the model or the page asks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import arg

from xuexi_gate.words import Words

XUEXI_API = 1


@frozen
class Settings:
    goto: Literal["open", "listed"] = arg(
        "open: the hosts of open tabs and allowed_hosts. listed: any host, unless allowed_hosts "
        "names some",
        "open",
    )
    allowed_hosts: tuple[str, ...] = arg("Such as example.org, *.example.org or host:8080", ())
    isolated_anywhere: bool = arg("A tab without the person's cookies may go to any host", False)
    max_rate: float = arg("The fastest that media may be played", 1.0, low=1, high=16)
    require_camera_watch: bool = arg("Do nothing with a driver that cannot see camera use", True)
    repeat_limit: int = arg("Calls in a row that bring nothing new; 0 for no limit", 24, low=0)
    daily_minutes: float = arg("Working time in a day", 600.0, low=0)
    daily_submissions: int = arg("Hand-ins in a day; each Check button is one", 600, low=0)
    words: Words = arg("Phrases to add; seek, speed and start matter here", Words())

    def __attrs_post_init__(self) -> None:
        for host in self.allowed_hosts:
            if "/" in host or not host.strip():
                raise ValueError(f"allowed_hosts takes host names such as example.org: {host!r}")


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_gate.rules.breaker import Breaker
    from xuexi_gate.rules.hosts import Hosts
    from xuexi_gate.rules.media import Media
    from xuexi_gate.rules.personal import Personal
    from xuexi_gate.rules.quota import Quota
    from xuexi_gate.rules.seeking import Seeking
    from xuexi_gate.words import Vocabulary

    vocabulary = Vocabulary(settings.words)
    register(Personal(host, settings.require_camera_watch))
    register(Media(vocabulary, settings.max_rate))
    register(Seeking(vocabulary))
    register(Hosts(host, settings))
    register(Breaker(settings.repeat_limit))
    register(Quota(host.home, vocabulary, settings))
