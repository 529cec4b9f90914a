import pytest

from tests.browse.kit import User


@pytest.fixture
def browsing(open_xuexi):
    async def open_one(*overrides):
        return User(await open_xuexi("browse", overrides=overrides))

    return open_one


@pytest.fixture
async def user(browsing):
    """With leave for everything, since most tests are about working the page."""
    return await browsing("browse.irreversible=allow")
