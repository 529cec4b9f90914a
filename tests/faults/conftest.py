from contextlib import closing

import pytest
from pytest_xuexi.browser import Chromium

from tests.gate.conftest import bench, lead, open_lead  # noqa: F401


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    """These tests kill their browser, so they share it with no others."""
    with closing(Chromium(tmp_path_factory.mktemp("chromium"))) as browser:
        yield browser


@pytest.fixture
async def world(chromium, site):
    from tests.faults.world import World  # After the gate's kit is marked for assert rewriting.

    async with World(chromium, site).opened() as opened:
        yield opened
