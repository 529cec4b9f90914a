"""The fixtures. None is automatic, and a browser starts only for a test that asks for one."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest
import pytest_asyncio

if TYPE_CHECKING:
    from xuexi_hookspecs.errors import XuexiError
    from xuexi_hookspecs.services import Session

    from pytest_xuexi.browser import Chromium, Tab
    from pytest_xuexi.site import Site

    Opener = Callable[..., Awaitable[Session]]

pytest.register_assert_rewrite("pytest_xuexi.conformance", "pytest_xuexi.rig")


@pytest.fixture
def xuexi_home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A temporary ``XUEXI_HOME``. The current folder becomes an empty workspace beside it."""
    root = tmp_path_factory.mktemp("xuexi")
    home, workspace = root / "home", root / "workspace"
    home.mkdir()
    workspace.mkdir()
    monkeypatch.setenv("XUEXI_HOME", str(home))
    monkeypatch.chdir(workspace)
    return home


@pytest.fixture(scope="session")
def chromium(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Chromium]:
    """One headless browser for the whole run."""
    from pytest_xuexi.browser import Chromium

    with closing(Chromium(tmp_path_factory.mktemp("chromium"))) as browser:
        yield browser


@pytest.fixture
def site() -> Iterator[Site]:
    """A loopback server for this test's pages."""
    from pytest_xuexi.site import Site

    with closing(Site()) as server:
        yield server


@pytest_asyncio.fixture
async def tab(chromium: Chromium, site: Site) -> AsyncIterator[Tab]:
    """A fresh tab, the browser's only one, and the test's own line to it."""
    async with chromium.fresh_tab(site) as line:
        yield line


@pytest_asyncio.fixture
async def _open_session(xuexi_home: Path) -> AsyncIterator[Opener]:
    from xuexi_core import open_session

    async with AsyncExitStack() as sessions:
        yield lambda *preset, **rest: sessions.enter_async_context(open_session(*preset, **rest))


@pytest.fixture
def open_xuexi(chromium: Chromium, tab: Tab, _open_session: Opener) -> Opener:
    """Opens sessions that drive ``tab``, and closes them after the test."""

    async def open_one(
        preset: Any = "course",
        overrides: Sequence[str] = (),
        plugins: Mapping[str, object] | None = None,
    ) -> Session:
        settings = (f"cdp.endpoint={chromium.endpoint}", *overrides)
        return await _open_session(preset, overrides=settings, plugins=plugins)

    return open_one


@pytest.fixture
def open_bare(_open_session: Opener) -> Opener:
    """Opens sessions that have no browser, and only the plugins that the test names."""

    async def open_one(
        overrides: Sequence[str] = (), plugins: Mapping[str, object] | None = None
    ) -> Session:
        return await _open_session({"extends": None}, overrides=overrides, plugins=plugins)

    return open_one


@pytest.fixture
def refusal() -> Callable[..., Awaitable[XuexiError | None]]:
    """Puts an action to a session's guards, and gives their refusal, or None."""
    from pytest_xuexi.guards import refusal

    return refusal
