"""Eyes for a model that reads only text. Capturing the screen is the ``desktop`` plugin's job."""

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


@frozen
class Settings:
    channel: str = arg("What turns pictures into text: auto, model, ocr or a plugin's", "auto")
    model: ModelSpec | None = arg("The `model` channel's model; by default the preset's", None)
    lead_gets: Literal["text", "picture", "both"] = arg(
        "What the lead model is given when a tool such as eye_shot takes a picture", "text"
    )


@hookimpl
def xuexi_add_presets(register: Callable[[str, Path], None]) -> None:
    register("vision", Path(__file__).with_name("presets") / "vision.yaml")


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_vision._analyze import Analysis
    from xuexi_vision._channels import Channels
    from xuexi_vision._narrator import Narrator

    channels = Channels(host, settings)
    register(channels)
    register(Analysis(channels))
    if settings.lead_gets != "picture":
        register(Narrator(channels, keep_pictures=settings.lead_gets == "both"))
