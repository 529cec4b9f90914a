import socket
from contextlib import AsyncExitStack

import pytest
from pytest_xuexi.rig import Rig
from xuexi_bidi.driver import FirefoxDriver
from xuexi_bidi.launch import Process
from xuexi_bidi.settings import Settings


@pytest.fixture(scope="session")
def prefs():
    """A pretend camera, and a proxy that refuses whatever Firefox would ask beyond loopback."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        yield {
            "media.navigator.streams.fake": True,
            "media.navigator.permission.fake": True,  # Or the pretend camera is given unasked.
            "media.volume_scale": "0.0",
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.trr.mode": 5,
            **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
            **{f"network.proxy.{kind}_port": port for kind in ("http", "ssl")},
        }


@pytest.fixture(scope="module")
def firefox(tmp_path_factory, prefs):
    """The address of a headless Firefox."""
    process = Process(Settings(headless=True, prefs=prefs), tmp_path_factory.mktemp("firefox"))
    try:
        yield process.wait_for_address()
    finally:
        process.kill()


@pytest.fixture
async def make_rig(site, tmp_path, prefs):
    """Makes unattached drivers that share one profile, and stops them afterwards."""
    async with AsyncExitStack() as stack:

        def make(**settings):
            chosen = Settings(**{"headless": True, "prefs": prefs, **settings})
            rig = Rig(FirefoxDriver(chosen, tmp_path / "profile"), site)
            stack.push_async_callback(rig, "stop")
            return rig

        yield make
