"""``llm`` models for DeepSeek and other servers that speak OpenAI's Chat Completions.

``llm``'s own model drops ``reasoning_content``, which thinking models demand back, and raises on
malformed tool arguments, which a model can mend if it is told.
"""

from __future__ import annotations

import ipaddress
import json
import os
import uuid
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import llm
import openai
from attrs import Factory, define, frozen
from llm.parts import (
    AttachmentPart,
    ReasoningPart,
    StreamEvent,
    TextPart,
    ToolCallPart,
    ToolResultPart,
)

if TYPE_CHECKING:
    from collections.abc import AsyncGenerator, Iterator

    from openai.types.chat import ChatCompletionChunk

DEEPSEEK_VISION = {"deepseek-flash": True, "deepseek-v4-pro": False}
DEEPSEEK_KEY_NAME = "deepseek"
DEEPSEEK_KEY_ENV = "DEEPSEEK_API_KEY"
PICTURE_TYPES = frozenset({"image/png", "image/jpeg", "image/webp", "image/gif"})
RAW = "_raw"
"""The key under which ``llm`` keeps tool arguments that are not a JSON object."""

_TIMEOUT = openai.Timeout(300, connect=15)


def parse_arguments(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text or "{}")
    except ValueError:
        return {RAW: text}
    return value if isinstance(value, dict) else {RAW: text}


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@define
class _PartialCall:
    id: str
    name: str = ""
    arguments: str = ""


@define
class _Turn:
    """Turns one streamed completion into ``llm``'s events."""

    response: llm.Response | llm.AsyncResponse
    calls: dict[int, _PartialCall] = Factory(dict)
    finished: bool = False

    def feed(self, chunk: ChatCompletionChunk) -> Iterator[StreamEvent]:
        if usage := chunk.usage:
            self.response.set_usage(input=usage.prompt_tokens, output=usage.completion_tokens)
        for choice in chunk.choices or ():
            self.finished = self.finished or bool(choice.finish_reason)
            reasoning = getattr(choice.delta, "reasoning_content", None)
            if reasoning is not None:
                # The metadata makes llm keep the part even where the reasoning is empty.
                yield StreamEvent("reasoning", reasoning, 0, provider_metadata={"replay": True})
            if text := getattr(choice.delta, "content", None):
                yield StreamEvent("text", text, 1)
            for piece in getattr(choice.delta, "tool_calls", None) or ():
                self._extend_call(piece)

    def _extend_call(self, piece: Any) -> None:
        index = len(self.calls) if piece.index is None else piece.index
        call = self.calls.setdefault(index, _PartialCall(piece.id or f"call_{uuid.uuid4().hex}"))
        if piece.function:
            call.name = call.name or piece.function.name or ""
            call.arguments += piece.function.arguments or ""

    def finish(self) -> Iterator[StreamEvent]:
        if not self.finished:
            raise ConnectionError("the reply broke off before its end")
        for part, call in enumerate(self.calls.values(), start=2):
            arguments = parse_arguments(call.arguments)
            yield StreamEvent("tool_call_name", call.name, part, call.id)
            yield StreamEvent("tool_call_args", _dump(arguments), part, call.id)
            self.response.add_tool_call(llm.ToolCall(call.name, arguments, call.id))


def _dump(arguments: dict[str, Any]) -> str:
    return json.dumps(arguments, ensure_ascii=False)


def _text(message: llm.Message, kind: type[TextPart | ReasoningPart]) -> str:
    return "".join(part.text for part in message.parts if isinstance(part, kind))


def _assistant_entry(message: llm.Message, thinking: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"role": "assistant", "content": _text(message, TextPart)}
    if thinking:
        entry["reasoning_content"] = _text(message, ReasoningPart)
    if calls := [part for part in message.parts if isinstance(part, ToolCallPart)]:
        entry["tool_calls"] = [
            {
                "id": call.tool_call_id,
                "type": "function",
                "function": {"name": call.name, "arguments": _dump(call.arguments)},
            }
            for call in calls
        ]
    return entry


def _picture(attachment: llm.Attachment) -> dict[str, Any]:
    url = attachment.url or f"data:{attachment.resolve_type()};base64,{attachment.base64_content()}"
    return {"type": "image_url", "image_url": {"url": url}}


@frozen
class Endpoint:
    """One model on one server."""

    model_id: str
    base_url: str
    key_name: str | None = None
    """The key's name in ``llm``'s store; None where the server needs no key."""
    key_env: str | None = None
    vision: bool = False
    headers: dict[str, str] | None = None


def deepseek(model_id: str) -> Endpoint:
    address = os.environ.get("DEEPSEEK_BASE_URL") or "https://api.deepseek.com"
    # DeepSeek Harness reads the same variable, and uses the server's other dialect.
    base_url = address.rstrip("/").removesuffix("/anthropic")
    vision = DEEPSEEK_VISION.get(model_id, False)
    return Endpoint(model_id, base_url, DEEPSEEK_KEY_NAME, DEEPSEEK_KEY_ENV, vision)


class _Shared:
    """What the sync and async models share."""

    can_stream = True
    supports_tools = True

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.model_id = endpoint.model_id
        self.needs_key = endpoint.key_name
        self.key_env_var = endpoint.key_env
        self.attachment_types: set[str] | frozenset[str] = (
            PICTURE_TYPES if endpoint.vision else frozenset()
        )

    def __str__(self) -> str:
        return f"xuexi: {self.model_id}"

    def _client_options(self, key: str | None, http_client: type) -> dict[str, Any]:
        return {
            "base_url": self.endpoint.base_url,
            # Given no key, the client would send OPENAI_API_KEY to this server.
            "api_key": (key or "none").strip(),
            "timeout": _TIMEOUT,
            "default_headers": self.endpoint.headers,
            "http_client": http_client(trust_env=not is_loopback(self.endpoint.base_url)),
        }

    def _request(self, prompt: llm.Prompt) -> dict[str, Any]:
        request = {
            "model": self.model_id,
            "messages": list(self._entries(prompt.messages)),
            "stream_options": {"include_usage": True},
        }
        if tools := [
            {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
            for tool in prompt.tools
            if isinstance(tool, llm.Tool)
        ]:
            request["tools"] = [{"type": "function", "function": tool} for tool in tools]
        return request

    def _entries(self, messages: list[llm.Message]) -> Iterator[dict[str, Any]]:
        thinking = self.model_id.startswith("deepseek") or any(
            isinstance(part, ReasoningPart) for message in messages for part in message.parts
        )
        for message in messages:
            if message.role == "assistant":
                yield _assistant_entry(message, thinking)
            elif message.role == "tool":
                yield from (
                    {"role": "tool", "tool_call_id": part.tool_call_id, "content": part.output}
                    for part in message.parts
                    if isinstance(part, ToolResultPart)
                )
            elif content := self._content(message):
                yield {"role": message.role, "content": content}

    def _content(self, message: llm.Message) -> str | list[dict[str, Any]]:
        text = _text(message, TextPart)
        pictures = [
            _picture(part.attachment)
            for part in message.parts
            if isinstance(part, AttachmentPart) and part.attachment and self.attachment_types
        ]
        if not pictures:
            return text
        return [{"type": "text", "text": text}, *pictures] if text else pictures


class Compatible(_Shared, llm.KeyModel):
    def execute(
        self,
        prompt: llm.Prompt,
        stream: bool,
        response: llm.Response,
        conversation: llm.Conversation | None,
        key: str | None,
    ) -> Iterator[StreamEvent]:
        turn = _Turn(response)
        with openai.OpenAI(**self._client_options(key, openai.DefaultHttpxClient)) as client:
            for chunk in client.chat.completions.create(stream=True, **self._request(prompt)):
                yield from turn.feed(chunk)
        yield from turn.finish()


class AsyncCompatible(_Shared, llm.AsyncKeyModel):
    async def execute(
        self,
        prompt: llm.Prompt,
        stream: bool,
        response: llm.AsyncResponse,
        conversation: llm.AsyncConversation | None,
        key: str | None,
    ) -> AsyncGenerator[StreamEvent, None]:
        turn = _Turn(response)
        options = self._client_options(key, openai.DefaultAsyncHttpxClient)
        async with openai.AsyncOpenAI(**options) as client:
            chunks = await client.chat.completions.create(stream=True, **self._request(prompt))
            async for chunk in chunks:
                for event in turn.feed(chunk):
                    yield event
        for event in turn.finish():
            yield event
