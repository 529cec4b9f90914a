"""The page in Chromium, played with trusted keys and clicks, and judged by the gate's outcome."""

import asyncio
import json

import pytest
from attrs import asdict
from pytest_xuexi import until
from xuexi_challenge import _round
from xuexi_challenge._chart import make_chart
from xuexi_challenge._judge import Input
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Step

from tests.challenge.kit import Hands, flawless

CHART = make_chart(0.3, 7, 10)
WATCH = """
window.faults = []; window.sent = [];
addEventListener('error', (event) => faults.push(event.message));
addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));
addEventListener('securitypolicyviolation', (event) => faults.push(event.blockedURI));
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) { sent.push(JSON.parse(text)); send.call(this, text); };
"""


@pytest.fixture
async def sit(rig_up, tab, monkeypatch, closing):
    monkeypatch.setattr(_round, "make_chart", lambda *_: CHART)
    await tab.send("Page.enable")
    await tab.send("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
    await tab.send(
        "Emulation.setDeviceMetricsOverride",
        width=800,
        height=600,
        deviceScaleFactor=1,
        mobile=False,
    )

    async def sit_down(request="finish this page", cards=(), **settings):
        rig = await rig_up(**{"language": "en"} | settings)
        for card in cards:
            rig.toy.add_card(*card)
        held = asyncio.create_task(rig.session.before_step(Step("agent", request)))
        closing.callback(held.cancel)
        await tab.goto(await rig.address())
        hands = Hands(tab)
        await hands.screen("choose")
        return rig, hands, held

    yield sit_down
    assert await tab.evaluate("window.faults ?? []") == []


async def figures(hands):
    await hands.screen("result")
    return await hands.tab.evaluate(
        "[...document.querySelectorAll('#figures dd')].map((dd) => Number(dd.textContent))"
    )


async def test_real_keys_win_a_game_with_exactly_a_fifth_missed(sit):
    _, hands, held = await sit()
    await hands.play(flawless(CHART.notes[:5] + CHART.notes[7:]), await hands.start_song())
    await held
    assert (await figures(hands))[:3] == [8, 0, 2]
    kinds = await hands.tab.evaluate("sent.map((message) => message.type)")
    assert set(kinds) == {"hello", "rhythm", "start", "key"}


async def test_real_keys_lose_a_game_by_one_note_more(sit):
    _, hands, held = await sit()
    await hands.play(flawless(CHART.notes[:7]), await hands.start_song())
    with pytest.raises(XuexiError, match="rematch"):
        await held
    assert (await figures(hands))[:3] == [7, 0, 3]


@pytest.mark.slow
async def test_the_mouse_plays_too_and_the_latency_setting_moves_the_windows(sit):
    _, hands, held = await sit()
    await hands.tab.evaluate("latency.value = 200; latency.dispatchEvent(new Event('change'))")
    await hands.tab.until("sent.some((message) => message.type === 'prefer')")
    late = [
        Input(change.at + 200, {"d": "upper", "f": "k"}[change.key], change.down)
        for change in flawless(CHART.notes)
    ]
    await hands.play(late, await hands.start_song())
    await held
    assert await figures(hands) == [10, 0, 0, 10]


async def test_a_repeating_key_is_one_press_and_losing_the_focus_releases_it(sit):
    _, hands, _ = await sit()
    await hands.start_song()
    await hands.key("KeyD", True)
    await hands.key("KeyD", True, autoRepeat=True)
    await hands.tab.evaluate("dispatchEvent(new Event('blur'))")
    await hands.key("KeyD", True, autoRepeat=True)
    keys = "sent.filter(({type}) => type === 'key').map(({key, down}) => [key, down])"
    assert await hands.tab.evaluate(keys) == [["d", True], ["d", False]]


@pytest.mark.slow
async def test_a_reloaded_page_rejoins_the_song_where_it_has_got_to(sit):
    _, hands, _ = await sit()
    first_beat = await hands.start_song()
    await hands.tab.send("Page.reload")
    await hands.tab.until("window.sent?.length === 2 && sent[1].type === 'start'")
    assert await hands.first_beat() == pytest.approx(first_beat, abs=1)


async def answer(hands, number, *wanted):
    await hands.tab.until(f"progress.innerText.includes('Question {number} ')")
    options = await hands.tab.evaluate(
        "[...document.querySelectorAll('#options span')].map((span) => span.textContent)"
    )
    for option in wanted:
        await hands.press(f"Digit{options.index(option) + 1}")
    if len(wanted) > 1:
        await hands.press("Enter")
    await hands.tab.until("!why.hidden")
    return await hands.text("#why")


async def pick_subject(hands, key):
    await hands.press("Digit2")
    await hands.screen("subjects")
    await hands.press(f"Digit{key}")


@pytest.mark.parametrize(
    ("answers", "tally"), [(("no", "yes", "yes"), [2, 1]), (("no", "maybe"), [0, 2])]
)
async def test_real_keys_win_one_quiz_and_lose_another(sit, answers, tally):
    _, hands, held = await sit()
    await pick_subject(hands, 8)
    for number, option in enumerate(answers, 1):
        verdict = "Right!" if option == "yes" else "Not quite."
        assert (await answer(hands, number, option)).startswith(f"{verdict} Because of")
        if number == len(answers):
            await hands.tab.until("next.innerText === 'See the result'")
        await hands.press("Enter")
    assert await figures(hands) == tally
    await until(held.done)
    assert (held.exception() is None) == (tally == [2, 1])


async def test_cards_and_requests_are_shown_as_text_and_take_several_answers(sit):
    markup = "<img src=x onerror=faults.push(1)>"
    rig, hands, _ = await sit(markup, cards=[(markup, (markup, "b", "c"), (markup, "c"))])
    assert markup in await hands.text("#request")
    await pick_subject(hands, 1)
    assert (await answer(hands, 1, markup, "c")).startswith("Right!")
    assert (await hands.text("#ask"), rig.toy.revised) == (markup, [(markup, True)])


async def test_the_header_changes_the_language_mutes_and_switches_off(sit):
    _, hands, held = await sit()
    await hands.click("#language")
    await hands.tab.until("document.querySelector('#pick-quiz').innerText.includes('做题')")
    await hands.click("#mute")
    await hands.tab.until("mute.innerText === '已静音'")
    await hands.click("#switch")
    with pytest.raises(XuexiError, match="挑战已关闭"):
        await held


async def test_the_agents_tools_cannot_reach_the_page(sit, open_xuexi):
    rig, hands, held = await sit()
    agent = await open_xuexi()
    address = await rig.address()
    replies = [
        await agent.call("eye_open"),
        await agent.call("eye_see"),
        await agent.call("hand_click", {"text": "Give up"}),
        await agent.call("hand_goto", {"url": address}),
    ]
    assert not any("Rhythm game" in reply.text for reply in replies)
    assert address not in replies[0].text + replies[1].text
    assert not (replies[2].ok or replies[3].ok or held.done())
    await hands.screen("choose")


RENDER = """(async () => {
  const {compose} = await import('./song.js');
  const {Synth, masterOf} = await import('./synth.js');
  const render = async (sounds, muted) => {
    const audio = new OfflineAudioContext(1, 22050 * 4, 22050);
    const master = masterOf(audio);
    master.mute(muted);
    const synth = new Synth(audio, master.input);
    for (const sound of sounds) if (sound.at >= 0) synth.play(sound, sound.at / 1000);
    const samples = (await audio.startRendering()).getChannelData(0);
    return samples.reduce((a, b) => Math.max(a, Math.abs(b)), 0);
  };
  const song = compose(CHART);
  const tune = song.filter(({voice}) => voice === 'lead').map(({at}) => Math.round(at));
  return {tune, loudest: await render(song, false), muted: await render(song, true)};
})()"""


async def test_the_tune_falls_on_the_notes_and_neither_clips_nor_sounds_when_muted(sit):
    _, hands, _ = await sit()
    heard = await hands.tab.evaluate(RENDER.replace("CHART", json.dumps(asdict(CHART))))
    assert heard["tune"] == [note.at for note in CHART.notes]
    assert 0.2 < heard["loudest"] < 1 and heard["muted"] == 0
