"""Subcommands of the ``xuexi`` program."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from collections.abc import Sequence
    from contextlib import AbstractAsyncContextManager
    from pathlib import Path

    from xuexi_hookspecs.services import Session


class Command(NamedTuple):
    """A click command, imported only when it runs. Its ``ctx.obj`` is a :class:`Launcher`.

    A :class:`~xuexi_hookspecs.errors.XuexiError` that escapes it is printed, with exit status 1.
    """

    name: str
    summary: str
    location: str
    """``module:attribute``."""


class Launcher(Protocol):
    """The global options of the command line, ready to open a session."""

    @property
    def workspace(self) -> Path:
        """The absolute value of ``--workspace``."""

    @property
    def options(self) -> list[str]:
        """The global options that were given, as arguments that work from any folder."""

    def open(
        self, *, preset: str | None = None, overrides: Sequence[str] = ()
    ) -> AbstractAsyncContextManager[Session]:
        """Open a session. ``preset`` replaces the default one, but never a ``--preset``.

        ``overrides`` are ``KEY=VALUE`` texts, applied after ``--set``.
        """
