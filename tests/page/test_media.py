"""Playing video and audio, and reading captions."""

import asyncio
import io
import json
import wave
from pathlib import Path

import pytest
from pytest_xuexi import until

from tests.page.kit import areas, ok, pick, refused
from xuexi_core.browser import playing

ASSETS = Path(__file__).parents[2] / "fixtures" / "libraries" / "assets"
VIDEO = "<video id=v controls width=320 height=180 src=/short></video>"
TELLING = VIDEO.replace("id=v", "onended=\"fetch('/ended', {method: 'POST'})\"")
QUESTION = """<div id=q hidden style="position:absolute;inset:0;background:white">
<p>Which planet is red?</p><label><input type=radio name=p>Venus</label>
<label><input type=radio name=p id=mars>Mars</label>
<p><button onclick="q.hidden = mars.checked">Continue</button></div>"""


def silence(seconds):
    out = io.BytesIO()
    with wave.open(out, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(int(16000 * seconds)))
    return out.getvalue()


def midway(script):
    """Markup that runs a script once, soon after the video starts."""
    return f"""<script>v.ontimeupdate = () => {{
    if (v.currentTime > 0.1) {{ v.ontimeupdate = null; {script} }} }}</script>"""


@pytest.fixture(autouse=True)
def _clips(site):
    site.add("/short", silence(0.4), "audio/wav")
    site.add("/long", silence(120), "audio/wav")
    site.add("/clip", (ASSETS / "clip.webm").read_bytes(), "video/webm")


async def finish(xuexi, **arguments):
    reply = await ok(xuexi, "hand_play", **arguments)
    assert reply.data["finished"], reply.text
    return reply


@pytest.mark.parametrize("framed", [False, True])
async def test_a_library_player_plays_whole_at_1x(framed, libraries, xuexi, tab):
    await tab.goto(libraries.url("videojs", framed=framed))
    await asyncio.to_thread(libraries.wait, "videojs")
    player, submit = await areas(xuexi)
    assert (player["label"], submit["label"]) == ("Welcome to Lake Orvane", "Submit")
    assert "ferry leaves at nine" in (await ok(xuexi, "eye_text", i=player["i"])).text
    await finish(xuexi)
    state = await asyncio.to_thread(libraries.wait, "videojs", lambda now: now["ended"])
    assert (state["ended"], state["seeks"], state["max_rate"]) == (True, 0, 1)
    assert state["played"] > 2.8
    assert [area["kind"] for area in await areas(xuexi)] == ["media", "button"]


@pytest.mark.parametrize("where", ["audio", "open", "closed", "frame"])
async def test_media_is_played_wherever_it_is(where, xuexi, tab, site):
    site.add("/inner", TELLING)
    page = {
        "audio": TELLING.replace("video", "audio"),
        "frame": f"<iframe height=220 width=400 src={site.url('/inner', 'localhost')}></iframe>",
    }.get(where) or (
        f"<div id=h></div><script>h.attachShadow({{mode: '{where}'}}).innerHTML = "
        f"{json.dumps(TELLING)}</script>"
    )
    await tab.show(f"<div style=height:2000px></div><h2>Lecture one</h2>{page}")
    assert [area["label"] for area in await areas(xuexi, "media")] == ["Lecture one"]
    await finish(xuexi)
    assert await until(lambda: site.posts) == [("/ended", "")]


@pytest.mark.parametrize("made", ["element", "frame", "source"])
async def test_a_poster_that_makes_its_player_on_a_click_is_played(made, xuexi, tab, site):
    site.add("/inner", TELLING)
    script = {
        "element": f"poster.innerHTML = {json.dumps(TELLING)}",
        "frame": f"poster.innerHTML = '<iframe src={site.url('/inner', 'localhost')}></iframe>'",
        "source": "poster.querySelector('video').src = '/short'; go.remove()",
    }[made]
    empty = TELLING.replace("src=/short", "").replace("controls", "") if made == "source" else ""
    await tab.show(f"""<h2>Lecture one</h2>
    <div id=poster style="position:relative;width:320px;height:180px;background:#234">{empty}
    <button id=go aria-label=Play style="position:absolute;left:140px;top:70px">▶</button></div>
    <script>go.onclick = () => setTimeout(() => {{ {script} }}, 200)</script>""")
    [poster] = await areas(xuexi, "media")
    await finish(xuexi, i=poster["i"])
    assert await until(lambda: site.posts) == [("/ended", "")]


async def test_a_posters_number_resumes_the_player_that_it_made(xuexi, tab):
    await tab.show(f"""<div id=poster style="width:320px;height:180px;background:#234">
    <button onclick='poster.innerHTML = `{VIDEO.replace("short", "clip")}`'>Play</button></div>""")
    [poster] = await areas(xuexi, "media")
    assert (await ok(xuexi, "hand_play", i=poster["i"], wait_s=0)).data["stopped_by"] == "time"
    await finish(xuexi, i=poster["i"])
    assert await tab.evaluate("v.ended")


@pytest.mark.parametrize("tag", ["video", "audio"])
async def test_a_players_own_button_is_what_starts_it(tag, xuexi, tab):
    await tab.show(f"""<h2>Lecture one</h2><div style="width:320px">
    <{tag} id=v src=/short width=320 height=180></{tag}>
    <div><button onclick="pressed.push('list')">播放列表</button>
    <button onclick="pressed.push('play'); v.play()">播放</button></div></div>
    <script>pressed = []</script>""")
    assert [area["kind"] for area in await areas(xuexi)] == ["media"]
    await finish(xuexi)
    assert await tab.evaluate("[pressed, v.ended]") == [["play"], True]


async def test_of_several_players_one_is_named_and_plays_at_a_time(xuexi, tab):
    long = VIDEO.replace("short", "long").replace("id=v", "id=first")
    await tab.show(f"<h2>Part one</h2>{long}<h2>Part two</h2>{VIDEO}")
    one, two = await areas(xuexi, "media")
    assert (one["label"], two["label"]) == ("Part one", "Part two")
    await refused(xuexi, "hand_play", "AMBIGUOUS")
    await ok(xuexi, "hand_play", i=one["i"], wait_s=0.2)
    assert await tab.evaluate("[first.paused, v.played.length]") == [False, 0]
    await finish(xuexi, i=two["i"])
    assert await tab.evaluate("[first.paused, v.ended]") == [True, True]


async def test_playing_resumes_across_calls_and_never_replays(xuexi, tab):
    await tab.show(f"""{VIDEO.replace("short", "clip")}<script>log = [];
    for (const type of ['play', 'seeking', 'ended']) v.addEventListener(type, () => log.push(type))
    </script>""")
    first = (await ok(xuexi, "hand_play", wait_s=0)).data
    assert (first["finished"], first["stopped_by"]) == (False, "time")
    await finish(xuexi)
    await finish(xuexi)
    assert await tab.evaluate("log") == ["play", "ended"]


@pytest.mark.parametrize("delay", [0, 300])
async def test_a_question_stops_playing_until_it_is_answered(delay, xuexi, tab):
    await tab.show(f"""<div style="position:relative;width:320px">
    {VIDEO.replace("short", "clip")}{QUESTION}</div>
    {midway(f"v.pause(); setTimeout(() => q.hidden = false, {delay})")}""")
    reply = await ok(xuexi, "hand_play")
    assert reply.data["stopped_by"] == "question"
    assert "Which planet is red?" in reply.text
    assert (await ok(xuexi, "hand_play")).data["stopped_by"] == "question"
    assert await tab.evaluate("v.paused")
    await pick(xuexi, (await areas(xuexi, "pick"))[0], "Mars")
    await ok(xuexi, "hand_click", text="Continue")
    await finish(xuexi)
    assert await tab.evaluate("v.ended && q.hidden")


async def test_a_notice_over_a_paused_player_is_not_played_beneath(xuexi, tab):
    await tab.show(f"""<div style="position:relative;width:320px">{VIDEO.replace("short", "long")}
    <div id=q hidden style="position:absolute;inset:0;background:white">Are you still there?
    <button onclick="q.hidden = true">I am here</button></div></div>
    {midway("v.pause(); q.hidden = false")}""")
    reply = await ok(xuexi, "hand_play")
    assert "Are you still there?" in reply.text
    await xuexi.call("hand_play", {"wait_s": 0})
    assert await tab.evaluate("v.paused")
    await ok(xuexi, "hand_click", text="I am here")
    await ok(xuexi, "hand_play", wait_s=0)
    assert not await tab.evaluate("v.paused")


@pytest.mark.parametrize(
    ("script", "stop"),
    [
        ("v.pause()", "pause"),
        ("alert('Still there?')", "dialog"),
        ("v.remove()", "gone"),
        ("location = '/elsewhere'", "gone"),
        ("v.src = '/long?next'; v.play()", "gone"),
    ],
)
async def test_what_ends_playing_early_is_told_and_is_no_finish(script, stop, xuexi, tab):
    await tab.show(VIDEO.replace("short", "long") + midway(script))
    data = (await ok(xuexi, "hand_play", wait_s=15)).data
    assert (data["finished"], data["stopped_by"]) == (False, stop)


@pytest.mark.parametrize("script", ["v.currentTime = 0", "v.remove()", "v.src = '/long'; v.play()"])
async def test_the_end_is_seen_whatever_the_page_does_next(script, xuexi, tab):
    await tab.show(f"{VIDEO}<script>v.onended = () => {{ {script} }}</script>")
    await finish(xuexi, wait_s=15)


async def test_an_alert_at_the_end_causes_no_second_playing(xuexi, tab):
    """If the alert opens between two looks at the player, the end is known once it is answered."""
    script = "plays = 0; v.onplay = () => plays++; v.onended = () => alert('Done')"
    await tab.show(f"{VIDEO}<script>{script}</script>")
    assert "dialog: Done" in (await ok(xuexi, "hand_play", wait_s=15)).text
    await ok(xuexi, "hand_click", text="OK")
    await finish(xuexi, wait_s=15)
    assert await tab.evaluate("plays") == 1


async def test_a_looping_video_is_finished_after_one_round(xuexi, tab):
    await tab.show(VIDEO.replace("short", "clip").replace("controls", "controls loop"))
    await finish(xuexi, wait_s=20)
    assert await tab.evaluate("v.played.end(0)") > 2.8


async def test_a_stall_is_reported(xuexi, tab, site, monkeypatch):
    monkeypatch.setattr(playing, "STALL_S", 0.5)
    site.add("/never", b"", "video/webm", delay=120)
    await tab.show(VIDEO.replace("short", "never preload=none"))
    assert (await ok(xuexi, "hand_play")).data["stopped_by"] == "stall"


@pytest.mark.parametrize(
    "markup", ["src=/junk>", "src=/missing>", "><source src=/junk>", "><source src=/junk type=x/y>"]
)
async def test_a_video_that_cannot_be_decoded_is_an_error(markup, xuexi, tab, site):
    site.add("/junk", b"no video" * 100, "video/webm")
    await tab.show(f"<video controls {markup}</video>")
    await refused(xuexi, "hand_play", "MEDIA_FAILED", wait_s=10)


async def test_the_pages_own_rate_is_kept_and_told(xuexi, tab):
    await tab.show(f"{VIDEO}<script>v.onplay = () => v.playbackRate = 2</script>")
    reply = await finish(xuexi)
    assert (reply.data["rate"], "2x" in reply.text) == (2, True)


async def test_a_player_in_a_popup_is_followed_there_and_back(xuexi, tab, site):
    site.add("/unit", f"""{VIDEO}<button onclick="window.close()">Exit</button>
    <script>v.onended = () => opener.state.textContent = 'Completed'</script>""")  # fmt: skip
    await tab.show("""<h1>Course</h1><p id=state>Not started</p>
    <button onclick="window.open('/unit', 'unit', 'popup,width=600,height=400')">Launch</button>""")
    assert "hand_tab" in (await ok(xuexi, "hand_click", text="Launch")).text
    await ok(xuexi, "hand_tab", index=1)
    await finish(xuexi)
    await ok(xuexi, "hand_click", text="Exit")
    assert "Completed" in (await ok(xuexi, "eye_see")).text
    assert await tab.evaluate("state.textContent") == "Completed"


async def test_a_slow_popup_that_closes_itself_at_the_end_is_played(xuexi, tab, site):
    closing = "<script>v.onended = () => { opener.done = true; close() }</script>"
    site.add("/unit", f"<h1>Unit one</h1>{VIDEO}{closing}", delay=1.5)
    await tab.show("<h1>Course</h1><button onclick=\"window.open('/unit')\">Launch</button>")
    await ok(xuexi, "hand_click", text="Launch")
    assert "media: Unit one" in (await ok(xuexi, "hand_tab", index=1)).text
    await finish(xuexi)
    await tab.until("window.done")
    assert "Launch" in (await ok(xuexi, "eye_see")).text


async def test_media_in_a_frame_that_may_run_no_script_is_played(xuexi, tab, site):
    site.add("/inner", VIDEO)
    await tab.show("<iframe id=f sandbox=allow-same-origin src=/inner height=220></iframe>")
    await finish(xuexi, wait_s=10)
    assert await tab.evaluate("f.contentDocument.querySelector('video').ended")


@pytest.mark.parametrize("default", ["default", ""])
async def test_captions_are_read_without_being_switched_on(default, xuexi, tab, site):
    cues = "WEBVTT\r\n\r\n1\r\n00:01.000 --> 00:02.000\r\n<v Li>你好 &amp; welcome\r\n\r\n"
    site.add("/cues", f"\ufeff{cues}01:00:40.000 --> 01:00:41.000\r\nGoodbye", "text/vtt")
    await tab.show(VIDEO.replace("</", f"<track {default} kind=captions src=/cues></"))
    [player] = await areas(xuexi)
    text = (await ok(xuexi, "eye_text", i=player["i"])).data["text"]
    assert text == "[0:01] 你好 & welcome\n\n[60:40] Goodbye"
    assert await tab.evaluate("v.textTracks[0].mode") == ("showing" if default else "disabled")


async def test_a_video_without_captions_says_so(xuexi, tab):
    await tab.show(VIDEO)
    await refused(xuexi, "eye_text", "NO_CAPTIONS", i=(await areas(xuexi))[0]["i"])
