"""xuexi as a plugin of the real `llm` program. The model is a script, so this proves plumbing."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from xuexi_agent.practice import serve

from fixtures.model_server import MALFORMED, ModelServer, call, in_order
from fixtures.scripted_lead import next_step, verdicts


def run_llm(*arguments, env=None):
    return subprocess.run(
        [sys.executable, "-m", "llm", *arguments],
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )


def template(**preset):
    Path("my preset.yaml").write_text(json.dumps(preset), encoding="utf-8")
    return "xuexi:my preset.yaml"


def lead_and_reviewers(skin, url):
    def script(request):
        if "hand_verdict" in request.tools:
            paper = request.texts("user")[0]
            asked, _ = json.JSONDecoder().raw_decode(paper, paper.index('{"questions"'))
            return call("hand_verdict", verdicts=verdicts(asked["questions"]))
        step = next_step(skin, url, request.results)
        return call(step[0], **step[1]) if step else "The lesson is done."

    return script


@pytest.mark.parametrize("skin", ["en", pytest.param("zh", marks=pytest.mark.slow)])
async def test_the_template_works_a_whole_lesson_with_review(skin, chromium, tab):
    name = template(cdp={"endpoint": chromium.endpoint})
    with serve() as course, ModelServer(lead_and_reviewers(skin, course.url(skin))) as server:
        done = await asyncio.to_thread(run_llm, "-t", name, "finish this page", env=server.env)
        score = course.score(skin)
    assert "The lesson is done." in done.stdout, done.stderr
    assert [task.credited for task in score] == [not task.for_person for task in score]
    assert sum("hand_verdict" in request.tools for request in server.requests) >= 2
    last = server.requests[-1]
    assert last.images and last.messages[-1]["role"] == "user"
    assert "hand_submit" in last.system


@pytest.mark.smoke
@pytest.mark.parametrize("mode", [[], ["--async"]], ids=["sync", "async"])
async def test_the_toolbox_shows_the_page_and_answers_bad_calls(mode, chromium, tab):
    await tab.show("<title>测验</title><button>提交答案</button>")
    toolbox = f"Xuexi(overrides={json.dumps([f'cdp.endpoint={chromium.endpoint}'])})"
    script = in_order(call("eye_see", nonsense=1), [call("eye_see"), call("eye_shot")], "Seen.")
    with ModelServer(script, faults={1: 429, 2: MALFORMED}) as server:
        arguments = ["-m", "deepseek-flash", "-T", toolbox, *mode, "look"]
        done = await asyncio.to_thread(run_llm, *arguments, env=server.env)
    assert done.returncode == 0, done.stderr
    malformed, unknown, seen, _ = server.requests[-1].results
    assert "not a JSON object" in malformed
    assert "nonsense" in unknown
    assert "提交答案" in seen
    assert len(server.requests[-1].images) == 1


def test_the_template_brings_the_presets_prompt_and_server_and_heeds_a_chain_limit():
    Path("prompt.md").write_text("Formulas look like $x$ and $input.", encoding="utf-8")
    with ModelServer(lambda _: call("hand_note", tag="pending", text="a"), key=None) as server:
        name = template(prompt="prompt.md", model={"id": "local", "base_url": server.url})
        done = run_llm("-t", name, "--cl", "2", "go")
    assert "Chain limit of 2" in done.stderr
    first = server.requests[0]
    assert (first.body["model"], first.texts("user")) == ("local", ["go"])
    assert first.system.startswith("Formulas look like $x$ and $input.")
    assert "hand_verdict" not in first.tools


def test_a_wrong_preset_is_named_without_a_traceback():
    done = run_llm("-t", "xuexi:corse", "go")
    assert done.returncode == 1
    assert "course" in done.stderr
    assert "Traceback" not in done.stderr
