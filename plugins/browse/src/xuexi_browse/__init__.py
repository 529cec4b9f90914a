"""General browsing: a few narrow tools for any web task."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.models import ModelSpec
from xuexi_hookspecs.tools import arg

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Host

XUEXI_API = 1

RawCommand = Literal["url", "title", "frames", "links", "box", "styles", "selection"]


@frozen
class Settings:
    irreversible: Literal["ask", "allow", "refuse"] = arg(
        "Acts that pay, delete, send or submit: ask the person each time, allow, or refuse", "ask"
    )
    irreversible_words: tuple[str, ...] = arg("More phrases that mark such a control", ())
    screenshot: bool = arg("Offer browser_screenshot", True)
    raw: tuple[RawCommand, ...] = arg("The commands of browser_raw; with none it is absent", ())
    run: bool = arg("Offer browser_run", True)
    judge: ModelSpec | None = arg("The small model that chooses browser_run's steps", None)
    max_steps: int = arg("The most steps of one browser_run", 16, low=1, high=100)


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_add_presets(register: Callable[[str, Path], None]) -> None:
    register("browse", Path(__file__).parent / "presets" / "browse.yaml")


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_browse._leave import Leave
    from xuexi_browse._tools import Tools

    register(Leave(host, settings))
    register(Tools(host, settings))
