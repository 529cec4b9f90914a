"""Pictures, a channel that keeps what it is shown, and stand-ins for other people's programs."""

import asyncio
import io
import os
import sys

from PIL import Image, ImageDraw, ImageFont
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.models import Channel


def lettered(text, size=(420, 120), paper="white", ink="black", mode="RGB", at=(20, 40)):
    picture = Image.new(mode, size, paper)
    ImageDraw.Draw(picture).text(at, text, fill=ink, font=ImageFont.load_default(28))
    return picture


def colours(file):
    with Image.open(file) as picture:
        return {colour for _, colour in picture.convert("RGB").getcolors(2**24)}


class Witness:
    """A third party's channel."""

    XUEXI_API = 1

    def __init__(self):
        self.shown = []
        self.says = "A teapot."
        self.free = asyncio.Event()
        self.free.set()

    @hookimpl
    def xuexi_add_channels(self, register):
        register(Channel("witness", self.describe))

    async def describe(self, image, prompt):
        self.shown.append((Image.open(io.BytesIO(image.data)), prompt))
        await self.free.wait()
        if isinstance(self.says, Exception):
            raise self.says
        return self.says


def stand_in(folder, name, source):
    """Make a program of that name out of Python source."""
    script = folder / f"{name}_source.py"
    script.write_text(source, encoding="utf-8")
    if os.name == "nt":
        (folder / f"{name}.cmd").write_text(f'@"{sys.executable}" "{script}" %*', encoding="utf-8")
    else:
        launcher = f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n'
        (folder / name).write_text(launcher, encoding="utf-8")
        (folder / name).chmod(0o755)
