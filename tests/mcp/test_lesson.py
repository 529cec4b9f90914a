import pytest

from fixtures.scripted_lead import next_step
from tests.daemon.lesson import lesson
from tests.mcp.client import connect

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("skin", ["en", pytest.param("zh", marks=pytest.mark.slow)])
async def test_an_mcp_client_finishes_a_lesson_resuming_long_calls(user, skin):
    user.options += ["--set", "call_limit_s=4"]
    results, progress = [], []

    async def note(*figures):
        progress.append(figures)

    with lesson(user, skin) as url:
        async with connect(user) as client:
            while step := next_step(skin, url, results):
                result = await client.call_tool(*step, progress_callback=note)
                results.append(result.content[0].text)
    assert result.content[-1].type == "image"
    assert progress
