"""What every kind of settings file offers to the installer."""

from collections.abc import Callable
from typing import Any, Protocol

from attrs import frozen


class Format(Protocol):
    """Our entry in the text of one kind of file. Text that cannot be read raises ``ValueError``."""

    def split(self, text: str) -> tuple[Any, Any]:
        """What the text means: our entry (None if it has none), and all the rest."""

    def put(self, text: str, entry: Any) -> str:
        """The text with our entry in it. What the user added to the entry stays."""

    def remove(self, text: str) -> str:
        """The text without our entry, which it has."""

    def server(self, entry: Any) -> Any:
        """The part of an entry that holds ``command``, ``args`` and ``env``, if any."""


def merged(old: Any, new: Any) -> Any:
    """``new``, with the keys that only ``old`` has, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), value) for key, value in new.items()}
    return new


@frozen
class ServerTable:
    """A :class:`Format` whose entry is ``settings[table][name]``, given a syntax's operations."""

    table: str
    name: str
    loads: Callable[[str], dict[str, Any]]
    assign: Callable[[str, list[str], Any], str]
    delete: Callable[[str, list[str]], str]

    def split(self, text: str) -> tuple[Any, Any]:
        settings = self.loads(text)
        servers = settings.setdefault(self.table, {})
        if not isinstance(servers, dict):
            raise ValueError(f"{self.table} should hold servers by name")
        return servers.pop(self.name, None), settings

    def put(self, text: str, entry: Any) -> str:
        return self._update(text, [self.table, self.name], self.split(text)[0], entry)

    def remove(self, text: str) -> str:
        return self.delete(text, [self.table, self.name])

    def server(self, entry: Any) -> Any:
        return entry

    def _update(self, text: str, path: list[str], old: Any, new: Any) -> str:
        if not (isinstance(old, dict) and isinstance(new, dict)):
            return text if old == new else self.assign(text, path, new)
        for key, value in new.items():
            text = self._update(text, [*path, key], old.get(key), value)
        return text
