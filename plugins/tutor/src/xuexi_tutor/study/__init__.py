"""The guard of the study preset: the course's questions are the person's alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.tools import arg

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Host

XUEXI_API = 1


@frozen
class Settings:
    theirs: tuple[str, ...] = arg("More phrases that mark a control as the person's to press", ())
    dismiss: tuple[str, ...] = arg("More labels of a control that only closes a popup", ())


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_tutor.study._guard import HandsOff
    from xuexi_tutor.study._teaching import OwnWork
    from xuexi_tutor.study._words import Words

    register(HandsOff(host, Words(settings)))
    register(OwnWork())
