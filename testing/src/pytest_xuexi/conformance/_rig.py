from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import suppress

import pytest_asyncio
from xuexi_hookspecs.errors import XuexiError

from pytest_xuexi.rig import Rig
from pytest_xuexi.site import Site


@pytest_asyncio.fixture
async def rig(driver_plugin: object, site: Site) -> AsyncIterator[Rig]:
    """The driver, attached and bound to a new tab."""
    driven = Rig(driver_plugin, site)
    try:
        await driven.attach()
        before = {tab.id for tab in await driven("tabs")}
        await driven("switch_tab", tab=await driven("open_tab", isolated=False))
        yield driven
        with suppress(XuexiError):
            for tab in await driven("tabs"):
                if tab.id not in before:
                    await driven("close_tab", tab=tab.id)
    finally:
        await driven("stop")
