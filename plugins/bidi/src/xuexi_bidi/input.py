"""Trusted pointer, key and text input."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Chord, PointerStep
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi import scripts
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


async def pointer(tab: BoundTab, frame: str, steps: Sequence[PointerStep]) -> None:
    """The two devices act in step, so each pauses while the other has its turn."""
    mouse: list[Json] = []
    wheel: list[Json] = []
    for step in steps:
        at = {"x": int(step.x), "y": int(step.y)}
        if step.kind == "wheel":
            wheel += [{"type": "pause"}] * (len(mouse) - len(wheel))
            wheel.append({"type": "scroll", **at, "deltaX": 0, "deltaY": round(step.delta_y)})
            mouse.append({"type": "pause"})
        elif step.kind == "move":
            mouse.append({"type": "pointerMove", "x": step.x, "y": step.y})
        else:
            mouse.append({"type": f"pointer{step.kind.title()}", "button": 0})
    await _perform(tab, frame, pointer=mouse, wheel=wheel)


async def keys(tab: BoundTab, frame: str, chords: Sequence[Chord]) -> None:
    await _perform(tab, frame, key=[action for chord in chords for action in key_actions(chord)])


async def insert_text(tab: BoundTab, frame: str, text: str) -> None:
    await tab.sandboxes.call(frame, scripts.source("insert-text"), text)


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


async def _perform(tab: BoundTab, frame: str, **devices: list[Json]) -> None:
    sources = [
        {"type": kind, "id": kind, "actions": acts} for kind, acts in devices.items() if acts
    ]
    try:
        await tab.sandboxes.send(frame, "input.performActions", context=frame, actions=sources)
    except XuexiError as error:
        # Input that removes its own frame has been given all the same.
        if error.code != "FRAME_GONE":
            raise
