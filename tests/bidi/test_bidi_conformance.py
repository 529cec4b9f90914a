import pytest
from pytest_xuexi.conformance import *  # noqa: F403
from xuexi_bidi.driver import FirefoxDriver
from xuexi_bidi.settings import Settings


@pytest.fixture
def driver_plugin(firefox, tmp_path):
    return FirefoxDriver(Settings(endpoint=firefox, timeout_s=15), tmp_path)
