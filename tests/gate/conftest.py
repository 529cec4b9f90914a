import pytest

pytest.register_assert_rewrite("tests.gate.kit")

from tests.gate.kit import TWO, Bench, Lead  # noqa: E402


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def open_lead(open_xuexi, bench):
    """Opens a session with two scripted reviewers. A second one stands for a restart."""

    async def open_one(*overrides, **plugins):
        return Lead(await open_xuexi("course", [TWO, *overrides], {"bench": bench, **plugins}))

    return open_one


@pytest.fixture
async def lead(open_lead):
    return await open_lead()
