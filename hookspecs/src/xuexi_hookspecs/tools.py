"""Declaring a tool, and what it is given and returns."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Hashable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

import attrs
from attrs import field, frozen

if TYPE_CHECKING:
    from xuexi_hookspecs.errors import XuexiError
    from xuexi_hookspecs.services import Host

T = TypeVar("T")
Role = Literal["lead", "reviewer"]


def arg(
    about: str = "",
    default: Any = attrs.NOTHING,
    *,
    name: str | None = None,
    low: float | None = None,
    high: float | None = None,
) -> Any:
    """Declare a field of a tool's arguments or of a plugin's settings.

    ``low`` and ``high`` bound a number, or the length of a text or list. ``name`` is the key where
    that cannot be a Python name. A rule that spans fields goes in ``__attrs_post_init__``, which
    raises ``ValueError``. Fields may be str, int, float, bool, Path, a Literal, an attrs class, a
    list, tuple or dict of those, or a union of them.
    """
    metadata = {"about": about, "name": name, "low": low, "high": high}
    return field(default=default, kw_only=True, metadata=metadata)


@frozen
class Image:
    data: bytes = field(repr=False)
    media_type: str
    width: int
    height: int
    file: Path | None = None


@frozen
class Result:
    """``text`` and ``images`` are for the model; ``data`` is JSON, for programs."""

    text: str
    data: Mapping[str, Any] = field(factory=dict)
    images: tuple[Image, ...] = ()
    error: XuexiError | None = None
    """Set by the host when a tool raised; a tool never sets it."""


@frozen
class Progress:
    """How far a long call has come."""

    label: str
    done: float
    total: float | None = None


class Call(Protocol):
    """One call of one tool."""

    @property
    def host(self) -> Host:
        """The session's services."""

    @property
    def tool(self) -> Tool:
        """What is being called."""

    @property
    def arguments(self) -> Mapping[str, Any]:
        """The arguments as JSON."""

    @property
    def parent(self) -> Call | None:
        """The call of the tool that made this one."""

    @property
    def seconds_left(self) -> float:
        """Until the caller must be answered; infinite where the caller has no limit."""

    def progress(self, progress: Progress) -> None:
        """Tell the caller how far the call has come."""

    async def wait(self, key: Hashable, start: Callable[[], Awaitable[T]], what: str) -> T:
        """Wait for slow work, such as a person or reviewers, without holding the browser.

        When time is up this raises ``PENDING``, naming ``what``, and the work goes on; a later wait
        with the same ``key`` picks it up instead of calling ``start``.
        """


@frozen
class Tool:
    """A tool. Its schema, command-line arguments and reference page all derive from this."""

    name: str
    description: str
    arguments: type
    """An attrs class whose fields are declared with :func:`arg`."""
    run: Callable[[Call, Any], Awaitable[Result]]
    browser: bool = True
    """The host holds the browser for the whole call. A tool that waits on people says False."""
    read_only: bool = False
    irreversible: bool = False
    role: Role = "lead"
    news: bool = True
    """Its result begins with what the page did since the last one. A tool that tells that in its
    own way says False."""


@frozen
class ToolSchema:
    """A tool as a model sees it."""

    name: str
    description: str
    parameters: Mapping[str, Any]
    read_only: bool = False
    irreversible: bool = False
    role: Role = "lead"
