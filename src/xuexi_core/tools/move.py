"""The tools that go elsewhere: hand_goto and hand_tab."""

from __future__ import annotations

from typing import Literal

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_core.browser import Browser, travel
from xuexi_core.tools.eye import EyeTools
from xuexi_core.tools.results import with_changes


@frozen
class Goto:
    url: str | None = arg("", None, high=8000)
    action: Literal["back", "reload"] | None = arg("", None)

    def __attrs_post_init__(self) -> None:
        if (self.url is None) == (self.action is None):
            raise ValueError("give either url or action")


@frozen
class TabIndex:
    index: int = arg("As eye_open lists it", low=0)


class MoveTools:
    def __init__(self, browser: Browser, eye: EyeTools) -> None:
        self._parts = browser.parts
        self._eye = eye

    def tools(self) -> list[Tool]:
        return [
            Tool("hand_goto", "Open a url, go back or reload. Shows the page.", Goto, self.goto),
            Tool("hand_tab", "Switch browser tab. Shows the page.", TabIndex, self.tab),
        ]

    async def goto(self, call: Call, args: Goto) -> Result:
        changes = await travel.navigate(self._parts, args.url and args.url.strip(), args.action)
        tab = next(tab for tab in await self._parts.link.tabs() if tab.bound)
        said = "A dialog is open." if self._parts.link.dialog else "Arrived."
        return with_changes(said, changes, url=tab.url)

    async def tab(self, call: Call, args: TabIndex) -> Result:
        tabs = await self._parts.link.tabs()
        if args.index >= len(tabs):
            message = f"There is no tab {args.index}: they run from 0 to {len(tabs) - 1}."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "eye_open lists them.")
        await travel.switch_tab(self._parts, tabs[args.index].id)
        return await self._eye.tabs()
