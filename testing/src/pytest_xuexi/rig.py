"""A driver with no host around it, called through pluggy as the host would."""

from __future__ import annotations

import inspect
import itertools
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pluggy
import pytest
from xuexi_hookspecs import specs
from xuexi_hookspecs.driver import Capability, Chord, Event, Frame, PointerStep
from xuexi_hookspecs.errors import XuexiError

from pytest_xuexi.site import Site
from pytest_xuexi.waiting import until

KEEP = "(...nodes) => { (globalThis.kept ??= []).push(...nodes) }"
"""A receiver that leaves what it is given in the sandbox's ``kept``."""
_pages = itertools.count(1)


@contextmanager
def failing(*codes: str) -> Iterator[pytest.ExceptionInfo[XuexiError]]:
    """Expect a ``XuexiError`` with one of these codes."""
    with pytest.raises(XuexiError) as caught:
        yield caught
    assert caught.value.code in codes, caught.value


class Rig:
    def __init__(self, plugin: object, site: Site) -> None:
        self.site = site
        self.events: list[Event] = []
        self._manager = pluggy.PluginManager("xuexi")
        for family in (specs.Contributions, specs.Eye, specs.Hand):
            self._manager.add_hookspecs(family)
        self._manager.register(plugin)

    async def __call__(self, hook: str, /, **arguments: Any) -> Any:
        """Call the hook ``xuexi_<hook>``."""
        answers = getattr(self._manager.hook, f"xuexi_{hook}")(**arguments)
        answer = answers[0] if answers else None
        return await answer if inspect.isawaitable(answer) else answer

    async def attach(self) -> None:
        await self("attach", emit=self.events.append)

    async def needs(self, capability: Capability) -> None:
        if capability not in (await self("driver")).capabilities:
            pytest.skip(f"the driver does not declare {capability}")

    def seen(self, kind: str, **fields: str) -> list[Event]:
        return [
            event
            for event in self.events
            if event.kind == kind and all(getattr(event, k) == v for k, v in fields.items())
        ]

    async def event(self, kind: str, **fields: str) -> Event:
        """Wait for an event."""
        found: list[Event] = await until(lambda: self.seen(kind, **fields))
        return found[-1]

    async def bound(self) -> str:
        (tab,) = [tab for tab in await self("tabs") if tab.bound]
        return str(tab.id)

    async def top(self) -> str:
        return str((await self("frames"))[0].id)

    async def frame(self, path: str) -> Frame:
        """Wait for the frame whose address ends with ``path`` to load."""

        async def probe() -> Frame | None:
            frames = await self("frames")
            return next((f for f in frames if f.url.endswith(path) and not f.loading), None)

        frame: Frame = await until(probe)
        await self.until("document.readyState === 'complete'", frame.id)
        return frame

    async def goto(self, url: str) -> str:
        """Load a page, forget the events so far, and return the top frame."""
        self.events.clear()
        await self("navigate", url=url, action=None)
        top = await self.top()
        await until(lambda: self.kinds(top)[-1:] == ["loaded"])
        self.events.clear()
        return top

    async def show(self, html: str) -> str:
        return await self.goto(self.site.add(f"/rig-{next(_pages)}", f"<!doctype html>{html}"))

    def framed(self, path: str, html: str, host: str = "localhost", delay: float = 0) -> str:
        """An iframe, by default from another site, to put in a page."""
        self.site.add(path, f"<!doctype html>{html}", delay=delay)
        return f'<iframe src="{self.site.url(path, host)}" width=500 height=300></iframe>'

    def kinds(self, frame: str) -> list[str]:
        return [event.kind for event in self.events if event.frame == frame]

    async def evaluate(self, expression: str, frame: str | None = None) -> Any:
        return await self(
            "evaluate", frame=frame or await self.top(), expression=expression, gesture=False
        )

    async def until(self, expression: str, frame: str | None = None) -> Any:
        return await until(lambda: self.evaluate(expression, frame))

    async def centre(self, selector: str, frame: str | None = None) -> tuple[float, float]:
        box = await self.evaluate(
            f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()",
            frame,
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def click(self, selector: str, frame: str | None = None) -> None:
        """Click an element, through the nearest frame that takes input."""
        frames = {each.id: each for each in await self("frames")}
        target = frames[frame or await self.top()]
        x, y = await self.centre(selector, target.id)
        while not target.takes_input:
            await self("frame_owner", frame=target.id, receiver="e => { globalThis.owner = e }")
            target = frames[target.parent]
            left, top = await self.evaluate(
                "(b => [b.x + owner.clientLeft, b.y + owner.clientTop])"
                "(owner.getBoundingClientRect())",
                target.id,
            )
            x, y = x + left, y + top
        steps = [PointerStep("move", x, y), PointerStep("down", x, y), PointerStep("up", x, y)]
        await self("pointer", frame=target.id, steps=steps)

    async def press(self, *keys: str | Chord, frame: str | None = None) -> None:
        chords = [Chord(key) if isinstance(key, str) else key for key in keys]
        await self("keys", frame=frame or await self.top(), chords=chords)
