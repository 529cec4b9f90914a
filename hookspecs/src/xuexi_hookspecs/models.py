"""Language models, and the other things that one plugin offers to another through the host."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, Protocol

from attrs import field, frozen

from xuexi_hookspecs.tools import Image, ToolSchema, arg


@frozen
class ModelSpec:
    """A model, as a preset names one. The key itself is never in a preset."""

    id: str = arg("Any model that `llm` knows, or the name that the server at base_url uses")
    base_url: str | None = arg("An OpenAI-compatible server", None)
    key_env: str | None = arg("The environment variable that holds that server's key", None)
    vision: bool | None = arg("Whether it reads pictures, where that is not known", None)


@frozen
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON as the model wrote it, which may be malformed."""


@frozen
class Message:
    role: Literal["user", "assistant", "tool"]
    text: str = ""
    images: tuple[Image, ...] = ()
    calls: tuple[ToolCall, ...] = ()
    answers: ToolCall | None = None
    """The call that a ``tool`` message answers."""
    extra: Mapping[str, Any] = field(factory=dict)
    """JSON that the provider wants back with an assistant's turn, such as its reasoning."""
    input_tokens: int = 0
    output_tokens: int = 0


class Model(Protocol):
    @property
    def id(self) -> str:
        """Its name, for messages and the journal."""

    @property
    def vision(self) -> bool:
        """Whether it reads pictures. One that does not is sent none."""

    async def reply(
        self, system: str, messages: Sequence[Message], tools: Sequence[ToolSchema] = ()
    ) -> Message:
        """The next assistant turn. Passing faults are retried; others raise ``MODEL_FAILED``."""


@frozen
class Step:
    """One turn of an agent: announced before the model is asked, and again before it is acted
    on."""

    agent: str
    """Names one agent's run."""
    request: str
    """What the user last asked for."""
    output: Message | None = None
    """What the model wrote, not yet shown or run; None before the model is asked."""
    steps_left: int | None = None
    """About how many more turns the run's budgets allow; None where it has none."""


@frozen
class Question:
    """A question as a reviewer gets it. Nothing in it depends on what the lead picked."""

    n: int
    text: str
    options: tuple[str, ...]
    multi: bool | None
    images: tuple[Image, ...] = ()
    needs_picture: bool = False
    """The text alone does not carry it, so a reviewer who cannot see must not answer."""
    material: str = ""
    """The lesson's documents and captions. The questions of one review all have the same."""


@frozen
class Verdict:
    n: int = arg("The question's number")
    choose: tuple[str, ...] = arg("The labels of all the right options")
    uncertain: bool = arg("True if you are not sure", False)


class Reviewer(Protocol):
    async def ready(self) -> None:
        """Raise, saying how to set it up, if this reviewer plainly cannot work. Costs nothing."""

    async def review(self, questions: Sequence[Question]) -> Sequence[Verdict]:
        """Answer the questions. Raising, or answering nonsense, counts as absent."""


@frozen
class Policy:
    """A kind of reviewer, chosen in a preset by ``{policy: NAME, ...}``."""

    name: str
    settings: type
    """An attrs class for the entry's other keys."""
    create: Callable[[Any], Reviewer]


@frozen
class Channel:
    """A way to turn a picture into text: ``describe(image, prompt)``."""

    name: str
    describe: Callable[[Image, str], Awaitable[str]]


@frozen
class Card:
    """A question that the person is due to revise."""

    question: str
    options: tuple[str, ...]
    answer: tuple[str, ...]
    explanation: str
    record: Callable[[bool], None]
    """Told whether the person got it right."""
