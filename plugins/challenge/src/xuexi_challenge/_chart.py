"""Charts: bars of eighth notes on two lanes, in phrases that repeat as a tune's do."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from attrs import frozen

STEPS_IN_BAR = 8
REST_STEPS = 2
"""A lane stays empty for a beat after each note, so that one finger can play it."""

_Figure = tuple[int, int, int]
"""A note as its step, its lane, and the steps for which it is held."""

_OPENING: list[_Figure] = [(0, 0, 0), (0, 1, 0), (4, 0, 3)]


@frozen
class Note:
    lane: int
    at: int
    """Milliseconds from the first beat."""
    until: int
    """The tail of a hold; the same as ``at`` for a tap."""


@frozen
class Chart:
    seed: int
    bpm: int
    perfect_ms: int
    good_ms: int
    notes: tuple[Note, ...]


def make_chart(difficulty: float, seed: int, max_notes: int = 360) -> Chart:
    bpm = round(150 + 80 * difficulty)
    total = min(round(72 + 288 * difficulty**0.85), max_notes)
    step_ms = 30_000 / bpm
    notes = tuple(
        Note(lane, round(step * step_ms), round((step + held) * step_ms))
        for step, lane, held in islice(_figures(difficulty, Random(seed)), total)
    )
    return Chart(seed, bpm, round(46 - 16 * difficulty), round(125 - 40 * difficulty), notes)


def _figures(difficulty: float, random: Random) -> Iterator[_Figure]:
    """The notes of the bars, less those for which no finger is free."""
    free_at = [0, 0]
    held_until = [-1, -1]
    for number, bar in enumerate(_bars(difficulty, random)):
        for offset, lane, held in bar:
            step = number * STEPS_IN_BAR + offset
            beside_a_hold = step <= held_until[1 - lane]
            if step >= free_at[lane] and (difficulty >= 0.5 or not beside_a_hold):
                free_at[lane] = step + held + REST_STEPS
                held_until[lane] = step + held if held else -1
                yield step, lane, held


def _bars(difficulty: float, random: Random) -> Iterator[list[_Figure]]:
    """After the opening, phrases of a motif, its repeat, its mirror image and a turn."""
    yield _OPENING
    for phrase in count():
        busy = difficulty + min(phrase, 3) * 0.05
        motif = _motif(busy, random)
        yield from (motif, motif, [(step, 1 - lane, held) for step, lane, held in motif])
        yield _motif(busy + 0.1, random, holds=2)


def _motif(busy: float, random: Random, holds: int = 1) -> list[_Figure]:
    figures: list[_Figure] = []
    lane = random.randrange(2)
    for step in range(STEPS_IN_BAR):
        on_beat = step % 2 == 0
        chance = 1 if step == 0 else 0.7 + 0.3 * busy if on_beat else 0.85 * busy
        if random.random() >= chance:
            continue
        if (figures and figures[-1][0] == step - 1) or random.random() < 0.6:
            lane = 1 - lane
        roll = random.random()
        if on_beat and roll < 0.06 + 0.22 * busy:
            figures += [(step, 0, 0), (step, 1, 0)]
        elif on_beat and roll > 1 - holds * (0.08 + 0.1 * busy):
            figures.append((step, lane, random.choice((2, 3))))
        else:
            figures.append((step, lane, 0))
    return figures
