"""The layers of a preset: the files along its ``extends``, then each ``--set``."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from attrs import frozen
from xuexi_hookspecs.errors import XuexiError

from xuexi_core.host.launcher import is_file_name
from xuexi_core.wording import suggest

DEFAULT = "course"
MAX_BYTES = 2**20
_KEY_SYNTAX = 'A key is followed by a half-width colon and a plain space: "driver: cdp".'

Source = str | Path | Mapping[str, Any]


@frozen
class Layer:
    origin: str
    """The file or option that a mistake is blamed on."""
    folder: Path
    """What its relative paths start from."""
    values: Mapping[str, Any]


def bad_preset(message: str, hint: str = "") -> XuexiError:
    """The error for anything wrong with a preset."""
    return XuexiError("ARG", "BAD_PRESET", message, hint)


def read_layers(source: Source, named: Mapping[str, Path]) -> list[Layer]:
    """The layers of a preset, the most basic first."""
    layers: list[Layer] = []
    if isinstance(source, Mapping):
        layers.append(Layer("the preset", Path.cwd(), source))
    wanted: object = source.get("extends") if isinstance(source, Mapping) else source
    while wanted is not None:
        path = _locate(wanted, layers[-1] if layers else None, named)
        chain = [layer.origin for layer in layers]
        if str(path) in chain:
            circle = " -> ".join([*chain, str(path)])
            raise bad_preset(f"{chain[-1]}: extends goes in a circle: {circle}.")
        layers.append(Layer(str(path), path.parent, _read(path)))
        # A user's file that forgets `extends` must not lose the guards by it.
        offered = any(path == file.resolve() for file in named.values())
        wanted = layers[-1].values.get("extends", None if offered else DEFAULT)
    return layers[::-1]


def override_layer(text: str) -> Layer:
    """The layer for one ``KEY=VALUE``."""
    origin = f"--set {text.partition('=')[0]}"
    key, equals, written = text.partition("=")
    steps = key.strip().split(".")
    if not equals or not all(steps):
        raise bad_preset(f"{origin} is not KEY=VALUE.", "For example: --set call_limit_s=120")
    if steps[0] == "extends":
        raise bad_preset(f"{origin}: extends belongs in a file.", "Use --preset instead.")
    value = _override_value(written.strip(), origin)
    for step in reversed(steps):
        value = {step: value}
    return Layer(origin, Path.cwd(), value)


def _override_value(text: str, origin: str) -> Any:
    if text.startswith(("[", "{", '"', "'")):
        return _parse(text, origin)
    # Anything else is one value, even with the ": " or " #" that mean something in a file.
    tag = _Loader("").resolve(yaml.ScalarNode, text, (True, False))
    return _parse(text, origin) if tag.endswith(("null", "bool", "int", "float")) else text


def _locate(wanted: object, child: Layer | None, named: Mapping[str, Path]) -> Path:
    where = f"{child.origin}: extends: " if child else ""
    if not isinstance(wanted, str | Path):
        raise bad_preset(f"{where}Give one preset's name or file.")
    if isinstance(wanted, str) and not is_file_name(wanted):
        if wanted not in named:
            hint = f"{suggest(wanted, named)} For a file, write ./{wanted} or {wanted}.yaml."
            raise bad_preset(f'{where}There is no preset "{wanted}".', hint)
        return named[wanted].resolve()
    path = ((child.folder if child else Path.cwd()) / Path(wanted).expanduser()).resolve()
    if not path.is_file():
        raise bad_preset(f"{where}There is no file {path}.")
    return path


def read_limited(path: Path) -> bytes:
    """A preset's file or its prompt."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise bad_preset(f"Could not read {path}: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise bad_preset(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MiB.")
    return content


def _read(path: Path) -> Mapping[str, Any]:
    values = _parse(read_limited(path), str(path))
    if not isinstance(values, dict | None):
        raise bad_preset(f"{path} must hold keys and values.", _KEY_SYNTAX)
    return values or {}


def _parse(content: bytes | str, origin: str) -> Any:
    try:
        return yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = ", ".join(filter(None, [error.context, error.problem]))
        hint = ""
        if "'\\t'" in problem:
            hint = "Indent with spaces, not tabs."
        elif "':'" in problem or "mapping values" in problem:
            hint = f"Look at the line before it too. {_KEY_SYNTAX}"
        raise bad_preset(f"{origin}{line}: {problem}.", hint) from None
    except yaml.YAMLError:
        raise bad_preset(f"{origin} is not plain text in UTF-8.", "Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise bad_preset(f"{origin}: {error}.") from None


class _Loader(yaml.SafeLoader):
    """Refuses what PyYAML would pass in silence: a key given twice, and an empty ``extends``."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        lines: dict[str, int] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if key.value in lines:
                problem = f'the key "{key.value}" was already given on line {lines[key.value]}'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            if key.value == "extends" and value.value == "":  # as null, it would drop the guards
                problem = 'extends is empty; name a preset, or write "null" to inherit nothing'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            lines[key.value] = key.start_mark.line + 1
        return node
