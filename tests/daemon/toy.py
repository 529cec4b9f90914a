"""A plugin with no browser, for testing the ways in. It leaves evidence in the workspace."""

import asyncio
import io
import itertools
import os

import attrs
from PIL import Image as Pillow
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Image, Progress, Result, Tool, arg

XUEXI_API = 1


@attrs.frozen
class Settings:
    greeting: str = arg("", "hello")


@attrs.frozen
class Nothing:
    pass


@attrs.frozen
class Pick:
    i: int = arg("The question")
    choose: list[str] = arg("Its labels")


@attrs.frozen
class Echo:
    text: str | None = arg("Any text", None)
    i: int | None = arg("A number", None)
    rate: float = arg("A rate", 1.0)
    force: bool = arg("A switch", False)
    picks: tuple[Pick, ...] = arg("Some picks", ())
    to: int | str | None = arg("A number or a name", None)


@attrs.frozen
class Wait:
    steps: int = arg("Tenths of a second", 10**6)


class Toy:
    def __init__(self, host, settings):
        self.workspace, self.settings = host.workspace, settings
        self.counter = itertools.count(1)
        self.started_with = os.environ.get("XUEXI_TOY")

    @hookimpl
    def xuexi_add_tools(self, register):
        register(Tool("count", "Count calls.", Nothing, self.count, read_only=True))
        register(Tool("echo", "Give the arguments back.", Echo, self.echo))
        register(Tool("fail", "Fail.", Nothing, self.fail, irreversible=True))
        register(Tool("draw", "Make a picture.", Nothing, self.draw))
        register(Tool("wait", "Take time.", Wait, self.wait))
        register(Tool("judge", "For reviewers.", Nothing, self.count, role="reviewer"))

    @hookimpl
    async def xuexi_stop(self):
        await asyncio.sleep(0.01)
        (self.workspace / "closed").touch()

    async def count(self, call, arguments):
        print("stray print")
        os.write(1, b"stray write\n")
        data = {"n": next(self.counter), "pid": os.getpid(), "greeting": self.settings.greeting}
        data |= {"toy": self.started_with, "other": os.environ.get("OTHER")}
        return Result(f"call {data['n']}", data | {"seconds": call.seconds_left})

    async def echo(self, call, arguments):
        return Result(arguments.text or self.settings.greeting, dict(call.arguments))

    async def fail(self, call, arguments):
        raise XuexiError("WORLD", "NO_LUCK", "It failed.", "Try again.")

    async def draw(self, call, arguments):
        Pillow.new("RGB", (3, 2)).save(png := io.BytesIO(), "PNG")
        return Result("drawn", images=(Image(png.getvalue(), "image/png", 3, 2),))

    async def wait(self, call, arguments):
        (self.workspace / "waiting").touch()
        try:
            for step in range(arguments.steps):
                call.progress(Progress("Waiting", step % 3, 3))
                await asyncio.sleep(0.1)
        except asyncio.CancelledError:
            await asyncio.sleep(0.01)
            (self.workspace / "tidied").touch()
            raise
        return Result("waited")


@hookimpl
def xuexi_add_settings(register):
    register(Settings)


@hookimpl
def xuexi_start(host, settings, register):
    print("stray print at the start")
    register(Toy(host, settings))
