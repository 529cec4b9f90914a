"""The services that the host gives to plugins."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from pathlib import Path
from typing import Any, Protocol, TypeVar

from attrs import frozen

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Card, Channel, Model, ModelSpec, Policy, Step
from xuexi_hookspecs.page import Page
from xuexi_hookspecs.tools import Image, Progress, Result, Role, Tool, ToolSchema

T = TypeVar("T")


class Store(Protocol):
    """A folder whose files survive ``kill -9`` and other writers. A name cannot leave it.

    A full disk is ``DISK_FAILED``. JSON is stored with its format's ``version``; a file of a later
    version than the reader's is refused with ``NEWER_FORMAT`` and left alone.
    """

    def path(self, name: str = "") -> Path:
        """Where ``name`` is, whether or not it exists."""

    def lock(self, name: str) -> AbstractContextManager[Any]:
        """Exclude other processes during a short read, change and write. Never await inside."""

    def write(self, name: str, content: bytes, *, durable: bool = True) -> Path:
        """Replace a file whole. ``durable`` also waits for the disk, against a power cut."""

    def load(self, name: str, version: int) -> dict[str, Any] | None:
        """A JSON object that :meth:`save` wrote, or None if there is no such file."""

    def save(
        self, name: str, version: int, value: Mapping[str, Any], *, durable: bool = True
    ) -> None:
        """Replace a JSON file whole."""

    def append(
        self, name: str, version: int, record: Mapping[str, Any], *, durable: bool = True
    ) -> None:
        """Add one line to a JSON Lines file."""

    def records(self, name: str, version: int, *, newest_first: bool = False) -> Iterator[Any]:
        """The records of a JSON Lines file, lazily. A line torn by a crash is passed over."""

    def keep_picture(self, image: Image) -> Image:
        """Store a picture under a name made from its content, and prune the oldest ones."""


@frozen
class Prompt:
    """One thing to ask the person: a choice, or free text where there are no options."""

    text: str
    options: tuple[str, ...] = ()
    multi: bool = False
    images: tuple[Image, ...] = ()


class Socket(Protocol):
    """A local page's WebSocket. Iterating gives the JSON that the page sends, until it closes."""

    def __aiter__(self) -> AsyncIterator[Any]: ...

    async def send(self, message: Any) -> None:
        """Send JSON to the page."""


class Site(Protocol):
    """A local page: on loopback only, under a random token, with Host and Origin checked.

    Its policy allows no outside request and no inline script. ``socket``, relative to the page, is
    its WebSocket. The eye and hand tools refuse to see or touch it.
    """

    @property
    def url(self) -> str:
        """The address of its ``index.html``."""

    def show(self) -> bool:
        """Open it in a window of the person's everyday browser; False if there is no screen."""


class Person(Protocol):
    """The person at the machine, reached without passing through the model."""

    @property
    def reachable(self) -> bool:
        """Whether there is a terminal or a screen to ask on."""

    def tell(self, text: str) -> None:
        """Show a line on standard error."""

    async def ask(
        self, title: str, prompts: Sequence[Prompt], *, intro: str = ""
    ) -> list[tuple[str, ...]] | None:
        """Ask in the terminal, or else on a local page (which renders ``$TeX$``).

        Gives each prompt's chosen options or typed text, empty where it was skipped; None if the
        person dismissed it all. Raises ``NO_PERSON`` where nobody is reachable. Cancelling the wait
        withdraws the question.
        """

    def serve(
        self, folder: Path, on_socket: Callable[[Socket], Awaitable[None]]
    ) -> AbstractAsyncContextManager[Site]:
        """Serve a folder of a plugin's own as a local page."""


@frozen
class Check:
    """One finding of ``xuexi doctor``."""

    name: str
    ok: bool
    detail: str
    fix: str = ""


class Host(Protocol):
    """One session's services."""

    @property
    def page(self) -> Page:
        """The browser."""

    @property
    def person(self) -> Person:
        """The user."""

    @property
    def workspace(self) -> Path:
        """The user's working folder."""

    @property
    def store(self) -> Store:
        """Working files: ``.xuexi`` in the workspace."""

    @property
    def home(self) -> Store:
        """Machine state: the platform's data folder, or ``XUEXI_HOME``."""

    @property
    def tools(self) -> Sequence[ToolSchema]:
        """The tools that the preset shows."""

    def store_at(self, folder: Path) -> Store:
        """Safe storage in another folder."""

    def structure(self, value: Any, kind: type[T], where: str) -> T:
        """Check JSON strictly against a type. A mistake is an ``ARG`` error that names
        ``where``."""

    def schema(self, tool: Tool) -> ToolSchema:
        """A tool as a model sees it."""

    async def use(self, tool: str, arguments: Mapping[str, Any], *, role: Role = "lead") -> Result:
        """Call a tool from a tool, even one hidden from the model. A failure raises."""

    def record(self, kind: str, /, **facts: Any) -> None:
        """Put a fact, as JSON, in the journal.

        ``pending`` with ``text`` also puts an entry on the person's list, and ``tokens`` with
        ``model``, ``input`` and ``output`` counts towards the run's use.
        """

    def model(self, spec: ModelSpec | None = None) -> Model:
        """A model; by default the preset's. Raises ``NO_MODEL``, saying how to set one up."""

    def policies(self) -> Mapping[str, Policy]:
        """The reviewer policies of the preset's plugins, by name."""

    def channels(self) -> Mapping[str, Channel]:
        """The image channels of the preset's plugins, by name. The first is the default."""

    def due_cards(self) -> Sequence[Card]:
        """What the person is due to revise."""


class Reply(dict[str, Any]):
    """The answer to a call: the JSON that programs get, with what the model gets as attributes."""

    def __init__(self, result: Result) -> None:
        if result.error:
            super().__init__(ok=False, error=result.error.as_json())
        else:
            super().__init__(ok=True, data=result.data)
        self.ok: bool = result.error is None
        self.data: Mapping[str, Any] = result.data
        self.error: XuexiError | None = result.error
        self.text: str = result.text
        self.images: tuple[Image, ...] = result.images


class Session(Host, Protocol):
    """A host as its owner sees it: an agent loop, a server or a script."""

    @property
    def prompt(self) -> str:
        """The preset's instructions for the lead model."""

    def settings(self, plugin: str) -> Any:
        """An installed plugin's section of the preset, as the class that it declared."""

    async def call(
        self,
        tool: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        role: Role = "lead",
        limit_s: float | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Reply:
        """Call a tool. A failure is a reply, not an exception.

        ``limit_s`` is how long this caller can wait, ``math.inf`` for ever; by default the preset's
        ``call_limit_s``.
        """

    async def before_step(self, step: Step) -> None:
        """Put an agent's step to the guards. A refusal raises."""

    async def converse(self, request: str, *, interactive: bool) -> None:
        """Run the agent in the terminal; if ``interactive``, the person answers each of its
        turns."""
