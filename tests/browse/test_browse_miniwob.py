"""The runner, with the real agent and a scripted model. It installs the tasks from PyPI."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fixtures.model_server import ModelServer, call


def script(request):
    """Presses the button, and tries the password."""
    if not request.results:
        return call("browser_snapshot")
    if len(request.results) > 1:
        return "Done."
    if secret := re.search(r"(@e\d+) textbox secret", request.results[0]):
        return call("browser_act", action="fill", ref=secret[1], text="x")
    return call(
        "browser_act", action="click", ref=re.search(r"(@e\d+) button", request.results[0])[1]
    )


@pytest.mark.slow
@pytest.mark.browser
def test_tasks_are_scored_by_their_own_reward_and_refusals_are_told_apart(tmp_path):
    def runner(*words, env=None):
        command = [sys.executable, "-m", "benchmarks.miniwob", *words]
        root = Path(__file__).parents[2]
        return subprocess.check_output(command, cwd=root, env=env, encoding="utf-8")

    folder, tasks = tmp_path / "sitting", "click-test,enter-text,login-user"
    with ModelServer(script) as server:
        text = runner("run", folder, "--seed=1", "--tasks", tasks, env=os.environ | server.env)
    rows = json.loads(runner("report", folder, "--json"))
    assert [(row["ended"], row["reward"]) for row in rows] == [(True, 1), (True, -1), (False, 0)]
    assert re.search(r"iron rules.*: 1\n +login-user", text)
