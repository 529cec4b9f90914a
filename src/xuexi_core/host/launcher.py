"""The global options of the command line, ready to open a session."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xuexi_core.host.session import Session


class Launcher:
    """Implements :class:`xuexi_hookspecs.commands.Launcher`."""

    def __init__(
        self,
        preset: str | os.PathLike[str] | None = None,
        overrides: Sequence[str] = (),
        workspace: str | os.PathLike[str] | None = None,
    ) -> None:
        is_name = preset is None or (isinstance(preset, str) and not is_file_name(preset))
        self.preset = str(preset or "") if is_name else _absolute(preset or "")
        self.overrides = tuple(map(_anchored, overrides))
        self.workspace = Path(_absolute(workspace or "."))
        self._workspace_given = workspace is not None

    @property
    def options(self) -> list[str]:
        """The global options that were given, as arguments that work from any folder."""
        options = ["--preset", self.preset] if self.preset else []
        for override in self.overrides:
            options += ["--set", override]
        return [*options, "--workspace", str(self.workspace)] if self._workspace_given else options

    def open(
        self, *, preset: str | None = None, overrides: Sequence[str] = ()
    ) -> AbstractAsyncContextManager[Session]:
        """Open a session. ``preset`` replaces the default one, but never a ``--preset``."""
        from xuexi_core.host.session import open_session
        from xuexi_core.presets.layers import DEFAULT

        return open_session(
            self.preset or preset or DEFAULT,
            overrides=[*self.overrides, *overrides],
            workspace=self.workspace,
        )


def is_file_name(text: str) -> bool:
    """Whether ``text`` means a file rather than a preset's name. What exists plays no part."""
    return any(mark in text for mark in "./\\")


def _absolute(path: str | os.PathLike[str]) -> str:
    return str(Path(path).expanduser().resolve())


def _anchored(override: str) -> str:
    key, _, value = override.partition("=")
    return f"{key}={_absolute(value)}" if key == "prompt" and is_file_name(value) else override
