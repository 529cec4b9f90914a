from itertools import pairwise
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from xuexi_challenge._chart import Chart, Note, make_chart
from xuexi_challenge._judge import LANE_OF, Input, Judge
from xuexi_challenge._rhythm import SKEW_MS, Rhythm

from tests.challenge.kit import flawless

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
difficulties = st.floats(0, 1)
seeds = st.integers(0, 2**31 - 1)
signs = st.sampled_from([-1, 1])
TAP, HOLD = Note(0, 1000, 1000), Note(0, 1000, 1500)


def chart_of(*notes, difficulty=0):
    real = make_chart(difficulty, 0)
    return Chart(0, real.bpm, real.perfect_ms, real.good_ms, notes)


def judged(chart, *changes):
    judge = Judge(chart)
    for change in changes:
        judge.take(change if isinstance(change, Input) else Input(*change))
    judge.advance(1e9)
    return judge


def grades(chart, *changes):
    return [mark.grade for mark in judged(chart, *changes).marks if mark.kind == "note"]


@pytest.mark.parametrize(
    ("difficulty", "expected"),
    [(0, (150, 72, 46, 125)), (0.5, (190, 232, 38, 105)), (1, (230, 360, 30, 85))],
)
def test_tempo_length_and_windows_follow_the_difficulty(difficulty, expected):
    chart = make_chart(difficulty, 1)
    assert (chart.bpm, len(chart.notes), chart.perfect_ms, chart.good_ms) == expected


@seeded
@given(difficulties, signs, st.floats(0.001, 5))
def test_each_window_includes_its_edge_and_nothing_beyond(difficulty, sign, beyond):
    chart = chart_of(TAP, difficulty=difficulty)
    offsets = (chart.perfect_ms, chart.perfect_ms + beyond, chart.good_ms, chart.good_ms + beyond)
    found = [grades(chart, (1000 + sign * offset, "d", True)) for offset in offsets]
    assert found == [["perfect"], ["good"], ["good"], ["miss"]]


@seeded
@given(st.floats(-500, 499))
@example(0)
@example(0.001)
@example(35)
@example(35.001)
def test_a_hold_may_be_released_up_to_35_ms_early(early):
    released = 1500 - early
    expected = "perfect" if released >= 1500 else "good" if released >= 1465 else "miss"
    assert grades(chart_of(HOLD), (1000, "d", True), (released, "d", False)) == [expected]


def test_a_hold_counts_only_at_its_tail():
    judge = Judge(chart_of(HOLD))
    judge.take(Input(1000, "j", True))
    judge.advance(1499)
    assert (judge.combo, judge.won) == (0, False)
    judge.advance(1500)
    assert (judge.combo, judge.won) == (1, True)


@seeded
@given(difficulties, seeds, st.integers(5, 360), st.randoms(use_true_random=False))
@example(0, 0, 10, Random(0))
def test_a_fifth_may_be_missed_and_not_one_more(difficulty, seed, most, random):
    chart = make_chart(difficulty, seed, most)
    notes = random.sample(chart.notes, len(chart.notes))
    allowed = max(n for n in range(len(notes)) if n * 100 <= 20 * len(notes))
    assert judged(chart, *flawless(notes[allowed:])).won
    assert not judged(chart, *flawless(notes[allowed + 1 :])).won


@seeded
@given(difficulties, seeds)
@example(0, 0)
@example(1, 0)
def test_every_chart_can_be_played_with_one_finger_on_each_lane(difficulty, seed):
    chart = make_chart(difficulty, seed)
    judge = judged(chart, *flawless(chart.notes, tap_ms=120))
    assert judge.counts["perfect"] == judge.best_combo == len(chart.notes)
    for lane in (0, 1):
        notes = [note for note in chart.notes if note.lane == lane]
        assert min(after.at - before.until for before, after in pairwise(notes)) >= 260
    assert chart.notes[-1].until < 90_000


@seeded
@given(difficulties, seeds, st.integers(0, 999))
def test_a_player_anywhere_within_the_window_misses_nothing(difficulty, seed, salt):
    chart = make_chart(difficulty, seed)
    errors = [(n * 37 + salt) % (2 * chart.good_ms + 1) - chart.good_ms for n in range(360)]
    played = [
        Note(note.lane, note.at + error, max(note.until, note.at + error))
        for note, error in zip(chart.notes, errors, strict=False)
    ]
    assert judged(chart, *flawless(played, tap_ms=5)).counts["miss"] == 0


@seeded
@given(difficulties, seeds)
def test_a_chart_is_seeded_and_opens_with_a_chord_and_a_hold(difficulty, seed):
    first, second, third, *_ = make_chart(difficulty, seed).notes
    assert (first.at, second.at, first.lane + second.lane) == (0, 0, 1)
    assert third.until > third.at
    assert make_chart(difficulty, seed) == make_chart(difficulty, seed)


def test_harder_charts_are_denser_in_notes_chords_and_holds():
    def rates(difficulty):
        charts = [make_chart(difficulty, seed).notes for seed in range(30)]
        notes = [note for chart in charts for note in chart]
        time = sum(chart[-1].until for chart in charts)
        chords = sum(a.at == b.at for a, b in pairwise(notes))
        holds = sum(note.until > note.at for note in notes)
        return len(notes) / time, chords / len(notes), holds / len(notes)

    assert all(a < b < c for a, b, c in zip(rates(0.05), rates(0.5), rates(1), strict=True))


@pytest.mark.parametrize("again", ["d", "j", "upper"])
def test_a_lane_that_is_still_down_cannot_be_pressed_again(again):
    chart = chart_of(TAP, Note(0, 1400, 1400))
    assert grades(chart, (1000, "d", True), (1400, again, True)) == ["perfect", "miss"]


def test_a_hold_lasts_while_either_key_of_its_lane_is_down():
    changes = (1000, "d", True), (1100, "j", True), (1200, "d", False)
    assert grades(chart_of(HOLD), *changes) == ["perfect"]


def test_a_stray_press_breaks_the_combo_but_is_no_missed_note():
    judge = judged(chart_of(TAP), (1000, "d", True), (1200, "f", True))
    assert (judge.combo, judge.counts["miss"], judge.won) == (0, 0, True)
    assert judge.marks[-1].kind == "stray"


inputs = st.builds(Input, st.floats(-200, 5000), st.sampled_from(list(LANE_OF)), st.booleans())


@seeded
@given(seeds, st.lists(inputs, max_size=60))
def test_whatever_is_pressed_each_note_is_graded_once(seed, changes):
    judge = judged(make_chart(0.7, seed, 15), *sorted(changes, key=lambda change: change.at))
    assert sorted(mark.note for mark in judge.marks if mark.kind == "note") == list(range(15))


class Table:
    """A game whose clock the test moves."""

    def __init__(self, chart):
        self.ms = -1000
        self.game = Rhythm(chart, lambda: self.ms / 1000)
        self.game.receive({"type": "start", "at": self.ms})

    def wait(self, until_ms):
        self.ms = max(self.ms, until_ms)
        self.game.news()

    def send(self, change):
        self.game.receive({"type": "key", "key": change.key, "down": change.down, "at": change.at})


@seeded
@given(seeds, st.lists(st.integers(0, SKEW_MS - 10), min_size=40, max_size=40))
def test_input_that_arrives_late_is_judged_by_its_timestamp(seed, delays):
    chart = make_chart(1, seed, 20)
    table = Table(chart)
    for change, delay in zip(flawless(chart.notes), delays, strict=True):
        table.wait(change.at + delay)
        assert table.game.passed is not False
        table.send(change)
    table.wait(1e6)
    assert (table.game.passed, table.game.view()["perfect"]) == (True, 20)


@pytest.mark.parametrize("sent_at", [-1000, 60_000])
def test_a_whole_game_cannot_be_sent_at_once(sent_at):
    chart = make_chart(0, 1)
    table = Table(chart)
    table.wait(sent_at)
    for change in flawless(chart.notes):
        table.send(change)
    table.wait(1e6)
    assert table.game.passed is False


def test_a_game_ends_soon_after_it_is_lost():
    chart = make_chart(0, 1)
    table = Table(chart)
    table.wait(chart.notes[14].at + chart.good_ms + SKEW_MS - 1)
    assert table.game.passed is None
    table.wait(table.ms + 2)
    assert table.game.passed is False


def test_the_song_cannot_be_restarted_or_scored_by_the_page():
    table = Table(make_chart(0, 1, 5))
    table.wait(500)
    for message in (
        {"type": "start", "at": -1000},
        {"type": "result", "passed": True, "perfect": 5},
        {"type": "key", "key": "x", "down": True, "at": 0},
        {"type": "key", "key": "d", "down": True, "at": float("nan")},
        {"type": "key", "key": "d", "down": True, "at": 10**400},
    ):
        table.game.receive(message)
    table.wait(500)
    assert (table.game.now, table.game.view()["perfect"]) == (500, 0)
