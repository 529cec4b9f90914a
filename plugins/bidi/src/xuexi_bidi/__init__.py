"""The xuexi driver for Firefox, over WebDriver BiDi."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from xuexi_hookspecs import hookimpl

from xuexi_bidi.settings import Settings

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Host

XUEXI_API = 1


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_bidi.driver import FirefoxDriver

    profile = f"throwaway-{os.urandom(4).hex()}" if settings.throwaway else "firefox-profile"
    register(FirefoxDriver(settings, host.home.path(profile)))
