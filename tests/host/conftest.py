import pytest


@pytest.fixture(autouse=True)
def _no_screen(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def site_packages(tmp_path, monkeypatch):
    """A folder in which plugins count as installed, for child processes."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return tmp_path
