import pytest
from pytest_xuexi.conformance import *  # noqa: F403
from xuexi_cdp.driver import ChromeDriver
from xuexi_cdp.settings import Settings


@pytest.fixture
def driver_plugin(chromium, tmp_path):
    chromium.revive()
    return ChromeDriver(Settings(endpoint=chromium.endpoint, timeout_s=15), tmp_path)
