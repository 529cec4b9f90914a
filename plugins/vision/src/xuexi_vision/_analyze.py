"""analyze_image."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_vision._channels import Channels
from xuexi_vision._results import picture_data, picture_file

DESCRIBE = "Describe this picture, and transcribe all its text exactly."


@frozen
class Analyze:
    image_path: str | None = arg("A file in the workspace; by default the last screenshot", None)
    prompt: str = arg("What you want to know about it", "", high=8000)


class Analysis:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._last_screenshot: str | None = None

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        about = "Have a picture read, and get back text."
        register(Tool("analyze_image", about, Analyze, self._run, browser=False, read_only=True))

    @hookimpl
    def xuexi_after_result(self, call: Call, result: Result) -> None:
        if call.tool.name not in ("analyze_image", "view_image"):
            self._last_screenshot = picture_file(result) or self._last_screenshot

    async def _run(self, call: Call, args: Analyze) -> Result:
        from xuexi_vision._files import read_picture

        name = self._last_screenshot if args.image_path is None else args.image_path
        if name is None:
            message = "No screenshot has been taken in this session."
            raise XuexiError("USAGE", "NO_SCREENSHOT", message, "Take one, or give image_path.")
        image = await asyncio.to_thread(read_picture, call.host.workspace, name)
        image = call.host.store.keep_picture(image)
        reading = await self._channels.read(call, image, args.prompt.strip() or DESCRIBE)
        return Result(reading.for_model(), picture_data(image) | reading.as_json())
