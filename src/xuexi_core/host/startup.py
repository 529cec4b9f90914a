"""Starting and stopping the plugins of a session. One that fails does not take the rest along."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Tool

from xuexi_core.dispatch import invoke
from xuexi_core.host.plugins import Plugin, UnfitError
from xuexi_core.presets.resolve import Preset
from xuexi_core.values.schema import tool_schema

if TYPE_CHECKING:
    from xuexi_core.browser import Browser

_log = logging.getLogger(__name__)


class BuiltIn:
    """The eye and hand tools, which enter by the same hook as anyone's."""

    def __init__(self, tools: list[Tool]) -> None:
        self._tools = tools

    @classmethod
    def plugin(cls, browser: Browser) -> Plugin:
        """The plugin that holds the tools for ``browser``."""
        from xuexi_core.tools import core_tools

        plugin = Plugin("core")
        plugin.add(cls(core_tools(browser)))
        return plugin

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        for tool in self._tools:
            register(tool)


def named_plugins(preset: Preset, installed: Mapping[str, Plugin]) -> list[Plugin]:
    """The plugins that take part. One that is not installed has failed to load."""
    missing = "It is not installed."
    return [installed.get(name) or Plugin(name, error=missing) for name in preset.named]


def start(plugin: Plugin, host: Host, settings: Any) -> None:
    """Start a plugin. One that does not start keeps no hooks, since its state is half made."""
    try:
        for impl in [] if plugin.error else list(plugin.hooks.get("xuexi_start", ())):
            impl({"host": host, "settings": settings, "register": plugin.add})
    except (Exception, SystemExit) as error:
        _log.debug("%s did not start", plugin.name, exc_info=True)
        plugin.fail(error)
    if plugin.error:
        plugin.hooks.clear()


async def stop(plugin: Plugin) -> None:
    """Stop a plugin's objects, the last registered first."""
    for impl in reversed(plugin.hooks.get("xuexi_stop", ())):
        try:
            await invoke(impl, "xuexi_stop", {})
        except XuexiError as error:
            _log.warning("%s", error.message)


def collect_tools(plugins: Iterable[Plugin]) -> dict[str, Tool]:
    """Every plugin's tools. No plugin can replace another's."""
    tools: dict[str, Tool] = {}
    for plugin in plugins:
        try:
            for (tool,) in plugin.offers("xuexi_add_tools"):
                if tool.name in tools:
                    raise UnfitError(f'There is already a tool "{tool.name}".')
                tool_schema(tool)  # an unusable argument type is this plugin's fault, found now
                tools[tool.name] = tool
        except Exception as error:
            if plugin.name == "core":
                raise
            plugin.fail(error)
    return tools
