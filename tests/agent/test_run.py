"""The real program, a real browser and a scripted model over HTTP. Judged by the servers."""

import asyncio
import signal
import sys
from pathlib import Path

import pytest
from pytest_xuexi import until
from xuexi_agent import practice
from xuexi_agent._person import POLL_S

from fixtures.model_server import MALFORMED, ModelServer, call, in_order
from tests.agent import learner

LOGIN = """<title>Sign in</title><form onsubmit="location = '/lesson'; return false">
<label>Password <input type=password></label> <button>Sign in</button></form>"""


def credited(course, skin):
    return [task.kind for task in course.score(skin) if task.credited]


def waiting():
    return Path(".xuexi/journal").is_dir() and "waiting" in [e["kind"] for e in learner.journal()]


@pytest.mark.browser
def test_a_lesson_is_finished_in_few_turns_despite_a_429_a_500_and_broken_arguments(xuexi):
    def script(request):
        if request.results and "BAD_JSON" in request.results[-1]:
            return call("eye_see")
        return lesson(request)

    lesson = learner.script(learner.english())
    with (
        practice.serve() as course,
        ModelServer(script, faults={1: 429, 3: 500, 4: MALFORMED}) as model,
    ):
        status, output = xuexi("run", "finish this page", "--url", course.url("en"), env=model.env)
        assert (status, credited(course, "en")) == (0, ["video", "document", "quiz"]), output

    sent = [request.messages for request in model.requests if "eye_see" in request.tools]
    assert len(sent) <= 12
    assert all(messages == sent[-1][: len(messages)] for messages in sent)
    report = output.partition("\nReport\n")[2]
    assert "Played to the end" in report
    assert "Read to the end" in report
    assert "(5 answers)" in report
    assert "Write the discussion post." in report
    assert f"deepseek-flash: {model.input_tokens:,} in, {model.output_tokens:,} out" in report


async def test_a_model_that_claims_success_gets_an_empty_report(xuexi, tab):
    with ModelServer(in_order("I finished everything.")) as model:
        status, output = await asyncio.to_thread(xuexi, "run", "finish", env=model.env)
    assert (status, "Done: none" in output) == (0, True)


@pytest.mark.parametrize("how", ["asks", "types", "gives up"])
async def test_a_login_waits_for_the_person_and_then_the_run_goes_on(start, tab, site, how):
    def script(request):
        if not request.results:
            return call("eye_list", find="Password")
        if len(request.messages) > 4:
            return "Thanks."
        writes = [{"i": learner.calls()[-1]["data"]["items"][-1]["i"], "text": "hunter2"}]
        return {
            "asks": call("call_person", reason="login"),
            "types": call("hand_write", writes=writes),
            "gives up": "You have to sign in first.",
        }[how]

    site.add("/lesson", "<h1>Lesson</h1>")
    await tab.show(LOGIN)
    with ModelServer(script) as model:
        process = start("run", "finish", env=model.env)
        await until(waiting, timeout=60)
        assert await tab.evaluate("document.querySelector('input').value") == ""
        assert len(model.requests) == 2
        await tab.evaluate("document.querySelector('button').click()")
        output, _ = await asyncio.to_thread(process.communicate)
    assert process.returncode == 0, output
    assert "The person has dealt with that" in str(model.requests[-1].messages[-1])
    assert "Please log in" in output
    assert "hunter2" not in output + str(learner.journal())


@pytest.mark.parametrize("first", [call("call_person", reason="login"), "I cannot sign in."])
async def test_a_qr_code_login_waits_until_the_phone_has_confirmed(start, tab, site, first):
    site.add("/lesson", "<h1>Lesson</h1>")
    await tab.show("<canvas width=200 height=200></canvas><p>扫码登录")
    with ModelServer(in_order(first, "Thanks.")) as model:
        process = start("run", "finish", env=model.env)
        await until(waiting, timeout=60)
        await tab.evaluate("document.body.innerHTML = '<p>扫描成功，请在手机上确认登录'")
        await asyncio.sleep(3 * POLL_S)
        assert len(model.requests) == 1
        await tab.evaluate("location = '/lesson'")
        output, _ = await asyncio.to_thread(process.communicate)
    assert (process.returncode, "Please log in" in output) == (0, True), output
    assert "The person has dealt with that" in str(model.requests[-1].messages[-1])


async def test_the_person_is_not_called_for_a_login_that_is_not_there(xuexi, tab):
    await tab.show("<h1>Lesson</h1><canvas width=200 height=200></canvas><p>Scan for the slides")
    with ModelServer(in_order(call("call_person", reason="login"), "Fine.")) as model:
        await asyncio.to_thread(xuexi, "run", "finish", env=model.env)
    assert "was not called" in model.requests[-1].results[-1]
    assert not waiting()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
async def test_ctrl_c_in_a_video_reports_and_resume_carries_on(start, xuexi, tab):
    def play():
        page = yield [call("hand_note", tag="pending", text="The post"), call("eye_see")]
        yield call("hand_play", i=learner.find(page, "media"))
        yield "Played."

    with practice.serve() as course:
        await tab.goto(course.url("en"))
        await tab.until("!!document.querySelector('video')")
        with ModelServer(learner.script(play())) as model:
            process = start("run", "看完视频", env=model.env)
            await until(lambda: tab.evaluate("document.querySelector('video').currentTime"), 60)
            process.send_signal(signal.SIGINT)
            output, _ = await asyncio.to_thread(process.communicate)
        assert (process.returncode, len(model.requests)) == (130, 2), output
        assert await tab.evaluate("document.querySelector('video').paused")
        assert "Done: none" in output
        assert "run --resume" in output
        assert "Traceback" not in output

        with ModelServer(learner.script(play())) as model:
            status, output = await asyncio.to_thread(xuexi, "run", "--resume", env=model.env)
        assert (status, credited(course, "en")) == (0, ["video"]), output
    (opening,) = model.requests[0].texts("user")
    assert opening.startswith("看完视频")
    assert "The post" in opening
    assert len(list(Path(".xuexi/journal").iterdir())) == 1


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["run"], "Say what to do"),
        (["run", "finish"], "DEEPSEEK_API_KEY"),
        (["run", "--resume"], "no run to resume"),
        (["run", "finish", "--url", "file:///notes"], "not an http or https address"),
        (["demo", "-m", "no-such-model"], "no-such-model"),
    ],
)
def test_a_run_that_cannot_start_says_what_to_do(xuexi, words, advice):
    status, output = xuexi(*words)
    assert status != 0
    assert advice in output
    assert "Traceback" not in output


async def test_setup_stores_a_key_that_a_run_then_uses_and_opens_the_course(xuexi, tab, site):
    url = site.add("/login", LOGIN)
    with ModelServer(lambda request: "OK" if request.results else call(request.tools[0])) as model:
        env = {"DEEPSEEK_BASE_URL": model.url}
        typed = f"1\n{model.key}\n{url}\n"
        status, output = await asyncio.to_thread(xuexi, "setup", env=env, typed=typed)
        assert (status, await tab.evaluate("location.href")) == (0, url), output
        await tab.show("<h1>Logged in</h1>")
        assert (await asyncio.to_thread(xuexi, "run", "finish", env=env))[0] == 0
