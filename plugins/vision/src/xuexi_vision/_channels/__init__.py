"""The built-in channels, and the choice among all that the preset's plugins offer."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Channel, Model
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Check, Host
from xuexi_hookspecs.tools import Call, Image

from xuexi_vision import Settings

AUTO = "auto"
MOST_CHARACTERS = 20_000
_NAME_A_MODEL = "name a model that reads pictures under vision.model"
_INSTALL_OCR = "install xuexi with its `ocr` extra"


@frozen
class Reading:
    channel: str
    text: str

    def for_model(self) -> str:
        cut = "\nThe rest is cut off: look at a smaller part." * (len(self.text) > MOST_CHARACTERS)
        return untrusted(self.text[:MOST_CHARACTERS], "picture") + cut

    def as_json(self) -> dict[str, str]:
        return {"channel": self.channel, "description": self.text}


class Channels:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings

    @hookimpl
    def xuexi_add_channels(self, register: Callable[[Channel], None]) -> None:
        # Other plugins use the first channel, so the first stands for the user's choice.
        register(Channel(AUTO, self._by_choice))
        register(Channel("model", self._by_model))
        register(Channel("ocr", self._by_ocr))

    @hookimpl
    def xuexi_add_checks(self, register: Callable[[Check], None]) -> None:
        try:
            name = self._chosen().name
            detail = f"model ({self._model().id})" if name == "model" else name
            if name == "ocr":
                _require_ocr()
        except XuexiError as error:
            register(Check("image channel", False, error.message, error.hint))
        else:
            register(Check("image channel", True, detail))

    async def read(self, call: Call, image: Image, prompt: str) -> Reading:
        """Put a picture to the chosen channel. Raises ``PENDING`` if the caller's time is up."""
        channel = self._chosen()
        key = ("reading", hash(image.data), prompt)
        text = await call.wait(key, lambda: _ask(channel, image, prompt), "the picture to be read")
        return Reading(channel.name, text)

    def _chosen(self) -> Channel:
        name = self._automatic() if self._settings.channel == AUTO else self._settings.channel
        channels = self._host.channels()
        if name not in channels:
            hint = f"Use one of {', '.join(channels)}, or switch on the plugin that offers it."
            raise _no_channel(f"vision.channel: there is no channel {name!r}.", hint)
        return channels[name]

    def _automatic(self) -> str:
        if self._settings.model:
            return "model"
        with suppress(XuexiError):
            self._model()
            return "model"
        if _has_ocr():
            return "ocr"
        hint = f"The user must {_INSTALL_OCR}, or {_NAME_A_MODEL}."
        raise _no_channel("Nothing is set up to read pictures.", hint)

    def _model(self) -> Model:
        model = self._host.model(self._settings.model)
        if not model.vision:
            hint = f"The user must {_NAME_A_MODEL}, with `vision: true` if it is on their server."
            raise _no_channel(f"{model.id} is not known to read pictures.", hint)
        return model

    async def _by_choice(self, image: Image, prompt: str) -> str:
        return await _ask(self._chosen(), image, prompt)

    async def _by_model(self, image: Image, prompt: str) -> str:
        from xuexi_vision._channels.model import describe

        return await describe(self._host, self._model(), image, prompt)

    async def _by_ocr(self, image: Image, prompt: str) -> str:
        _require_ocr()
        from xuexi_vision._channels.ocr import describe

        return await describe(image, prompt)


async def _ask(channel: Channel, image: Image, prompt: str) -> str:
    hint = "Try once more; if it happens again, tell the user."
    try:
        text = (await channel.describe(image, prompt)).strip()
    except XuexiError:
        raise
    except Exception as error:  # Any plugin may offer a channel.
        message = f"The channel {channel.name} failed: {type(error).__name__}: {error}."
        raise XuexiError("TOOL", "CHANNEL_FAILED", message, hint) from error
    if not text:
        raise XuexiError(
            "TOOL", "CHANNEL_FAILED", f"The channel {channel.name} gave no text.", hint
        )
    return text


def _has_ocr() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def _require_ocr() -> None:
    if not _has_ocr():
        raise _no_channel("RapidOCR is not installed.", f"The user must {_INSTALL_OCR}.")


def _no_channel(message: str, hint: str) -> XuexiError:
    return XuexiError("TOOL", "NO_CHANNEL", message, hint)
