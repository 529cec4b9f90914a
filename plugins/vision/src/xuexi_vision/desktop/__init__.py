"""Capturing the screen, a window or a phone. A plugin apart, so that eyes do not bring it along."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xuexi_hookspecs import hookimpl

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Check
    from xuexi_hookspecs.tools import Tool

XUEXI_API = 1


@hookimpl
def xuexi_add_tools(register: Callable[[Tool], None]) -> None:
    from xuexi_vision.desktop._tools import TOOLS

    for tool in TOOLS:
        register(tool)


@hookimpl
async def xuexi_add_checks(register: Callable[[Check], None]) -> None:
    from xuexi_vision.desktop._screen import check

    register(await check())
