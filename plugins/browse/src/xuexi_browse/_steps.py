"""The arguments of browser_act."""

from __future__ import annotations

from typing import Literal

from attrs import frozen
from xuexi_hookspecs.tools import arg

from xuexi_browse._refs import Ref, number

MAX_TYPED = 500

Verb = Literal[
    "click",
    "dblclick",
    "hover",
    "focus",
    "fill",
    "type",
    "press",
    "select",
    "check",
    "uncheck",
    "scroll",
    "drag",
    "select_text",
    "upload",
]
POINTING = ("click", "dblclick", "hover")

_NEEDS: dict[str, tuple[str, ...]] = {
    "focus": ("ref",),
    "fill": ("ref", "text"),
    "type": ("text",),
    "press": ("text",),
    "select": ("ref", "text|values"),
    "check": ("ref",),
    "uncheck": ("ref",),
    "drag": ("ref|x", "to|path"),
    "select_text": ("ref|text",),
    "upload": ("ref", "text|values"),
    **dict.fromkeys(POINTING, ("ref|x|text",)),
}


@frozen
class Step:
    action: Verb = arg()
    ref: Ref | None = arg("Such as @e12", None)
    text: str | None = arg(
        "The text, keys, option or file; for a click with no ref, the words to click",
        None,
        high=100_000,
    )
    values: list[str] | None = arg("Several options or files", None, high=200)
    x: float | None = arg("In the viewport, or from ref's top left corner", None)
    y: float | None = arg("", None)
    to: Ref | None = arg("The ref to drag onto", None)
    path: list[list[float]] | None = arg(
        "Viewport points [[x,y],...] to drag through and end at", None, low=1, high=200
    )
    in_picture: bool = arg("x, y and path are pixels of the last screenshot", False)
    px: int = arg("To scroll down by; negative is up", 600, low=-100_000, high=100_000)
    times: int = arg("Repeat a click, hover or press", 1, low=1, high=200)
    expect_name: str | None = arg("Act only if ref has this name", None)
    expect_url: str | None = arg("Act only if the address contains this", None)
    wait_for: str | None = arg("First wait until the page shows this text", None, low=1, high=200)
    after_s: float = arg("Begin this long after the step before began", 0, low=0, high=30)

    def __attrs_post_init__(self) -> None:
        for need in _NEEDS.get(self.action, ()):
            if all(getattr(self, name) is None for name in need.split("|")):
                raise ValueError(f"{self.action} needs {need.replace('|', ' or ')}")
        faults = {
            "x and y go together": (self.x is None) != (self.y is None),
            "x and y are for the pointer's actions": self.x is not None
            and self.action not in (*POINTING, "drag"),
            "each point of path is [x, y]": any(len(point) != 2 for point in self.path or ()),
            "expect_name needs ref": self.expect_name is not None and self.ref is None,
            "times is for click, hover and press": self.times > 1
            and self.action not in ("click", "hover", "press"),
            f"type takes 1 to {MAX_TYPED} characters; fill takes more": self.action == "type"
            and not 0 < len(self.text or "") <= MAX_TYPED,
        }
        for fault, found in faults.items():
            if found:
                raise ValueError(fault)

    @property
    def i(self) -> int | None:
        return None if self.ref is None else number(self.ref)

    @property
    def wanted(self) -> list[str]:
        return self.values if self.values is not None else [self.text or ""]


@frozen
class Act(Step):
    then: list[Step] | None = arg("Further steps; the first failure stops them", None, high=50)
    watch_s: float = arg("Afterwards watch this long, reporting each change", 0, low=0, high=30)
    ask_leave: bool = arg("Ask the person to allow the act that was just refused", False)
    session: str | None = arg("By default the one last used", None, low=1, high=60)
