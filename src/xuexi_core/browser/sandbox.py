"""Running the page script, and putting its refusals into words."""

from __future__ import annotations

import asyncio
import json
from functools import cache
from importlib.resources import files
from typing import Any

from xuexi_hookspecs.driver import Frame
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted

from xuexi_core.browser.link import Link
from xuexi_core.browser.numbers import Ref, stale

SHADOW_DEPTH = 5
_FIRST = ("words.js", "dom.js", "memory.js")
_LAST = "api.js"

_REFUSALS = {
    "covered": ("COVERED", "It is covered by:", "Close that first: its button, Escape or a click."),
    "hidden": ("NOT_VISIBLE", "It cannot be seen now.", "Open what holds it, or call eye_see."),
    "disabled": ("DISABLED", "It is disabled.", "The page wants something else first: eye_see."),
    "outside": ("NOT_VISIBLE", "That point is outside the page.", "Take a picture: eye_shot."),
    "loading": ("LOADING", "The frame there has not loaded.", "Try again shortly."),
    "no_focus": ("NO_FOCUS", "It does not take the focus.", "Try hand_click on it first."),
    "no_area": ("STALE", "That is no longer a question.", "Call eye_see for fresh numbers."),
    "no_script": ("NO_SCRIPT", "The plugin's script is not loaded.", ""),
    "too_large": (
        "TOO_LARGE",
        "The page is past the limit of",
        "eye_shot shows it; hand_goto leaves it.",
    ),
}


@cache
def _source() -> str:
    """The page script: its files in one scope, those that others build on first."""
    folder = files("xuexi_core.browser") / "js"
    names = sorted(each.name for each in folder.iterdir() if each.name.endswith(".js"))
    middle = [name for name in names if name not in (*_FIRST, _LAST)]
    body = "\n".join((folder / name).read_text("utf-8") for name in (*_FIRST, *middle, _LAST))
    return f'(() => {{"use strict";\n{body}\n}})()'


def refusal(answer: dict[str, str]) -> XuexiError:
    """The error for what the page script refused."""
    if answer["error"] == "stale":
        return stale()
    if answer["error"] == "several":
        hint = "Answer it with hand_pick or hand_drag; eye_list numbers each option."
        return XuexiError("USAGE", "WRONG_KIND", "That is a whole question, not one control.", hint)
    code, message, hint = _REFUSALS[answer["error"]]
    if detail := answer.get("detail"):
        message += f" {untrusted(detail) if code == 'COVERED' else detail + '.'}"
    return XuexiError("WORLD", code, message, hint)


class Sandbox:
    """The page script in each frame of the bound tab."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._introduced: dict[str, set[str]] = {}
        """For each frame that has the script, the child frames whose owners it knows."""

    async def call(self, frame: str, name: str, *args: Any, gesture: bool = False) -> Any:
        """Call a function of the page script."""
        return (await self.call_in(frame, None, name, *args, gesture=gesture))[1]

    async def on(self, ref: Ref, name: str, *args: Any, gesture: bool = False) -> Any:
        """Call a function with a thing's id first, if its document is still there."""
        self._link.check_open(ref.tab)
        try:
            _, answer = await self.call_in(
                ref.frame, ref.document, name, ref.id, *args, gesture=gesture
            )
        except XuexiError:
            self._link.check_open(ref.tab)
            raise
        return answer

    async def call_in(
        self, frame: str, document: str | None, name: str, *args: Any, gesture: bool = False
    ) -> tuple[str, Any]:
        """As :meth:`call`, in one given document if it is named. Gives the document's token too."""
        expression = f"globalThis.xuexi?.call(...{json.dumps([name, args, document])})"
        try:
            text = await self.evaluate(frame, expression, gesture)
            if text is None and document is None:
                text = await self.evaluate(frame, f"{self._starter(frame)};{expression}", gesture)
        except XuexiError as error:
            raise (stale() if document and error.code == "FRAME_GONE" else error) from None
        if text is None:
            raise stale()
        token, answer = json.loads(text)
        if isinstance(answer, dict) and "error" in answer:
            raise refusal(answer)
        return token, answer

    async def evaluate(self, frame: str, expression: str, gesture: bool = False) -> Any:
        return await self._link.ask(
            "xuexi_evaluate", frame=frame, expression=expression, gesture=gesture
        )

    async def prepare(self, frame: str, frames: dict[str, Frame]) -> None:
        """Tell the script what it cannot find out itself: listeners, and which frame is where."""
        await self.introduce(frame, frames)
        if "listeners" in self._link.capabilities:
            receiver = "function (...nodes) { xuexi.knowListeners(nodes) }"
            await self._link.ask("xuexi_listeners", frame=frame, receiver=receiver)

    async def introduce(self, frame: str, frames: dict[str, Frame]) -> None:
        """Tell the script which element holds each child frame that it does not know yet."""
        if frame not in self._introduced:
            await self.call(frame, "pressState")
        known = self._introduced.setdefault(frame, set())
        children = {each.id for each in frames.values() if each.parent == frame}
        await asyncio.gather(*(self._introduce(child, known) for child in children - known))

    async def open_closed_roots(self, frame: str) -> None:
        """Hand the script the closed shadow roots of the elements that it suspects."""
        hosts = "xuexi.takeSuspects()"
        if "closed_roots" not in self._link.capabilities:
            await self.evaluate(frame, f"{hosts}.length")
            return
        receiver = "function (...roots) { xuexi.knowRoots(roots) }"
        await self._link.ask("xuexi_closed_roots", frame=frame, hosts=hosts, receiver=receiver)

    async def open_all_roots(self, frame: str) -> None:
        """Open the closed shadow roots that are suspected, and then those within them."""
        for _ in range(SHADOW_DEPTH):
            if not await self.call(frame, "suspects"):
                return
            await self.open_closed_roots(frame)

    def forget(self, frame: str) -> None:
        """A frame's document has gone, and the script with it."""
        self._introduced.pop(frame, None)

    def keep(self, frames: set[str]) -> None:
        """Forget all but these frames."""
        for frame in self._introduced.keys() - frames:
            self.forget(frame)

    def _starter(self, frame: str) -> str:
        self._introduced[frame] = set()
        knows = json.dumps("listeners" in self._link.capabilities)
        return f"globalThis.xuexi || {_source()};xuexi.start({knows})"

    async def _introduce(self, child: str, known: set[str]) -> None:
        receiver = f"function (owner) {{ xuexi.knowOwner(owner, {json.dumps(child)}) }}"
        try:
            await self._link.ask("xuexi_frame_owner", frame=child, receiver=receiver)
        except XuexiError as error:
            if error.code != "FRAME_GONE":
                raise
        else:
            known.add(child)
