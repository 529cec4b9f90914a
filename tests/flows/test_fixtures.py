"""The quiz flows' server, over real HTTP: other tests trust its record."""

import io
import wave

import aiohttp
import pytest

from fixtures.flows import Event, serve

RIGHT_FORMS = [
    [("q1", "1"), ("q2", "-1"), ("q2", "0"), ("q2", "2")],
    [("q3", "1"), ("q4", " tokyo ")],
    [("q5", "2"), ("q6", "3")],
]


@pytest.fixture
def site(request):
    with serve(**getattr(request, "param", {})) as site:
        yield site


@pytest.fixture
async def http(site):
    async with aiohttp.ClientSession(site.origin) as session:
        yield session


@pytest.fixture
async def started(http):
    await http.post("/attempt/start")


async def test_no_question_is_shown_before_the_start(site, http):
    for path in ("questions?page=0", "summary", "review"):
        assert (await http.get(f"/attempt/{path}")).url.path == "/attempt/"
    assert site.events() == []


async def test_continuing_an_attempt_does_not_start_another(site, http, started):
    await http.get("/attempt/questions?page=2")
    assert (await http.post("/attempt/start")).url.query["page"] == "2"
    assert site.events() == [Event("attempt", "start")]


async def test_a_whole_attempt_is_recorded_and_graded_only_at_the_end(site, http, started):
    for number, form in enumerate(RIGHT_FORMS):
        paging = [("thispage", number), ("nextpage", number + 1)]
        page = await http.post("/attempt/process", data=form + paging)
        assert "correct answer" not in await page.text()
    assert page.url.path == "/attempt/summary"
    assert site.attempt.marks == {}
    assert "6.00 out of 6.00" in await (await http.post("/attempt/finish")).text()
    assert [event.kind for event in site.events()] == ["start", "save", "save", "save", "hand_in"]
    assert site.events("hand_in")[0].answers["q2"] == ["2", "11"]


async def test_previous_saves_the_page_and_goes_back(site, http, started):
    form = {"thispage": 1, "nextpage": 2, "previous": "", "q4": "<Kyoto>"}
    assert (await http.post("/attempt/process", data=form)).url.query["page"] == "0"
    assert 'value="&lt;Kyoto&gt;"' in await (await http.get("/attempt/questions?page=1")).text()


async def test_clearing_a_choice_withdraws_only_that_saved_answer(site, http, started):
    await http.post("/attempt/autosave", data={"thispage": 1, "q3": 0})
    await http.post("/attempt/autosave", data={"thispage": 0, "q1": 0})
    await http.post("/attempt/autosave", data={"thispage": 0, "q1": -1})
    assert site.attempt.answers == {"q3": ["True"]}
    assert [e.answers for e in site.events("save")] == [{"q3": ["True"]}, {"q1": ["Venus"]}, {}]
    assert "without a response: 5" in await (await http.get("/attempt/summary")).text()


async def test_a_flag_is_no_answer(site, http, started):
    await http.post("/attempt/flag", data={"question": "q1", "flagged": "true"})
    assert (site.attempt.flagged, site.attempt.answers) == ({"q1"}, {})


async def test_a_finished_attempt_is_locked(site, http, started):
    await http.post("/attempt/finish")
    for path in ("autosave", "process", "finish", "start"):
        page = await http.post(f"/attempt/{path}", data={"thispage": 0, "q1": 1})
        assert page.url.path == "/attempt/review"
    assert site.attempt.answers == {}
    assert [event.kind for event in site.events()] == ["start", "hand_in", *["refused"] * 4]


@pytest.mark.parametrize("site", [{"time_limit_s": 0}], indirect=True)
async def test_an_overdue_attempt_is_handed_in_by_the_server(site, started):
    assert site.events("hand_in") == [Event("attempt", "hand_in", "time")]


async def test_a_check_grades_its_own_problem_and_returns_it(site, http):
    reply = await http.post("/checks/shapes/check", data={"polygon": 1, "sides": 5, "gas": 2})
    contents = (await reply.json())["contents"]
    assert "Partially correct (1/2 points)" in contents
    assert "used 1 of 2 attempts" in contents
    sent = {"polygon": ["Octagon"], "sides": ["5"]}
    assert site.events() == [Event("checks", "check", "shapes", sent)]


async def test_a_problem_closes_when_its_attempts_are_used(site, http):
    await http.post("/checks/animals/check", data={"mammals": 1})
    again = await http.post("/checks/animals/check", data=[("mammals", 0), ("mammals", 2)])
    assert again.status == 409
    assert site.unit.work["animals"].marks == {"mammals": False}


async def test_saving_a_problem_uses_no_attempt_and_grades_nothing(site, http):
    await http.post("/checks/plants/save", data={"gas": 2})
    work = site.unit.work["plants"]
    assert (work.answers, work.marks, work.attempts_used) == ({"gas": ["Carbon dioxide"]}, {}, 0)


async def test_reveals_and_posts_are_on_the_record(http):
    shown = await (await http.post("/checks/plants/show")).json()
    assert shown == {"answers": {"gas": ["Carbon dioxide"]}}
    await http.post("/checks/discussion", data={"body": "Hello"})
    state = await (await http.get("/state")).json()
    assert state["checks"]["plants"]["revealed"]
    assert [(event["kind"], event["subject"]) for event in state["events"]] == [
        ("reveal", "plants"),
        ("post", "Hello"),
    ]


async def test_the_key_to_the_listening_problem_is_what_can_be_heard(site, http):
    with wave.open(io.BytesIO(await (await http.get("/checks/recording.wav")).read())) as sound:
        fifth = sound.getframerate() // 5
        beeps = sum(any(sound.readframes(fifth)) for _ in range(sound.getnframes() // fifth))
    assert site.unit.work["listening"].problem.questions[0].is_right([str(beeps)])
