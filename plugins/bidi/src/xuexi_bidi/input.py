"""Trusted pointer, key and text input."""

from __future__ import annotations

import itertools
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Chord, PointerStep
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi import scripts, system
from xuexi_bidi.tab import BoundTab
from xuexi_bidi.wire import Json

_NAMED = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "Pause": "\ue00b",
    "Escape": "\ue00c",
    "PageUp": "\ue00e",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Insert": "\ue016",
    "Delete": "\ue017",
    "Meta": "\ue03d",
    **{f"F{n}": chr(0xE030 + n) for n in range(1, 13)},
}


class Input:
    def __init__(self, tab: BoundTab, *, system_access: bool) -> None:
        self._tab = tab
        self._system_access = system_access
        self._held = False
        self._dragging = False

    async def pointer(self, frame: str, steps: Sequence[PointerStep]) -> None:
        """A click is sent whole. A drag is watched from its first move, and ended step by step."""
        await self._prepare()
        batch: list[PointerStep] = []
        for step in steps:
            if self._held and step.kind == "move" and not self._dragging:
                await self._point(frame, batch)
                await self._drag(frame, "watch")
                batch, self._dragging = [], True
            batch.append(step)
            if step.kind in ("down", "up"):
                self._held = step.kind == "down"
            if step.kind == "up" and self._dragging:
                self._dragging = False
                await self._point(frame, batch[:-1])
                await self._drag(frame, "drop")
                await self._point(frame, [step])
                await self._drag(frame, "end")
                batch = []
        await self._point(frame, batch)

    async def keys(self, frame: str, chords: Sequence[Chord]) -> None:
        strokes = [key_actions(chord) for chord in chords]
        if await self._prepare():
            # An open <select> is a menu of the browser's own, which the protocol's keys go past.
            plain = itertools.takewhile(lambda chord: not chord.modifiers, chords)
            keys = json.dumps([chord.key for chord in plain])
            strokes = strokes[await system.run(self._tab.wire, "system-menu", self._tab.id, keys) :]
        await self._perform(frame, key=[action for stroke in strokes for action in stroke])

    async def insert_text(self, frame: str, text: str) -> None:
        await self._prepare()
        await self._tab.sandboxes.call(frame, scripts.source("insert-text"), text)

    async def _prepare(self) -> bool:
        """Give the page the focus, as a person's click would. True if a <select> is open."""
        if not self._system_access or self._held:
            return False
        return bool(await system.run(self._tab.wire, "system-focus", self._tab.id))

    async def _drag(self, frame: str, stage: str) -> None:
        with _given():
            await self._tab.sandboxes.call(frame, scripts.source("finish-drag"), stage)

    async def _point(self, frame: str, steps: Sequence[PointerStep]) -> None:
        """The two devices act in step, so each pauses while the other has its turn."""
        mouse: list[Json] = []
        wheel: list[Json] = []
        for step in steps:
            if step.kind == "wheel":
                turn = {"x": int(step.x), "y": int(step.y), "deltaY": round(step.delta_y)}
                wheel += [{"type": "pause"}] * (len(mouse) - len(wheel))
                wheel.append({"type": "scroll", "deltaX": 0, **turn})
                mouse.append({"type": "pause"})
            elif step.kind == "move":
                mouse.append({"type": "pointerMove", "x": step.x, "y": step.y})
            else:
                mouse.append({"type": f"pointer{step.kind.title()}", "button": 0})
        await self._perform(frame, pointer=mouse, wheel=wheel)

    async def _perform(self, frame: str, **devices: list[Json]) -> None:
        used = [{"type": name, "id": name, "actions": its} for name, its in devices.items() if its]
        if used:
            with _given():
                send = self._tab.sandboxes.send
                await send(frame, "input.performActions", context=frame, actions=used)


@contextmanager
def _given() -> Iterator[None]:
    """Input that removes its own frame has been given all the same."""
    try:
        yield
    except XuexiError as error:
        if error.code != "FRAME_GONE":
            raise


def key_actions(chord: Chord, platform: str = sys.platform) -> list[Json]:
    """Press the modifiers, press and release the key, and release the modifiers."""
    held: list[str] = sorted(chord.modifiers)
    if chord.key == "a" and held in (["Control"], ["Meta"]):
        held = ["Meta" if platform == "darwin" else "Control"]
    if chord.key not in _NAMED and not (len(chord.key) == 1 and chord.key.isprintable()):
        raise faults.bad_key(chord.key, list(_NAMED))
    values = [_NAMED.get(key, key) for key in (*held, chord.key)]
    downs = [{"type": "keyDown", "value": value} for value in values]
    return [*downs, *({"type": "keyUp", "value": value} for value in reversed(values))]
