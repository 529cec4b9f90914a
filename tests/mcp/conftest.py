import pytest

from tests.daemon.user import logged_in


@pytest.fixture
def user(tmp_path):
    with logged_in(tmp_path) as user:
        yield user
