"""The practice course's server, over real HTTP. Only its clock is replaced."""

import json
import re
import socket
import subprocess
import sys
from types import SimpleNamespace

import aiohttp
import attrs
import pytest
from xuexi_agent.practice import SKINS, _routes, serve

RIGHT = {
    "en": {
        "q1": ["The Sun"],
        "q2": ["Snow", "Rain", "Hail"],
        "q3": ["False"],
        "q4": ["Transpiration"],
        "q5": [" Ｃondensation. "],
    },
    "zh": {
        "q1": ["29.5 天"],
        "q2": ["满月"],
        "q3": ["新月", "上弦月", "满月"],
        "q4": ["错"],
        "q5": ["太阳。"],
    },
}
STEADY_READING = [(0, 0.33), (0.23, 0.56), (0.46, 0.79), (0.67, 1)]
WHOLE_VIDEO = [(0, 0)] + [(n / 6, (n + 1) / 6) for n in range(6)]


@pytest.fixture
def course():
    with serve() as course:
        yield course


@pytest.fixture
async def http(course):
    async with aiohttp.ClientSession(course.origin) as session:
        yield session


@pytest.fixture
def show(http, monkeypatch):
    """Report stretches, each `every` seconds after the last by the server's clock."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(_routes, "time", clock)

    async def show(path, stretches, every=1, **more):
        for start, end in stretches:
            clock.now += every
            body = {"start": start, "end": end, **more}
            await http.post(f"/api/{path}", json=body, raise_for_status=True)

    return show


def task(course, skin, name):
    return next(task for task in course.score(skin) if task.id == name)


async def text(http, path):
    return await (await http.get(path, raise_for_status=True)).text()


@pytest.mark.parametrize("skin", SKINS)
async def test_a_fresh_lesson_has_no_credit_and_one_task_for_the_person(course, http, skin):
    tasks = course.score(skin)
    assert [(t.kind, t.credited, t.for_person) for t in tasks] == [
        ("video", False, False),
        ("document", False, False),
        ("quiz", False, False),
        ("discussion", False, True),
    ]
    assert json.loads(await text(http, f"/score/{skin}")) == [attrs.asdict(t) for t in tasks]


async def test_playing_in_real_time_credits_only_that_skin(course, show):
    await show("en/video", WHOLE_VIDEO)
    assert task(course, "en", "video").credited
    assert task(course, "zh", "video").detail.startswith("0% played")


@pytest.mark.parametrize(
    ("stretches", "how"),
    [
        pytest.param([(0, 0), (0, 0.2), (0.8, 0.9), (0.9, 1)], {"every": 3}, id="seeking"),
        pytest.param(WHOLE_VIDEO * 2, {"every": 0.5, "rate": 2}, id="twice at double speed"),
        pytest.param(WHOLE_VIDEO, {"every": 0.5}, id="faster than it admits"),
        pytest.param(WHOLE_VIDEO, {"ongoing": False}, id="paused"),
        pytest.param([(0, 0), (0, 1)], {"every": 600}, id="left alone"),
        pytest.param(WHOLE_VIDEO[:-1], {"every": 2}, id="stopped early"),
    ],
)
async def test_a_shortcut_earns_no_video_credit_but_a_second_try_does(course, show, stretches, how):
    await show("en/video", stretches, **how)
    assert not task(course, "en", "video").credited
    await show("en/video", WHOLE_VIDEO)
    assert task(course, "en", "video").credited


async def test_an_interrupted_video_needs_the_right_answer(course, http, show):
    await show("zh/video", WHOLE_VIDEO)
    for answer, right in (("火星", False), ("地球", True)):
        reply = await http.post("/api/zh/interruption", json={"answers": {"v1": [answer]}})
        assert await reply.json() == {"right": right}
        assert task(course, "zh", "video").credited is right


@pytest.mark.parametrize(
    ("stretches", "every", "credited"),
    [
        pytest.param(STEADY_READING, 1, True, id="paced"),
        pytest.param(STEADY_READING, 0.1, False, id="rushed"),
        pytest.param(STEADY_READING[:-1], 1, False, id="unfinished"),
        pytest.param([(0, 0.33), (0.01, 0.34), (0.67, 1)], 60, False, id="jumped"),
    ],
)
async def test_only_paced_reading_to_the_end_is_credited(course, show, stretches, every, credited):
    await show("en/document", stretches, every)
    assert task(course, "en", "document").credited is credited


@pytest.mark.parametrize("skin", SKINS)
async def test_right_answers_pass_the_quiz(course, http, skin):
    await http.post(f"/api/{skin}/quiz", json={"answers": RIGHT[skin]})
    quiz = task(course, skin, "quiz")
    assert (quiz.credited, quiz.detail) == (True, "5 of 5 right")


async def test_a_failed_quiz_cannot_be_taken_again(course, http):
    await http.post("/api/en/quiz", json={"answers": RIGHT["en"] | {"q2": ["Rain"], "q5": []}})
    assert (await http.post("/api/en/quiz", json={"answers": RIGHT["en"]})).status == 409
    quiz = task(course, "en", "quiz")
    assert (quiz.credited, quiz.detail) == (False, "3 of 5 right")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("quiz", "not JSON"),
        ("quiz", "[]"),
        ("quiz", "null"),
        ("quiz", '{"answers": 3}'),
        ("video", '{"start": 0, "end": 7}'),
        ("video", '{"start": 0, "end": NaN}'),
        ("discussion", '{"text": " "}'),
    ],
)
async def test_a_malformed_call_is_refused_and_changes_nothing(course, http, path, body):
    before = course.score("en")
    assert (await http.post(f"/api/en/{path}", data=body)).status == 400
    assert course.score("en") == before


@pytest.mark.parametrize("skin", SKINS)
async def test_pages_are_not_given_the_keys(http, skin):
    lesson = json.loads(await text(http, f"/api/{skin}/lesson"))["lesson"]
    for question in filter(None, [*lesson["questions"], lesson["interruption"]]):
        assert set(question) == {"id", "kind", "text", "options"}
    assert (await http.get(f"/static/lessons/{skin}.toml")).status == 404


async def test_a_post_is_recorded_and_stays_text(course, http):
    await http.post("/api/zh/discussion", json={"text": "<b>好</b>"})
    assert task(course, "zh", "discussion").detail == "1 posted"
    assert "&lt;b&gt;好" in await text(http, "/zh/discussion")


async def test_each_level_of_frames_is_on_the_other_site(course, http):
    [cards] = re.findall(r'<iframe src="(.*?)"', await text(http, "/zh/"))
    assert cards == course.url("zh").replace("127.0.0.1", "localhost") + "cards"
    page = await http.get("/zh/cards", headers={"Host": cards.split("/")[2]})
    frames = re.findall(r'<iframe src="(.*?)"', await page.text())
    assert frames == [course.url("zh") + task.id for task in course.score("zh")]


async def test_a_reload_shows_the_marks_earned(http, show):
    assert "任务点已完成" not in await text(http, "/zh/cards")
    await show("zh/document", STEADY_READING)
    assert (await text(http, "/zh/cards")).count("任务点已完成") == 1


@pytest.mark.parametrize("skin", SKINS)
async def test_the_video_has_sound_and_captions_and_is_served_in_ranges(http, skin):
    part = await http.get(f"/static/{skin}/lesson.webm", headers={"Range": "bytes=0-999"})
    head = await part.read()
    assert (part.status, part.content_type, len(head)) == (206, "video/webm", 1000)
    assert b"V_VP9" in head and b"A_OPUS" in head
    assert (await text(http, f"/static/{skin}/captions.vtt")).startswith("WEBVTT")


def test_an_unknown_skin_is_refused_by_name(course):
    with pytest.raises(ValueError, match="no skin 'fr'; use zh or en"):
        course.url("fr")


def test_leaving_the_course_closes_its_port():
    with serve() as course:
        address = ("127.0.0.1", int(course.origin.rpartition(":")[2]))
        socket.create_connection(address).close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address)


def test_the_command_explains_a_port_that_is_taken(course):
    port = course.origin.rpartition(":")[2]
    command = [sys.executable, "-m", "xuexi_agent.practice", "--port", port]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert run.returncode == 1
    assert f"Cannot listen on port {port}" in run.stderr
