"""Finding plugins, and checking them against the hook specifications."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple

import pluggy
from xuexi_hookspecs import API_VERSION, specs

from xuexi_core.wording import describe, suggest

FAMILIES = (specs.Offers, specs.Contributions, specs.Guards, specs.Eye, specs.Hand)
_SPECS = {
    name: spec
    for family in FAMILIES
    for name, spec in vars(family).items()
    if name.startswith("xuexi_")
}


class UnfitError(Exception):
    """A plugin does not keep to the hook specifications."""


class Impl(NamedTuple):
    """One plugin's implementation of one hook."""

    plugin: str
    function: Callable[..., Any]
    argnames: tuple[str, ...]

    def __call__(self, arguments: Mapping[str, Any]) -> Any:
        return self.function(*[arguments[name] for name in self.argnames])


class Plugin:
    """A plugin: the hooks that it implements, or why it could not be loaded."""

    def __init__(self, name: str, entry: EntryPoint | None = None, error: str = "") -> None:
        self.name = name
        self.entry = entry
        self.error = error
        self.hooks: dict[str, list[Impl]] = {}

    @property
    def origin(self) -> str:
        """The distribution that provides it, with its version."""
        dist = self.entry and self.entry.dist
        return f"{dist.name} {dist.version}" if dist else ""

    def add(self, holder: object) -> None:
        """Take the hooks of a module or object, or raise :class:`UnfitError`."""
        for hook, impl in _implementations(self.name, holder):
            self.hooks.setdefault(hook, []).append(impl)

    def fail(self, error: BaseException) -> None:
        """Keep the reason why it cannot be relied on."""
        self.error = str(error) if isinstance(error, UnfitError) else describe(error)

    def offers(self, hook: str) -> list[tuple[Any, ...]]:
        """What it hands to the ``register`` of a hook. If it raises, it has failed to load."""
        offered: list[tuple[Any, ...]] = []

        def register(*values: Any, **named: Any) -> None:
            offered.append((*values, *named.values()))

        try:
            for impl in self.hooks.get(hook, ()):
                impl({"register": register})
        except Exception as error:
            self.fail(error)
            return []
        return offered


def discover(given: Mapping[str, object] | None = None) -> dict[str, Plugin]:
    """The installed plugins by name; those ``given`` replace any of the same name."""
    given = given or {}
    found: dict[str, Plugin] = {}
    for entry in sorted(entry_points(group="xuexi"), key=lambda entry: entry.name):
        if first := found.get(entry.name):
            first.hooks.clear()
            first.error = f"Both {first.origin} and {Plugin('', entry).origin} have this name."
        elif entry.name not in given:
            found[entry.name] = _load(Plugin(entry.name, entry), None)
    return found | {name: _load(Plugin(name), holder) for name, holder in given.items()}


def _load(plugin: Plugin, holder: object) -> Plugin:
    try:
        holder = plugin.entry.load() if plugin.entry else holder
        version = getattr(holder, "XUEXI_API", None if plugin.entry else API_VERSION)
        if version is None:
            raise UnfitError(f"It does not set XUEXI_API; this xuexi has version {API_VERSION}.")
        if version != API_VERSION:
            raise UnfitError(f"It is for hook API {version!r}, and this xuexi has {API_VERSION}.")
        plugin.add(holder)
    except (Exception, SystemExit) as error:
        plugin.fail(error)
    return plugin


def _implementations(plugin: str, holder: object) -> list[tuple[str, Impl]]:
    # pluggy finds the implementations. It cannot await them, so the dispatcher calls them.
    manager = pluggy.PluginManager("xuexi")
    manager.register(holder, plugin)
    found = []
    for caller in manager.get_hookcallers(holder) or ():
        for impl in caller.get_hookimpls():
            if caller.name in _SPECS or not impl.optionalhook:
                _verify(caller.name, impl)
                found.append((caller.name, Impl(plugin, impl.function, impl.argnames)))
    for name in _SPECS.keys() & dir(holder):
        if manager.parse_hookimpl_opts(holder, name) is None:
            raise UnfitError(f"Its {name} is not marked with @hookimpl, so it would never run.")
    return found


def _verify(hook: str, impl: pluggy.HookImpl) -> None:
    spec = _SPECS.get(hook)
    if spec is None:
        raise UnfitError(f"There is no hook {hook}. {suggest(hook, _SPECS)}")
    if impl.wrapper or impl.hookwrapper or inspect.isgeneratorfunction(impl.function):
        raise UnfitError(f"Its {hook} is a wrapper, which no hook takes.")
    if inspect.iscoroutinefunction(impl.function) and not inspect.iscoroutinefunction(spec):
        raise UnfitError(f"Its {hook} is async, and that hook is not.")
    if impl.kwargnames:
        raise UnfitError(f'Its {hook} gives "{impl.kwargnames[0]}" a default, so would not get it.')
    offered = spec.__code__.co_varnames[1 : spec.__code__.co_argcount]
    for name in impl.argnames:
        if name not in offered:
            raise UnfitError(f'The hook {hook} has no argument "{name}". {suggest(name, offered)}')
