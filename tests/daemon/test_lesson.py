import json
from pathlib import Path

import pytest

from fixtures.scripted_lead import next_step
from tests.daemon.lesson import browsers, lesson
from tests.daemon.user import until

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("skin", ["zh", pytest.param("en", marks=pytest.mark.slow)])
def test_a_shell_agent_finishes_a_lesson(user, skin):
    results = []
    with lesson(user, skin) as url:
        while step := next_step(skin, url, results):
            tool, arguments = step
            words = [
                f"{k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in arguments.items()
            ]
            results.append(user.run("call", tool, *words).stdout)
        assert all(
            Path(file).stat().st_size for file in user.reply("eye_shot", "force=true")["images"]
        )
        assert browsers(user)
        user.run("stop")


def test_an_idle_process_takes_its_headless_browser_with_it(user):
    user.options = ["--set", "cdp.headless=true"]
    user.data("eye_open")
    assert browsers(user)
    user.data("eye_open", env={"XUEXI_IDLE_S": "1"})
    until(lambda: not browsers(user))
