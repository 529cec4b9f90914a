import pytest

from fixtures.libraries import serve


@pytest.fixture
async def xuexi(open_xuexi):
    """A session with no guards, since these tests are about seeing and working the page."""
    return await open_xuexi(overrides=["disable=[rules, gate, notebook]"])


@pytest.fixture(scope="module")
def libraries():
    with serve() as site:
        yield site
