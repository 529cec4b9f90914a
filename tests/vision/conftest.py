from contextlib import AsyncExitStack

import pytest

from tests.vision.kit import Witness
from xuexi_core import open_session


@pytest.fixture(autouse=True)
def _no_real_screen(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
async def open_vision():
    async with AsyncExitStack() as sessions:
        yield lambda *overrides, **plugins: sessions.enter_async_context(
            open_session("vision", overrides=overrides, plugins=plugins)
        )


@pytest.fixture
def witness():
    return Witness()


@pytest.fixture
async def session(open_vision, witness):
    """The vision preset, reading through the witness."""
    return await open_vision("vision.channel=witness", witness=witness)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty folder that is the whole PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path
