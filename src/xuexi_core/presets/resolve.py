"""Merging a preset's layers, and checking the result against the installed plugins."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import ModelSpec
from xuexi_hookspecs.tools import arg

from xuexi_core.host.plugins import Plugin
from xuexi_core.presets.layers import (
    DEFAULT,
    Layer,
    Source,
    bad_preset,
    override_layer,
    read_layers,
    read_limited,
)
from xuexi_core.values.fields import fields_of
from xuexi_core.values.mistakes import KeyPath, MistakeError
from xuexi_core.values.structure import structure
from xuexi_core.wording import nearest, suggest

T = TypeVar("T")


@frozen
class CoreSettings:
    driver: str | None = arg("The plugin that drives the browser; null for none", None)
    plugins: tuple[str, ...] = arg("Plugins to switch on, besides the inherited ones", ())
    disable: tuple[str, ...] = arg("Inherited plugins to switch off", ())
    model: ModelSpec | None = arg("The model; by default the one from `xuexi setup`", None)
    prompt: Path | None = arg("A Markdown file of instructions for the model", None)
    hide: tuple[str, ...] = arg("Glob patterns of tools to keep from the model", ())
    call_limit_s: float = arg("Seconds before a long call returns, to be resumed", 50.0, low=0.1)


@frozen
class NoSettings:
    """The section of a plugin that declares none."""


@frozen
class Preset:
    """A preset with its inheritance worked out: ``core.plugins`` is all that is switched on."""

    core: CoreSettings
    sections: Mapping[str, Any]
    origins: tuple[str, ...]

    @property
    def named(self) -> list[str]:
        """The plugins that take part, in order, the driver first."""
        return list(dict.fromkeys(filter(None, [self.core.driver, *self.core.plugins])))

    def read_prompt(self) -> str:
        """The instructions for the lead model."""
        if self.core.prompt is None:
            return ""
        try:
            return read_limited(self.core.prompt).decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise bad_preset(f"{self.core.prompt} is not UTF-8.", "Save it as UTF-8.") from None


def named_presets(installed: Mapping[str, Plugin]) -> dict[str, Path]:
    """The built-in presets, and those that plugins offer."""
    found = {DEFAULT: Path(__file__).with_name(f"{DEFAULT}.yaml")}
    for plugin in installed.values():
        for name, path in plugin.offers("xuexi_add_presets"):
            found.setdefault(name, path)
    return found


def load_preset(
    source: Source,
    overrides: Sequence[str],
    installed: Mapping[str, Plugin],
    also: Sequence[str] = (),
) -> Preset:
    """Read and check a preset. ``also`` names further plugins to switch on."""
    layers = [*read_layers(source, named_presets(installed)), *map(override_layer, overrides)]
    layers = [_spelt_out(layer) for layer in layers]
    merged: dict[str, Any] = {}
    for layer in layers:
        merged = _merge(merged, layer.values)
    merged.pop("extends", None)
    own = {key: merged.pop(key) for key in fields_of(CoreSettings) if key in merged}
    on, off = _switches(layers, installed)
    plugins = tuple(dict.fromkeys([*on, *(name for name in also if name not in off)]))
    core = evolve(_checked(own, CoreSettings, layers), plugins=plugins, disable=tuple(off))
    if core.driver:
        _check_driver(core.driver, off, installed, layers)
    for key in merged:
        if key not in {*installed, *on, *off, core.driver}:
            hint = suggest(str(key), ["extends", *fields_of(CoreSettings), *installed])
            raise _blame(layers, (str(key),), "is not a known key or an installed plugin.", hint)
    sections = _sections(merged, installed, layers)
    return Preset(core, sections, tuple(layer.origin for layer in layers))


def _spelt_out(layer: Layer) -> Layer:
    """Expand the short forms, and anchor the prompt to the file that names it."""
    values = dict(layer.values)
    for key in ("plugins", "disable", "hide"):
        if isinstance(values.get(key), str):
            values[key] = [values[key]]
    if isinstance(values.get("model"), str):
        values["model"] = {"id": values["model"], "base_url": None, "key_env": None, "vision": None}
    if isinstance(values.get("prompt"), str | Path):
        values["prompt"] = layer.folder / Path(values["prompt"]).expanduser()
    own = {"extends", *fields_of(CoreSettings)}
    # A section whose lines are all commented out changes nothing.
    values = {key: {} if item is None and key not in own else item for key, item in values.items()}
    return evolve(layer, values=values)


def _merge(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        both = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _merge(merged[key], value) if both else value
    return merged


def _switches(layers: list[Layer], installed: Mapping[str, Plugin]) -> tuple[list[str], list[str]]:
    """The plugins that end up on, and off."""
    state: dict[str, bool] = {}
    for layer in layers:
        lists = {key: layer.values.get(key) for key in ("plugins", "disable")}
        asked = _checked(lists, CoreSettings, [layer])
        for name in asked.plugins:
            _refuse_slip(name, "plugins", installed, [layer])
            state[name] = True
        for name in asked.disable:
            if name not in state and name not in installed:
                hint = suggest(name, state)
                raise _blame([layer], ("disable",), f'names "{name}", which is no plugin.', hint)
            state[name] = False
    return [name for name in state if state[name]], [name for name in state if not state[name]]


def _refuse_slip(name: str, key: str, installed: Mapping[str, Plugin], layers: list[Layer]) -> None:
    """Refuse a misspelt name. A plugin that is merely absent counts as having failed to load."""
    if name not in installed and nearest(name, installed, cutoff=0.75):
        problem = f'names "{name}", which is not installed.'
        raise _blame(layers, (key,), problem, suggest(name, installed))


def _check_driver(
    name: str, off: Sequence[str], installed: Mapping[str, Plugin], layers: list[Layer]
) -> None:
    if name in off:
        raise _blame(layers, ("disable",), f'names the driver "{name}".', "Use driver: null.")
    _refuse_slip(name, "driver", installed, layers)


def _sections(
    values: Mapping[str, Any], installed: Mapping[str, Plugin], layers: list[Layer]
) -> dict[str, Any]:
    sections = {}
    for name, plugin in installed.items():
        (kind,), *_ = plugin.offers("xuexi_add_settings") or [(NoSettings,)]
        try:
            default = kind()
        except Exception as error:
            plugin.fail(error)
        if not plugin.error:
            section = _checked(values[name], kind, layers, name) if name in values else default
            sections[name] = None if kind is NoSettings else section
    return sections


def _checked(value: Any, kind: type[T], layers: list[Layer], *under: str) -> T:
    try:
        return structure(value, kind, kindly=False)
    except MistakeError as mistake:
        raise _blame(layers, (*under, *mistake.path), mistake.problem, mistake.hint) from None


def _blame(layers: list[Layer], path: KeyPath, problem: str, hint: str) -> XuexiError:
    """An error that names the last layer to have said most of ``path``."""

    def depth(layer: Layer) -> int:
        value: Any = layer.values
        for count, step in enumerate(path):
            if not isinstance(value, Mapping) or step not in value:
                return count
            value = value[step]
        return len(path)

    origin = max(reversed(layers), key=depth).origin
    return bad_preset(MistakeError("", problem, path=path).told(origin), hint)
