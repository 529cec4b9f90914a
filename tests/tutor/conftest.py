import pytest

from tests.tutor.kit import MODULES, Learner, ok
from xuexi_core import open_session


@pytest.fixture(autouse=True)
def _no_screen(monkeypatch):
    """So that no test opens a page in the developer's own browser."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "test")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


@pytest.fixture
async def empty():
    async with open_session("tutor") as session:
        session.person = Learner()
        yield session


@pytest.fixture
async def tutor(empty):
    await ok(empty, "edu_course", action="open", course="Fractions", goal="Share", modules=MODULES)
    return empty
