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

_OPENING: list[_Figure] = [(0, 0, 0), (0, 1, 0), (4, 0, 2)]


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
    for number, bar in enumerate(_bars(difficulty, random)):
        yield from ((number * STEPS_IN_BAR + step, lane, held) for step, lane, held in bar)


def _bars(difficulty: float, random: Random) -> Iterator[list[_Figure]]:
    """After the opening, phrases of a motif, its repeat, its mirror image and a turn."""
    yield _OPENING
    for phrase in count():
        busy = difficulty + min(phrase, 3) * 0.05
        motif = _motif(busy, random)
        yield from (motif, motif, [(step, 1 - lane, held) for step, lane, held in motif])
        yield _motif(busy + 0.15, random)


def _motif(busy: float, random: Random) -> list[_Figure]:
    """One bar, which leaves both lanes rested for each of its chords and for the next bar."""
    beats = range(0, STEPS_IN_BAR, 2)
    chords = [step for step in beats if random.random() < 0.06 + 0.16 * busy]
    figures: list[_Figure] = []
    free_at, lane = [0, 0], random.randrange(2)
    for step in range(STEPS_IN_BAR):
        if step in chords:
            figures += [(step, 0, 0), (step, 1, 0)]
            free_at = [step + REST_STEPS] * 2
            continue
        room = next((c for c in chords if c > step), STEPS_IN_BAR) - step - REST_STEPS
        chance = 1 if step == 0 else 0.8 + 0.2 * busy if step in beats else busy
        if step < free_at[lane] or (step >= free_at[1 - lane] and random.random() < 0.6):
            lane = 1 - lane
        if room < 0 or step < free_at[lane] or random.random() >= chance:
            continue
        held = min(room, random.choice((2, 3, 4)))
        if held < 2 or random.random() >= 0.1 + 0.42 * busy:
            held = 0
        figures.append((step, lane, held))
        free_at[lane] = step + held + REST_STEPS
        if held and busy < 0.5:  # an easy chart asks nothing of the other hand meanwhile
            free_at[1 - lane] = max(free_at[1 - lane], step + held + 1)
    return figures
