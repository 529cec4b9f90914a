import pytest


@pytest.fixture
async def xuexi(open_xuexi):
    """A session with no guards, since these tests are about seeing and working the page."""
    return await open_xuexi(overrides=["disable=[rules, gate, notebook]"])
