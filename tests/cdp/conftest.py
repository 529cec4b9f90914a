from contextlib import AsyncExitStack

import pytest
from pytest_xuexi.rig import Rig
from xuexi_cdp.driver import ChromeDriver
from xuexi_cdp.settings import Settings


@pytest.fixture
async def make_rig(site, tmp_path):
    """Makes unattached drivers that share one profile, and stops them afterwards."""
    async with AsyncExitStack() as stack:

        def make(**settings):
            rig = Rig(ChromeDriver(Settings(**settings), tmp_path / "profile"), site)
            stack.push_async_callback(rig, "stop")
            return rig

        yield make


@pytest.fixture
def attach(make_rig, chromium, tab):
    """Attaches a driver to the test's tab."""

    async def attached(**settings):
        rig = make_rig(**{"endpoint": chromium.endpoint, **settings})
        await rig.attach()
        return rig

    return attached
