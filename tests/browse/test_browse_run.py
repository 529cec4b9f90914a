"""browser_run with a scripted judge, which proves the plumbing and nothing about real models."""

import json
import re
from contextlib import asynccontextmanager

import pytest

from fixtures.model_server import ModelServer, in_order

PAGE = """<input id=q aria-label=City><button onclick="out.textContent = 'Found ' + q.value">Look up
</button><button onclick="out.textContent = 'Paid'">Pay</button><p id=out></p>"""


def judge(*answers):
    """A text picks the candidate that has it; anything else is said as it is."""
    remaining = iter(answers)

    def script(request):
        answer = next(remaining)
        if isinstance(answer, str):
            listed = request.texts("user")[0].partition("Candidates:")[2]
            answer = {"choose": int(re.search(rf"^(\d+)\. .*{answer}", listed, re.M)[1])}
        return f"```json\n{json.dumps(answer)}\n```"

    return script


@pytest.fixture
def judged(browsing, tab, monkeypatch):
    @asynccontextmanager
    async def with_judge(script, *settings):
        await tab.show(PAGE)
        with ModelServer(script) as server:
            monkeypatch.setenv("JUDGE_KEY", server.env["DEEPSEEK_API_KEY"])
            spec = json.dumps({"id": "judge", "base_url": server.url, "key_env": "JUDGE_KEY"})
            yield await browsing(f"browse.judge={spec}", *settings), server

    return with_judge


@pytest.fixture
def run(judged, tab):
    async def run_with(script, *settings, **arguments):
        async with judged(script, *settings) as (user, _):
            reply = await user.call("run", goal="Look up the city", **arguments)
        return reply.data | {"page": await tab.evaluate("out.textContent"), "user": user}

    return run_with


async def test_with_no_judge_it_fails_plainly(user):
    assert "browse.judge" in (await user.refused("run", "NO_JUDGE", goal="Anything")).text


async def test_it_works_until_the_page_shows_the_proof_and_journals_each_act(run):
    done = await run(judge("fill", "Look up"), inputs={"city": "Oslo"}, until_text="Found Oslo")
    assert (done["status"], done["page"]) == ("verified", "Found Oslo")
    [journal] = done["user"].session.store.path("journal").iterdir()
    entries = map(json.loads, journal.read_text("utf-8").splitlines())
    acts = [each["arguments"]["action"] for each in entries if each.get("tool") == "browser_act"]
    assert acts == ["fill", "click"]


@pytest.mark.parametrize(
    ("answers", "arguments", "status"),
    [
        ([{"done": "Found"}], {}, "needs_verification"),
        ([{"done": "Look up"}], {}, "needs_verification"),
        (["fill", {"done": "Oslo"}], {}, "needs_verification"),
        (["Look up", {"done": "Found"}], {}, "likely_done"),
        ([{"done": "Found"}] * 3, {"until_text": "Found"}, "stuck"),
        ([{"done": "Pay"}], {"until_text": "Pay"}, "needs_verification"),
    ],
)
async def test_the_judges_word_is_never_taken_for_completion(run, answers, arguments, status):
    assert (await run(judge(*answers), inputs={"city": "Oslo"}, **arguments))["status"] == status


@pytest.mark.parametrize(
    ("preset", "asked", "page"),
    [("allow", True, "Paid"), ("allow", False, ""), ("ask", True, "")],
)
async def test_an_irreversible_step_needs_both_caller_and_preset(run, preset, asked, page):
    setting = f"browse.irreversible={preset}"
    done = await run(judge("Pay"), setting, allow_irreversible=asked, until_text="Paid")
    assert (done["status"], done["page"]) == ("verified" if page else "stopped", page)


async def test_nonsense_ends_in_a_handoff_whose_candidates_work(run, tab):
    done = await run(in_order("what?", '{"choose": 999}', '{"choose": []}'))
    assert (done["status"], len(done["trace"])) == ("stuck", 3)
    await done["user"].call("act", **done["candidates"][0])
    assert await tab.evaluate("out.textContent") == "Found "


async def test_subgoals_come_first_and_steps_are_bounded(run):
    stages = [{"goal": "Search", "until_text": "Found"}]
    done = await run(judge("Look up"), "browse.max_steps=1", subgoals=stages, until_text="Never")
    assert (done["status"], done["page"]) == ("out_of_steps", "Found ")


def stored(user):
    files = [file for file in user.session.store.path().rglob("*") if file.is_file()]
    assert any("journal" in str(file) for file in files)
    return "".join(file.read_text("utf-8") for file in files)


@pytest.mark.parametrize("name", ["Password", "user_pwd", "smsOtp", "card number", "PIN", "密码"])
async def test_an_input_named_as_a_credential_is_refused_and_told_to_nobody(judged, name):
    async with judged(judge({"stuck": "no"})) as (user, server):
        arguments = {"goal": "Log in with hunter2", "inputs": {"user": "ann", name: "hunter2"}}
        reply = await user.refused("run", "NOT_ALLOWED", **arguments)
    assert server.requests == []
    assert "hunter2" not in reply.text + stored(user)


async def test_an_input_that_was_never_typed_is_in_no_request_result_or_file(judged):
    async with judged(judge("input shipping", {"stuck": "no field"})) as (user, server):
        inputs = {"shipping": "Oslo", "word": "hunter2"}
        reply = await user.call("run", goal="Look up the city", inputs=inputs)
    first, second = (request.texts("user")[0] for request in server.requests)
    assert "hunter2" not in first + second + reply.text + str(reply.data) + stored(user)
    assert ["Oslo" in text for text in (first, second, stored(user))] == [False, True, True]
    assert reply.data["candidates"]
