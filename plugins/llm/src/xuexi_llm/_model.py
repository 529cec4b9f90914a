"""Any ``llm`` model as a xuexi model."""

from __future__ import annotations

import asyncio
import json
from typing import TYPE_CHECKING, Any

import httpx2
import llm
import openai
from attrs import field, frozen
from xuexi_hookspecs.errors import XuexiError

from xuexi_llm._messages import from_events, from_llm, to_llm

if TYPE_CHECKING:
    from collections.abc import Sequence

    from llm.parts import StreamEvent
    from xuexi_hookspecs.models import Message
    from xuexi_hookspecs.tools import ToolSchema

PAUSES_S = (1, 4, 15)
"""Before each further try. Providers' clients retry too, briefly, heeding ``Retry-After``."""

_BROKEN_LINK = (ConnectionError, TimeoutError, httpx2.TransportError, openai.APIConnectionError)
_HINTS = {
    401: "The server refused the key. Store the right one with `xuexi model`.",
    402: "The account has no credit left. Top it up with the provider.",
    403: "The key may not use this model. Check it with the provider, or run `xuexi model`.",
    404: "Check the model's name, and that base_url is complete: it often ends in /v1.",
    429: "The provider is limiting this key. Wait a little, and check the account's quota.",
}


@frozen
class LlmModel:
    id: str
    vision: bool
    backend: llm.Model | llm.KeyModel | llm.AsyncModel | llm.AsyncKeyModel
    key: str | None = field(repr=False)
    key_source: str
    """Where the key was found, in words."""

    async def reply(
        self, system: str, messages: Sequence[Message], tools: Sequence[ToolSchema] = ()
    ) -> Message:
        return await self.ask(system, messages, tools, PAUSES_S)

    async def ask(
        self,
        system: str,
        messages: Sequence[Message],
        tools: Sequence[ToolSchema] = (),
        pauses_s: Sequence[float] = (),
    ) -> Message:
        """Like ``reply``, with the caller's own patience."""
        if tools and not self.backend.supports_tools:
            hint = "Choose another with `xuexi model`."
            raise XuexiError("TOOL", "MODEL_FAILED", f"{self.id} cannot call tools.", hint)
        opening = [llm.system(system)] if system else []
        request = {
            "system": system or None,
            "messages": [*opening, *to_llm(messages, self.id, self.vision)],
            "tools": [llm.Tool(t.name, t.description, dict(t.parameters)) for t in tools],
            "stream": self.backend.can_stream,
        }
        pauses = list(pauses_s)
        while True:
            try:
                return await self._attempt(request)
            except Exception as error:  # Each provider's plugin raises its own kinds.
                passing = _is_passing(error)
                if not (passing and pauses):
                    # The original may quote the key, so it stays out of tracebacks.
                    raise self._failure(error, passing) from None
            await asyncio.sleep(pauses.pop(0))

    async def _attempt(self, request: dict[str, Any]) -> Message:
        events: list[StreamEvent] = []
        response = self.backend.prompt(**request)
        try:
            if isinstance(response, llm.AsyncResponse):
                async for event in response.astream_events():
                    events.append(event)
                return from_llm(await response.messages(), await response.usage(), self.id)
            await asyncio.to_thread(events.extend, response.stream_events())
            return from_llm(response.messages(), response.usage(), self.id)
        except json.JSONDecodeError:
            if (partial := from_events(events)).calls:
                return partial
            raise

    def _failure(self, error: Exception, passing: bool) -> XuexiError:
        cause = str(error) or type(error).__name__
        if self.key:
            cause = cause.replace(self.key, "[key]")
        cause = "".join(filter(str.isprintable, " ".join(cause.split())))[:400].rstrip(".")
        status = _status(error)
        fallback = (
            "Check the network and that the model's server is up, then try again."
            if passing
            else "`xuexi doctor` checks the model's settings."
        )
        hint = _HINTS.get(status or 0, fallback)
        return XuexiError(
            "TOOL", "MODEL_FAILED", f"{self.id} failed: {cause}.", hint, status=status
        )


def _status(error: BaseException) -> int | None:
    for holder in (error, getattr(error, "response", None)):
        if isinstance(status := getattr(holder, "status_code", None), int):
            return status
    return None


def _is_passing(error: BaseException) -> bool:
    if (status := _status(error)) is not None:
        return status in (408, 429) or status >= 500
    # A bare APIError is one that the server reported in the middle of a stream.
    if isinstance(error, _BROKEN_LINK) or type(error) is openai.APIError:
        return True
    return error.__cause__ is not None and _is_passing(error.__cause__)
