"""A guard that leaves spending money to the person."""

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action
from xuexi_hookspecs.tools import arg

XUEXI_API = 1


@frozen
class Settings:
    words: tuple[str, ...] = arg("What marks a control that costs money", ("buy", "购买"))


@frozen
class Thrift:
    settings: Settings

    @hookimpl
    async def xuexi_before_action(self, action: Action) -> None:
        if action.kind not in ("press", "key") or action.target.area is not None:
            return  # An option of a question may say anything.
        if action.chord and action.chord.key not in ("Enter", " "):
            return
        if any(word.casefold() in action.target.label.casefold() for word in self.settings.words):
            raise XuexiError("USAGE", "COSTS_MONEY", "That may cost money.", "Ask the person.")


@hookimpl
def xuexi_add_settings(register):
    register(Settings)


@hookimpl
def xuexi_start(settings, register):
    register(Thrift(settings))
