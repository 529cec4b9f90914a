"""Giving the lead words in place of the picture that eye_shot, or any other tool, returns."""

from __future__ import annotations

from attrs import evolve
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Call, Image, Result

from xuexi_vision._channels import Channels, Reading
from xuexi_vision._results import picture_file

PROMPT = (
    "This is part of a web page, {0.width} by {0.height} pixels. Transcribe its text exactly, "
    "describe any figure in full, and give the coordinates (x,y) of what can be clicked. "
    "Do not answer any question in it."
)


class Narrator:
    def __init__(self, channels: Channels, *, keep_pictures: bool) -> None:
        self._channels = channels
        self._keep_pictures = keep_pictures
        self._owed: dict[str, Result] = {}
        """By file, pictures that eye_shot counts as sent although their reading never came."""

    @hookimpl
    async def xuexi_after_result(self, call: Call, result: Result) -> Result | None:
        if call.parent or call.tool.role != "lead":
            return None
        file = picture_file(result)
        if file and result.data.get("unchanged") and file in self._owed:
            owed = self._owed[file]
            news = result.text.splitlines()[:-1]  # The last line says "Unchanged".
            result = evolve(owed, text="\n".join([*news, owed.text.splitlines()[-1]]))
        if not result.images:
            return None
        if file:
            self._owed[file] = result
        images = result.images if self._keep_pictures else ()
        try:
            readings = [await self._read(call, image) for image in result.images]
        except XuexiError as error:
            text = f"{result.text}\n{error.category} {error.code}: {error}"
            # A call that changed something must not look as if it had failed.
            failed = call.tool.read_only and not images
            return evolve(result, text=text, images=images, error=error if failed else None)
        self._owed.pop(file or "", None)
        text = "\n".join([result.text, *(reading.for_model() for reading in readings)])
        whole = Reading(readings[0].channel, "\n\n".join(reading.text for reading in readings))
        call.host.record("reading", channel=whole.channel, text=whole.text)
        return evolve(result, text=text, data={**result.data, **whole.as_json()}, images=images)

    async def _read(self, call: Call, image: Image) -> Reading:
        return await self._channels.read(call, image, PROMPT.format(image))
