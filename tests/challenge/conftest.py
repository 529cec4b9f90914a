from contextlib import AsyncExitStack

import pytest

from tests.challenge.kit import KNOWN_BANK, playing, rigged
from tests.daemon.user import logged_in


@pytest.fixture
async def closing():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def rig_up(tmp_path, closing):
    return lambda **settings: closing.enter_async_context(rigged(tmp_path, **settings))


@pytest.fixture
def join(closing):
    async def sit_down(rig):
        return await closing.enter_async_context(playing(await rig.address()))

    return sit_down


@pytest.fixture
def user(tmp_path):
    """At a shell, with the challenge switched on and a bank whose answers are known."""
    with logged_in(tmp_path) as user:
        (user.workspace / "known.yaml").write_text(KNOWN_BANK, encoding="utf-8")
        user.options += ["--set", "plugins=[challenge]", "--set", "challenge.banks=[known.yaml]"]
        user.options += ["--set", "challenge.enabled=true", "--set", "challenge.open=false"]
        yield user
