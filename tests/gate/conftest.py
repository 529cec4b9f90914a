from contextlib import AsyncExitStack

import pytest

from xuexi_core import open_session

pytest.register_assert_rewrite("tests.gate.kit")

from tests.gate.kit import TWO, Bench, Lead  # noqa: E402


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
async def open_lead(chromium, tab, bench):
    """Opens a session with two scripted reviewers. Opening another is a restart."""
    async with AsyncExitStack() as running:

        async def restart(*overrides, **plugins):
            await running.aclose()
            settings = [f"cdp.endpoint={chromium.endpoint}", TWO, *overrides]
            opening = open_session("course", overrides=settings, plugins={"bench": bench} | plugins)
            return Lead(await running.enter_async_context(opening))

        yield restart


@pytest.fixture
async def lead(open_lead):
    return await open_lead()
