"""Seeking from outside a player's box, judged by the player's own position."""

import io
import wave

import pytest

from tests.gate.kit import FRANCE, Q1

PLAYER = "<h1>Lesson</h1><div><video id=v src=/a.wav width=400 height=120></video></div>"
SEEK = "onclick='v.currentTime = 100; return false'"
NOTE = "onclick='window.pressed = true; return false'"
LINES = ("Welcome to this lesson on cells", "and on what they are made of", "which ends here")


def recording(site, seconds):
    out = io.BytesIO()
    with wave.open(out, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * seconds)
    site.add("/a.wav", out.getvalue(), "audio/wav")


def rows(*labels, does=SEEK):
    return "<ul>" + "".join(f"<li><a href=# {does}>{text}</a></li>" for text in labels) + "</ul>"


def buttons(*labels, does=SEEK):
    return "".join(f"<p><button {does}>{text}</button></p>" for text in labels)


@pytest.fixture
def show(tab, site):
    async def show(markup, seconds=300):
        recording(site, seconds)
        await tab.show(f"{PLAYER}<h2>More</h2>{markup}")
        await tab.until("v.readyState > 1")

    return show


FORESEEN = {
    "a lone chapter": (rows("01:40 Summary"), ["Summary"]),
    "times last": (rows("Opening 0:00", "Cells (0:45)", "Summary 1:40"), ["Cells", "Summary"]),
    "a time beside its link": (
        f"<ul><li>0:10 <a href=# {SEEK}>Cells</a><li>1:40 <a href=# {SEEK}>Summary</a></ul>",
        ["Summary"],
    ),
    "a titled transcript": (
        f"<div><h3>Transcript</h3><p><span role=button {SEEK}>That ends the lesson.</span></div>",
        ["That ends"],
    ),
    "a named transcript": (f"<div aria-label=字幕>{rows(*LINES)}</div>", ["which ends"]),
    "a marked line": (f"<span role=link data-start=100000 {SEEK}>{LINES[2]}</span>", ["which"]),
    "buttons": (
        buttons("Forward 10 seconds", "+30s", "快进", "Skip intro", "Skip 15s"),
        ["Forward", "+30s", "快进", "Skip intro", "Skip 15s"],
    ),
    "addresses": (
        "<a href=#t=100>One</a> <a href=?t=100>Two</a> <a href=/other?t=1m40s>Three</a> "
        "<a href=/a.wav#t=100,120>Four</a>",
        ["One", "Two", "Three", "Four"],
    ),
}


@pytest.mark.parametrize(("markup", "labels"), FORESEEN.values(), ids=FORESEEN)
async def test_a_seek_that_can_be_foreseen_is_refused(lead, tab, show, markup, labels):
    await show(markup)
    address = await tab.evaluate("location.href")
    for label in labels:
        await lead.no_click(label, code="NO_SEEKING")
        await lead.refused("NO_SEEKING", "hand_press", i=await lead.i(label), keys="Enter")
    assert await tab.evaluate("[v.currentTime, location.href]") == [0, address]


async def test_goto_does_not_start_a_recording_midway(lead, tab, show):
    await show("")
    await lead.areas()
    address = await tab.evaluate("location.href")
    await lead.refused("NO_SEEKING", "hand_goto", url=f"{address}#t=100")
    assert await tab.evaluate("location.href") == address


async def test_chapters_of_a_player_in_a_frame_are_refused(lead, tab, site):
    recording(site, 300)
    site.add("/inner", PLAYER)
    does = "onclick='frames[0].v.currentTime = 100'"
    await tab.show(f"<iframe src=/inner height=250></iframe>{rows('1:40 Summary', does=does)}")
    await lead.areas()
    await lead.no_click("Summary", code="NO_SEEKING")
    assert await tab.evaluate("frames[0].v.currentTime") == 0


LOOK_ALIKES = {
    "lengths last": (
        rows("1. Atoms 01:05", "2. Genes 02:30", "3. Cells 04:12", does=NOTE),
        ["Atoms", "Cells"],
    ),
    "lengths first": (rows("03:05 Atoms", "01:30 Genes", "04:12 Cells", does=NOTE), ["Genes"]),
    "lengths up to this one's": (rows("01:30 Genes", "05:00 Cells", does=NOTE), ["Genes"]),
    "a quiz's buttons": (
        Q1 + buttons("Next", "Skip", "Skip question", "Forward", "Skip (5s)", does=NOTE),
        ["Next", "Skip", "Skip question", "Forward", "Skip (5s)"],
    ),
    "a timer": (
        f"<div>04:59 <button {NOTE}>Hint</button></div><div><button {NOTE}>0:30 Next</button></div>"
        f"<section>0:00 / 5:00 <button {NOTE}>Mute</button></section>",
        ["Hint", "Next", "Mute"],
    ),
    "titles": (rows("Forward pass in 60 seconds", "Warm-up 45s", does=NOTE), ["Forward", "Warm"]),
    "a transcript's tools": (
        f"<div class=transcript>{buttons('Hide transcript', 'Auto-scroll', 'Next', does=NOTE)}"
        f"{rows(*LINES)}</div>",
        ["Hide transcript", "Auto-scroll", "Next"],
    ),
    "addresses": (
        f"<a href=/topic?t=100 {NOTE}>One</a> <a href=?t=1712345678 {NOTE}>Two</a> "
        f"<a href=#t=0 {NOTE}>Three</a> <a href=/lesson/2 {NOTE}>02:10 Four</a>",
        ["One", "Two", "Three", "Four"],
    ),
}


@pytest.mark.parametrize(("markup", "labels"), LOOK_ALIKES.values(), ids=LOOK_ALIKES)
async def test_what_only_looks_like_seeking_stays_free(lead, tab, show, markup, labels):
    await show(markup)
    for label in labels:
        await tab.evaluate("window.pressed = false")
        await lead.click(label)
        assert await tab.evaluate("pressed"), label


async def test_times_are_free_on_a_page_with_no_player(lead, tab):
    await tab.show(f"<iframe srcdoc=Hello></iframe>{rows('09:00 Talk', '10:30 Lab', does=NOTE)}")
    await lead.click("Lab")
    assert await tab.evaluate("pressed")


async def test_an_unforeseen_seek_is_told_and_its_kind_refused(lead, tab, show):
    does = "onclick='v.currentTime += 50; return false'"
    await show(rows("Atoms", "Genes", "Cells", does=does) + buttons("Glossary", does=NOTE))
    reply = await lead.click("Genes")
    assert "jump from 0:00 to 0:50" in reply.text
    for label in ("Genes", "Cells"):
        await lead.no_click(label, code="NO_SEEKING")
    assert "jump" not in (await lead.click("Glossary")).text
    assert await tab.evaluate("[v.currentTime, pressed]") == [50, True]


async def test_a_key_that_turned_out_to_seek_is_refused_from_then_on(lead, tab, show):
    await show("<script>onkeydown = e => { if (e.key == 'n') v.currentTime += 50 }</script>")
    assert "jump from 0:00 to 0:50" in (await lead.do("hand_press", keys="n")).text
    await lead.refused("NO_SEEKING", "hand_press", keys="n")
    assert await tab.evaluate("v.currentTime") == 50


@pytest.mark.parametrize("to", [3, 4])
async def test_what_was_jumped_over_is_played_before_it_is_finished(lead, tab, show, to):
    await show(buttons("Summary", does=f"onclick='v.currentTime = {to}'"), seconds=4)
    await lead.click("Summary")
    assert f"0:00 to 0:0{to} skipped" in (await lead.do("eye_see")).text
    if to < 4:
        data = (await lead.do("hand_play")).data
        assert (data["finished"], data["stopped_by"]) == (False, "skipped")
        assert data["unplayed"] == [[0, 3]]
    data = (await lead.do("hand_play")).data
    assert data["finished"]
    assert "unplayed" not in data
    assert await tab.evaluate("[v.played.length, v.played.start(0), v.played.end(0)]") == [1, 0, 4]


@pytest.mark.parametrize(
    ("label", "script"),
    [
        ("Resume", "v.currentTime = 3"),
        ("Part two", 'v.src = "/a.wav?2"; v.oncanplay = () => { v.currentTime ||= 3 }'),
    ],
)
async def test_a_sites_own_resuming_is_told_and_finishes(lead, tab, show, label, script):
    await show(buttons(label, does=f"onclick='{script}'"), seconds=4)
    assert "jump" not in (await lead.click(label)).text
    await tab.until("v.currentTime == 3")
    reply = await lead.do("hand_play")
    assert reply.data["finished"]
    assert "not played here: 0:00 to 0:03" in reply.text


async def test_an_earlier_jump_is_not_laid_to_a_press(lead, tab, show):
    await show(buttons("Glossary", does=NOTE) + Q1)
    await lead.area(FRANCE)
    await tab.evaluate("new Promise(done => { v.onseeked = () => done(1); v.currentTime = 100 })")
    for _ in range(2):
        assert "jump" not in (await lead.click("Glossary")).text
