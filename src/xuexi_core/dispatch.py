"""Calls hook implementations one after another, in the preset's order, and awaits them."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from inspect import isawaitable
from typing import Any

from xuexi_hookspecs.errors import XuexiError

from xuexi_core.host.plugins import Impl, Plugin
from xuexi_core.wording import describe

_log = logging.getLogger(__name__)


class Dispatcher:
    """The hooks of the plugins that a preset names."""

    def __init__(self, plugins: Iterable[Plugin], driver: str | None) -> None:
        self.plugins = {plugin.name: plugin for plugin in plugins}
        self._driver = self.plugins[driver] if driver else None

    def impls(self, hook: str) -> list[Impl]:
        """The implementations of a hook, in order."""
        return [impl for plugin in self.plugins.values() for impl in plugin.hooks.get(hook, ())]

    async def driver(self, hook: str, /, **arguments: Any) -> Any:
        """The driver's answer."""
        return await invoke(self._of_driver(hook), hook, arguments)

    def driver_now(self, hook: str, /, **arguments: Any) -> Any:
        """The driver's answer to a hook that is not async."""
        return invoke_now(self._of_driver(hook), hook, arguments)

    async def guard(self, hook: str, /, **arguments: Any) -> None:
        """Ask every guard. The first refusal is raised; a guard that breaks refuses too."""
        if hook == "xuexi_before_action":
            for plugin in self.plugins.values():
                if plugin.error:
                    raise _not_loaded(plugin, "Nothing is done to the page without it")
        for impl in self.impls(hook):
            await invoke(impl, hook, arguments, code="GUARD_FAILED")

    async def each(self, hook: str, /, **arguments: Any) -> list[Any]:
        """Every plugin's answer, other than None."""
        answers = [await invoke(impl, hook, arguments) for impl in self.impls(hook)]
        return [answer for answer in answers if answer is not None]

    def each_now(self, hook: str, /, **arguments: Any) -> list[Any]:
        """Every plugin's answer, other than None, to a hook that is not async."""
        answers = [invoke_now(impl, hook, arguments) for impl in self.impls(hook)]
        return [answer for answer in answers if answer is not None]

    def _of_driver(self, hook: str) -> Impl:
        if self._driver is None:
            raise no_driver()
        if self._driver.error:
            raise _not_loaded(self._driver, "There is no browser without it")
        if impls := self._driver.hooks.get(hook):
            return impls[0]
        message = f'The driver "{self._driver.name}" does not implement {hook}.'
        raise XuexiError("TOOL", "UNSUPPORTED", message, "Try another way, or another driver.")


async def invoke(
    impl: Impl, hook: str, arguments: Mapping[str, Any], code: str = "PLUGIN_FAILED"
) -> Any:
    """Call and await one implementation. Whatever goes wrong in it becomes a ``XuexiError``."""
    try:
        answer = impl(arguments)
        return await answer if isawaitable(answer) else answer
    except XuexiError:
        raise
    except (Exception, SystemExit) as error:
        raise _broke(impl, hook, error, code) from error


def invoke_now(impl: Impl, hook: str, arguments: Mapping[str, Any]) -> Any:
    """As :func:`invoke`, for a hook that is not async."""
    try:
        return impl(arguments)
    except XuexiError:
        raise
    except (Exception, SystemExit) as error:
        raise _broke(impl, hook, error, "PLUGIN_FAILED") from error


def no_driver() -> XuexiError:
    """The error for reaching for a browser under a preset that has none."""
    hint = "Ask the user for a preset with a driver, such as course."
    return XuexiError("USAGE", "NO_DRIVER", "This preset has no browser.", hint)


def _broke(impl: Impl, hook: str, error: BaseException, code: str) -> XuexiError:
    _log.debug("%s failed in %s", impl.plugin, hook, exc_info=error)
    message = f'The plugin "{impl.plugin}" failed in {hook}: {describe(error)}'
    return XuexiError("TOOL", code, message, "If it happens again, tell the user.")


def _not_loaded(plugin: Plugin, consequence: str) -> XuexiError:
    message = f'The plugin "{plugin.name}" did not load. {plugin.error}'
    hint = f"{consequence}; ask the user to run `xuexi doctor`."
    return XuexiError("TOOL", "PLUGIN_NOT_LOADED", message, hint)
