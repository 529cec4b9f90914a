"""Whole lessons in the real DeepSeek Harness, set up by `xuexi install dsh`.

These need the dependency group ``dsh``.
"""

import json
import re
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

import pytest

from fixtures.scripted_lead import next_step
from tests.daemon.lesson import lesson
from tests.daemon.user import until
from tests.mcp.messages_server import messages_server

pytestmark = [pytest.mark.slow, pytest.mark.browser]

ONLINE_PARTS = (
    "session-log-deepseek",
    "plugin-package-inventory-deepseek",
    "session-title-llm",
    "tool-web",
)
OWN_SETTINGS = "# mine\n" + "".join(f"- {{id: {id}, disabled: true}}\n" for id in ONLINE_PARTS)
DONE = "The lesson is done."


@contextmanager
def dsh(user, origin, *words):
    runtime = pytest.importorskip("deepseek_harness_runtime")
    settings = {"DSH_TELEMETRY_DISABLED": "1", "DEEPSEEK_API_KEY": "mock"}
    with subprocess.Popen(
        [sys.executable, "-c", f"from {runtime.__name__} import main; main()", *words],
        env=user.env | settings | {"DEEPSEEK_BASE_URL": origin},
        cwd=user.workspace,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def scripted_lesson(user, skin, *install_options):
    """Install over the user's own settings, and give the model's origin and its last words."""
    last_words = []

    def lead(request):
        try:
            if step := next_step(skin, url, request.results):
                return f"mcp__xuexi__{step[0]}", step[1]
            last_words.append(DONE)
        except AssertionError as error:
            last_words.append(str(error))
        return last_words[-1]

    user.env["DSH_HOME"] = str(user.root / "dsh")
    (user.root / "dsh").mkdir()
    (user.root / "dsh" / "cordis.patch.yml").write_text(OWN_SETTINGS, encoding="utf-8")
    with lesson(user, skin) as url, messages_server(lead) as (origin, requests):
        assert user.run("install", "dsh", *install_options).returncode == 0
        yield origin, requests, last_words
        assert last_words == [DONE]
    assert requests[0].holds("eye_check")
    assert '"type": "image"' in json.dumps(requests[-1].body)


def web_api(address):
    """Call the web app's interface as its own page does."""
    opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    opener.open(address).close()

    def call(method, **arguments):
        body = {"type": "client-request", "rpcId": "1", "method": method}
        request = urllib.request.Request(
            f"{address.partition('/?')[0]}/api/{method}",
            json.dumps(body | {"payload": {"args": arguments}}).encode(),
            {"Content-Type": "application/json"},
        )
        with opener.open(request) as response:
            return json.load(response)["result"]["value"]

    return call


def test_the_agent_preset_finishes_a_lesson(user):
    with (
        scripted_lesson(user, "zh") as (origin, requests, last_words),
        dsh(user, origin, "web", "--no-open", "--port", "0") as process,
    ):
        call = web_api(re.search(r"http://\S+", process.stdout.readline())[0])
        (preset,) = [p for p in call("agentPresets/list")["presets"] if p.get("name") == "网课模式"]
        wish = {"cwd": str(user.workspace), "agentPreset": preset["id"]}
        session = call("session/create", request=wish)["sessionId"]
        task = {
            "requestId": "1",
            "mode": "queue",
            "content": [{"type": "text", "text": "完成这一页"}],
        }
        call("session/prompt", request=task | {"sessionId": session})
        until(lambda: last_words, 150)
    assert not {"bash", "pwsh", "web_search"} & set(requests[0].tools)


def test_the_headless_profile_finishes_a_lesson(user):
    with (
        scripted_lesson(user, "en", "--profile", "headless") as (origin, _, _),
        dsh(user, origin, "headless", "finish this page") as process,
    ):
        assert process.communicate()[0].strip() == DONE
