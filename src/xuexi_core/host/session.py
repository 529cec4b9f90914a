"""A session: the plugins that a preset names, and the services that they share."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from xuexi_hookspecs import services
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Card, Channel, Model, ModelSpec, Policy, Step
from xuexi_hookspecs.page import Page
from xuexi_hookspecs.services import Reply
from xuexi_hookspecs.tools import Progress, Result, Role, Tool, ToolSchema

from xuexi_core import calls
from xuexi_core.dispatch import Dispatcher, invoke, invoke_now, no_driver
from xuexi_core.host.pipeline import Pipeline, failure
from xuexi_core.host.plugins import Impl, Plugin, discover
from xuexi_core.host.startup import BuiltIn, collect_tools, named_plugins, start, stop
from xuexi_core.ownership import Ownership
from xuexi_core.presets.layers import DEFAULT, Source
from xuexi_core.presets.resolve import Preset, load_preset
from xuexi_core.store import Store, home_folder
from xuexi_core.values.schema import tool_schema
from xuexi_core.values.structure import structure_argument
from xuexi_core.wording import shorten, suggest

if TYPE_CHECKING:
    from xuexi_core.browser import Browser

T = TypeVar("T")


@asynccontextmanager
async def open_session(
    preset: Source = DEFAULT,
    *,
    overrides: Sequence[str] = (),
    workspace: str | os.PathLike[str] | None = None,
    plugins: Mapping[str, object] | None = None,
) -> AsyncIterator[Session]:
    """Open a session. The browser is not reached until a tool needs it.

    ``preset`` is a name, a YAML file or a mapping, and ``overrides`` are ``KEY=VALUE`` texts.
    ``plugins`` maps names to modules or objects that count as installed and named.
    """
    installed = discover(plugins)
    resolved = load_preset(preset, overrides, installed, list(plugins or ()))
    session = Session(resolved, installed, Path(workspace or ".").expanduser().absolute())
    async with AsyncExitStack() as closing:
        session.open(closing)
        yield session


class Session:
    """Implements :class:`xuexi_hookspecs.services.Session`, which documents its members."""

    def __init__(self, preset: Preset, installed: Mapping[str, Plugin], workspace: Path) -> None:
        self.preset = preset
        self.installed = installed
        self.workspace = workspace
        self.store = Store(workspace / ".xuexi", git_ignored=True)
        self.home = Store(home_folder())
        self.dispatcher = Dispatcher(named_plugins(preset, installed), preset.core.driver)
        self._ownership = Ownership(self.home, self._browser_name)
        self._browser = self._make_browser() if preset.core.driver else None
        self._pipeline = Pipeline(self, self.dispatcher, self._ownership, self._browser)
        self._tools: dict[str, Tool] = {}
        self._shown: dict[str, Tool] = {}

    def open(self, closing: AsyncExitStack) -> None:
        """Start the plugins, and leave on ``closing`` what undoes it."""
        closing.callback(self._ownership.release)
        providers = list(self.dispatcher.plugins.values())
        for plugin in providers:
            closing.push_async_callback(stop, plugin)
            start(plugin, self, self.preset.sections.get(plugin.name))
        if self._browser:
            providers.insert(0, BuiltIn.plugin(self._browser))
        closing.push_async_callback(self._pipeline.waits.aclose)
        self._tools = collect_tools(providers)
        self._shown = {
            name: tool
            for name, tool in self._tools.items()
            if not any(fnmatchcase(name, pattern) for pattern in self.preset.core.hide)
        }

    @property
    def page(self) -> Page:
        if self._browser is None:
            raise no_driver()
        return self._browser

    @cached_property
    def person(self) -> services.Person:
        from xuexi_core.person.person import Person

        return Person(self.store)

    @cached_property
    def prompt(self) -> str:
        return self.preset.read_prompt()

    @cached_property
    def tools(self) -> Sequence[ToolSchema]:
        return tuple(map(tool_schema, self._shown.values()))

    def settings(self, plugin: str) -> Any:
        if plugin not in self.preset.sections:
            why = found.error if (found := self.installed.get(plugin)) else "It is not installed."
            message = f'The plugin "{plugin}" did not load. {why}'
            raise XuexiError("TOOL", "PLUGIN_NOT_LOADED", message, "Run `xuexi doctor`.")
        return self.preset.sections[plugin]

    def store_at(self, folder: Path) -> Store:
        return Store(self.workspace / folder)

    def structure(self, value: Any, kind: type[T], where: str) -> T:
        return structure_argument(value, kind, where)

    def schema(self, tool: Tool) -> ToolSchema:
        return tool_schema(tool)

    async def call(
        self,
        tool: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        role: Role = "lead",
        limit_s: float | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Reply:
        if tool not in self._shown:
            return Reply(failure(self._unknown(tool, role)))
        result = await self._pipeline.run(
            self._shown[tool],
            {} if arguments is None else arguments,
            role=role,
            parent=None,
            limit_s=self.preset.core.call_limit_s if limit_s is None else limit_s,
            progress=progress,
        )
        return Reply(result)

    async def use(self, tool: str, arguments: Mapping[str, Any], *, role: Role = "lead") -> Result:
        if tool not in self._tools:
            raise self._unknown(tool, role)
        parent = calls.running()
        limit_s = parent.seconds_left if parent else self.preset.core.call_limit_s
        result = await self._pipeline.run(
            self._tools[tool], arguments, role=role, parent=parent, limit_s=limit_s
        )
        if result.error:
            raise result.error
        return result

    def record(self, kind: str, /, **facts: Any) -> None:
        self.dispatcher.each_now("xuexi_on_record", kind=kind, facts=facts)

    async def before_step(self, step: Step) -> None:
        await self.dispatcher.guard("xuexi_before_step", step=step)

    def model(self, spec: ModelSpec | None = None) -> Model:
        spec = spec or self.preset.core.model
        for impl in self.offering("xuexi_get_model"):
            model: Model | None = invoke_now(impl, "xuexi_get_model", {"spec": spec, "host": self})
            if model is not None:
                return model
        message = f'No plugin knows the model "{spec.id}".' if spec else "No model is set up."
        hint = "Run `xuexi setup`, or name one under `model` in a preset."
        if not self.offering("xuexi_get_model"):
            hint = "Install xuexi-llm, which gives access to models; `xuexi plugins` lists faults."
        raise XuexiError("TOOL", "NO_MODEL", message, hint)

    async def converse(self, request: str, *, interactive: bool) -> None:
        impls = self.offering("xuexi_converse")
        if not impls:
            raise XuexiError("TOOL", "NO_AGENT", "No plugin runs an agent.", "Install xuexi-agent.")
        arguments = {"session": self, "request": request, "interactive": interactive}
        await invoke(impls[0], "xuexi_converse", arguments)

    def policies(self) -> Mapping[str, Policy]:
        return self._by_name("xuexi_add_policies")

    def channels(self) -> Mapping[str, Channel]:
        return self._by_name("xuexi_add_channels")

    def due_cards(self) -> Sequence[Card]:
        return self._contributed("xuexi_add_cards")

    def _contributed(self, hook: str) -> list[Any]:
        found: list[Any] = []
        self.dispatcher.each_now(hook, register=found.append)
        return found

    def _by_name(self, hook: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for item in self._contributed(hook):
            found.setdefault(item.name, item)
        return found

    def offering(self, hook: str) -> list[Impl]:
        """Any installed plugin may answer an offer; those that the preset names go first."""
        plugins = {**self.dispatcher.plugins, **self.installed}.values()
        return [impl for plugin in plugins for impl in plugin.hooks.get(hook, ())]

    def _unknown(self, tool: str, role: Role) -> XuexiError:
        hint = suggest(str(tool), [name for name, t in self._shown.items() if t.role == role])
        for plugin in self.dispatcher.plugins.values():
            if plugin.error:
                hint += f' The plugin "{plugin.name}" did not load; see `xuexi doctor`.'
        return XuexiError("ARG", "UNKNOWN_TOOL", f'There is no tool "{shorten(str(tool))}".', hint)

    def _browser_name(self) -> str:
        return str(self.dispatcher.driver_now("xuexi_driver").browser)

    def _make_browser(self) -> Browser:
        from xuexi_core.browser import Browser

        return Browser(self.dispatcher, self._ownership.hold, self.store)
