"""The gate, through a real session and its real socket."""

import asyncio
import json
from unittest.mock import AsyncMock, patch

import aiohttp
import pytest
from pytest_xuexi import until
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message, Step, ToolCall

from tests.challenge.kit import Rig, playing
from xuexi_core import open_session
from xuexi_core.person import screen

LONG = "if a:\n    b()\n" * 40


def step(rig, text=None, *, agent="one", request="finish this page", last=False):
    calls = () if last else (ToolCall("1", "write", json.dumps({"text": text})),)
    output = None if text is None else Message("assistant", text if last else "", calls=calls)
    return asyncio.create_task(rig.session.before_step(Step(agent, request, output)))


def call(rig, text="hi", tool="write", limit_s=60):
    return asyncio.create_task(rig.session.call(tool, {"text": text}, limit_s=limit_s))


async def refusal(held):
    with pytest.raises(XuexiError) as caught:
        await held
    return caught.value


@pytest.fixture
def begin(rig_up, join, closing):
    """A task whose first step is being held, and the person who is looking at its challenge."""

    async def begin_task(first=step, **settings):
        rig = await rig_up(**settings)
        held = first(rig)
        closing.callback(held.cancel)
        player = await join(rig)
        await player.fresh_round()
        return rig, player, held

    return begin_task


async def test_a_session_that_is_never_used_serves_no_page(rig_up):
    rig = await rig_up()
    await asyncio.sleep(0.1)
    assert rig.told == []


async def test_nothing_is_held_until_the_switch_is_turned_on(rig_up, join):
    rig = await rig_up(enabled=False, max_buffered_bytes=50)
    await step(rig, LONG)
    player = await join(rig)
    assert (player.state["on"], player.state["round"]) == (False, None)
    await player.send("switch", on=True)
    await until(lambda: player.state["on"])
    assert player.state["round"] is None
    held = step(rig)
    await player.win()
    await held


async def test_one_pass_covers_a_task_of_small_steps(begin):
    rig, player, held = await begin()
    assert not held.done()
    await player.quiz(True, False, True)
    await held
    for _ in range(40):
        await step(rig)
        await step(rig, "click 12")
    assert (await call(rig)).ok


async def test_output_beyond_the_credit_brings_a_harder_challenge(begin):
    rig, player, held = await begin()
    first = await player.win()
    await held
    held = step(rig, LONG)
    second = await player.win()
    await held
    assert (first["occasion"], second["occasion"]) == ("task", "more")
    assert second["difficulty"] > first["difficulty"] + 0.4
    await step(rig, "if a:\n    b()\n" * 8)  # within the fifth that a pass adds
    held = step(rig, "if a:\n    b()\n" * 8)
    await player.lose()
    assert (await refusal(held)).code == "CHALLENGE_FAILED"


async def test_a_complex_request_is_harder_and_a_finished_task_keeps_no_credit(begin):
    rig, player, held = await begin()
    easy = await player.win()
    await held
    await step(rig, "Done.", last=True)
    again, hard = step(rig), step(rig, agent="two", request=LONG)
    assert (await player.win())["difficulty"] == easy["difficulty"]
    assert (await player.win())["difficulty"] > 0.5
    await asyncio.gather(again, hard)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (lambda player: player.lose(), "CHALLENGE_FAILED"),
        (lambda player: player.send("quit"), "CHALLENGE_QUIT"),
        (lambda player: player.send("switch", on=False), "CHALLENGE_SWITCHED_OFF"),
        (lambda player: player.socket.close(), "CHALLENGE_DISCONNECTED"),
    ],
)
async def test_a_held_call_never_runs_once_the_task_is_stopped(begin, move, code):
    rig, player, held = await begin(call, disconnect_s=0.3)
    await asyncio.sleep(0.1)
    await move(player)
    assert (await held).error.code == code
    assert (await call(rig)).error.code == code  # a model that tries again gets no further
    assert rig.toy.ran == []


async def test_a_person_who_never_comes_is_a_timeout_not_a_disconnection(rig_up):
    rig = await rig_up(choose_timeout_s=0.5, disconnect_s=0.1)
    error = await refusal(step(rig, request="完成这一页"))
    assert (error.code, error.message[:3]) == ("CHALLENGE_TIMEOUT", "等了好")


async def test_the_reply_can_be_the_users_own(begin):
    _, player, held = await begin(replies={"quit": "Coward!"})
    await player.send("quit")
    assert str(await refusal(held)) == "Coward!"
    assert (await until(lambda: player.state["result"]))["reply"] == "Coward!"


async def test_a_full_buffer_stops_the_task(begin):
    rig, player, held = await begin(max_buffered_bytes=300)
    await player.win()
    await held
    assert (await refusal(step(rig, "字" * 101, last=True))).code == "CHALLENGE_BUFFER_FULL"


@pytest.mark.parametrize("next_comes", ["output", "call"])
async def test_switching_off_stops_a_task_that_has_passed_and_frees_the_next(begin, next_comes):
    rig, player, held = await begin()
    await player.win()
    await held
    await player.send("switch", on=False)
    await until(lambda: not player.state["on"])
    error = (await call(rig)).error if next_comes == "call" else await refusal(step(rig, "hi"))
    assert (error.code, rig.toy.ran) == ("CHALLENGE_SWITCHED_OFF", [])
    await step(rig)


async def test_agents_queue_and_each_has_its_own_outcome(begin):
    rig, player, first = await begin()
    second, third, fourth = (step(rig, agent=name, request=name) for name in "bcd")
    await until(lambda: player.state["waiting"] == 3)
    third.cancel()
    await player.lose()
    assert (await refusal(first)).code == "CHALLENGE_FAILED"
    assert (await player.win())["request"] == "b"
    await second
    assert (await player.fresh_round())["request"] == "d"
    fourth.cancel()
    await until(lambda: player.state["round"] is None)


async def test_a_call_that_runs_out_of_time_picks_up_the_same_challenge(begin):
    rig, player, held = await begin(lambda rig: call(rig, limit_s=0.1))
    assert (await held).error.code == "PENDING"
    both = asyncio.gather(call(rig, "a"), call(rig, "b"))
    await player.win()
    assert all(reply.ok for reply in await both)
    assert sorted(rig.toy.ran) == ["a", "b"]


async def test_a_tools_own_calls_and_the_hosts_chores_are_not_held(begin):
    rig, player, held = await begin(lambda rig: call(rig, tool="outer"))
    await rig.session.use("chore", {"text": "tidy"})
    assert rig.toy.ran == ["tidy"]
    await player.win()
    assert (await held).ok
    await step(rig)  # a run that began with a call is not challenged twice


async def test_a_quiet_spell_ends_a_task_of_calls(begin):
    rig, player, held = await begin(call, cooldown_s=0, idle_s=0)
    await player.lose()
    assert not (await held).ok
    for _ in range(2):
        await asyncio.sleep(0.05)
        held = call(rig)
        await player.win()
        assert (await held).ok


async def test_a_page_that_comes_back_finds_its_question(begin, join):
    rig, player, held = await begin()
    await player.send("quiz", subject="known")
    asked = await player.question(0)
    await player.socket.close()
    back = await join(rig)
    assert await back.question(0) == asked
    await join(rig)
    await until(lambda: back.heard[-1] == {"type": "replaced"})
    assert not held.done()


async def test_no_answer_reaches_the_page_early_and_none_can_be_changed(begin):
    _, player, held = await begin()
    await player.send("quiz", subject="known")
    options = (await player.question(0))["options"]["en"]
    await player.send("next", number=0)
    await player.send("answer", number=1, chosen=[0])
    await player.send("answer", number=0, chosen=[7])
    await player.send("prefer", changes={"muted": True})
    await until(lambda: player.state["muted"])
    told = json.dumps(player.heard)
    assert "Because" not in told and '"answer"' not in told
    assert sum(ask in told for ask in ("One?", "Two?", "Three?")) == 1
    for option in ("no", "yes"):
        await player.send("answer", number=0, chosen=[options.index(option)])
    await player.send("next", number=0)
    assert (await player.question(1))["results"] == [False]
    assert "Because" in json.dumps(player.heard) and not held.done()


async def test_nonsense_from_the_page_changes_nothing(begin):
    _, player, held = await begin()
    for message in ([], None, {"type": "quit", "round": "old"}, {"type": "switch", "on": 0}):
        await player.socket.send_json(message)
    await player.send("passed")
    await player.send("quiz", subject="no such")
    await player.send("prefer", changes={"latency_ms": 10**6})
    await player.win()
    await held
    assert player.state["latency_ms"] == 0


async def test_due_cards_are_a_subject_and_their_results_are_recorded(rig_up, join):
    rig = await rig_up()
    rig.toy.add_card("Primes?", ("2", "4", "5"), ("2", "5"))
    rig.toy.add_card("Even?", ("1", "2"), ("2",))
    rig.toy.add_card("Explain.", (), ())
    held = step(rig)
    player = await join(rig)
    due = (await player.fresh_round())["subjects"][0]
    assert due["due"] == 2
    await player.send("quiz", subject=due["id"])
    for number in (0, 1):
        asked = await player.question(number)
        assert asked["multi"] == (number == 0)
        await player.send("answer", number=number, chosen=[asked["options"]["en"].index("2")])
        await player.send("next", number=number)
    assert len((await player.question(2))["options"]["en"]) == 4
    assert rig.toy.revised == [("Primes?", False), ("Even?", True)]
    held.cancel()


async def test_a_question_missed_with_the_tutor_is_revised_while_an_agent_waits(closing, join):
    overrides = ["plugins=challenge", "challenge.open=false"]
    tutor = await closing.enter_async_context(open_session("tutor", overrides=overrides))
    rig, tutor.person.ask = Rig(tutor, None, []), AsyncMock(return_value=[("6",)])
    tutor.person.tell = rig.told.append
    module = {"id": "m1", "title": "Halves", "objectives": ["Halve"]}
    course = {"action": "open", "course": "Fractions", "goal": "Share", "modules": [module]}
    half = {"question": "Half of 8?", "options": ["4", "6"], "answer": ["4"]}
    with patch.object(type(tutor.person), "reachable", True):
        assert (await tutor.call("edu_course", course)).ok
        assert (await tutor.call("edu_quiz", {"topic": "Halves", "questions": [half]})).ok
    player = await join(rig)
    await player.send("switch", on=True)
    await until(lambda: player.state["on"])
    closing.callback(step(rig).cancel)
    await player.send("quiz", subject=(await player.fresh_round())["subjects"][0]["id"])
    asked = await player.question(0)
    assert asked["ask"]["en"] == "Half of 8?"
    await player.send("answer", number=0, chosen=[asked["options"]["en"].index("4")])
    await until(lambda: not tutor.due_cards())


async def test_a_window_opens_once_and_again_for_a_challenge_after_it_is_closed(
    rig_up, monkeypatch
):
    shown = []
    monkeypatch.setattr(screen, "show", lambda url: shown.append(url) or True)
    rig = await rig_up(open=True)
    for windows in (1, 2):
        held = step(rig, request=f"task {windows}")
        await until(lambda windows=windows: len(shown) == windows)
        async with playing(shown[0]) as player:
            await player.win()
        await held
        await asyncio.sleep(0.1)
    assert (len(shown), rig.told) == (2, [])


async def test_preferences_outlive_the_session_but_the_switch_does_not(rig_up, join):
    for expected in ((0, "en"), (40, "zh")):
        rig = await rig_up(enabled=False)
        await step(rig)
        player = await join(rig)
        assert (player.state["latency_ms"], player.state["language"]) == expected
        assert not player.state["on"]
        await player.send("prefer", changes={"latency_ms": 40, "language": "zh"})
        await player.send("switch", on=True)
        await until(lambda player=player: player.state["on"])


async def test_a_broken_bank_stops_the_step_and_says_why(rig_up):
    error = await refusal(step(await rig_up(banks=["absent.yaml"])))
    assert error.code == "CHALLENGE_BAD_BANK" and "absent.yaml" in error.message


async def test_the_page_needs_its_token_and_origin_and_serves_no_bank(begin):
    rig, _, _ = await begin()
    folder = (await rig.address()).removesuffix("index.html")
    async with aiohttp.ClientSession() as client:

        async def status(url, **headers):
            async with client.get(url, headers=headers) as response:
                return response.status

        assert await status(folder + "main.js") == 200
        assert await status(folder[:-2] + "/main.js") == 404
        assert await status(folder + "..%2Fbanks%2Fmath.yaml") == 404
        assert await status(folder + "socket", Origin="http://example.test") == 403
        assert await status(folder + "socket", Host="example.test") == 403
