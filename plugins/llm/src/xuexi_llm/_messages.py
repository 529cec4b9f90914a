"""Translation between xuexi's messages and ``llm``'s."""

from __future__ import annotations

import json
from itertools import groupby
from typing import TYPE_CHECKING

import llm
from llm.parts import Part, StreamEvent, TextPart, ToolCallPart, ToolResultPart
from xuexi_hookspecs.models import Message, ToolCall

from xuexi_llm._compatible import RAW, parse_arguments

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from xuexi_hookspecs.tools import Image


def to_llm(messages: Sequence[Message], model_id: str, vision: bool) -> Iterator[llm.Message]:
    for role, run in groupby(messages, key=lambda message: message.role):
        if role == "tool":
            yield from _results(list(run), vision)
            continue
        for message in run:
            if role == "assistant":
                yield from _assistant_turn(message, model_id)
            else:
                yield llm.user(message.text, attachments(message.images) if vision else [])


def attachments(images: Sequence[Image]) -> list[llm.Attachment]:
    return [llm.Attachment(type=image.media_type, content=image.data) for image in images]


def _results(messages: list[Message], vision: bool) -> Iterator[llm.Message]:
    """Few providers take a picture in a tool's result; all take one in a user turn after them."""
    results = []
    shown: list[str | llm.Attachment] = []
    for message in messages:
        if message.answers is None:
            raise ValueError("A tool message must name the call that it answers.")
        call = message.answers
        results.append(ToolResultPart(name=call.name, output=message.text, tool_call_id=call.id))
        if vision and message.images:
            shown += [f"Picture from {call.name}. ", *attachments(message.images)]
    yield llm.tool_message(results)
    if shown:
        yield llm.user(shown)


def _assistant_turn(message: Message, model_id: str) -> list[llm.Message]:
    """The provider's own record of the turn, with reasoning and signatures, if it still fits."""
    if message.extra.get("model") == model_id:
        recorded = [llm.Message.from_dict(entry) for entry in message.extra["turn"]]
        if _said(recorded) == (message.text, message.calls):
            return recorded
    parts: list[Part] = [TextPart(message.text)] if message.text else []
    parts += [ToolCallPart(c.name, parse_arguments(c.arguments), c.id) for c in message.calls]
    return [llm.assistant(parts)]


def _said(turn: Sequence[llm.Message]) -> tuple[str, tuple[ToolCall, ...]]:
    parts = [part for message in turn for part in message.parts]
    calls = tuple(
        ToolCall(part.tool_call_id or "", part.name, _as_written(part))
        for part in parts
        if isinstance(part, ToolCallPart) and not part.server_executed
    )
    return "".join(part.text for part in parts if isinstance(part, TextPart)), calls


def _as_written(call: ToolCallPart) -> str:
    if isinstance(call.arguments, dict) and set(call.arguments) == {RAW}:
        return str(call.arguments[RAW])
    return json.dumps(call.arguments, ensure_ascii=False)


def from_llm(turn: Sequence[llm.Message], usage: llm.Usage, model_id: str) -> Message:
    text, calls = _said(turn)
    return Message(
        "assistant",
        text,
        calls=calls,
        extra={"model": model_id, "turn": [message.to_dict() for message in turn]},
        input_tokens=usage.input or 0,
        output_tokens=usage.output or 0,
    )


def from_events(events: Sequence[StreamEvent]) -> Message:
    """What a model had streamed when its plugin gave up on the JSON of a tool call."""

    def joined(kind: str, call: str | None = None) -> str:
        return "".join(e.chunk for e in events if (e.type, e.tool_call_id) == (kind, call))

    calls = tuple(
        ToolCall(
            event.tool_call_id or "", event.chunk, joined("tool_call_args", event.tool_call_id)
        )
        for event in events
        if event.type == "tool_call_name"
    )
    return Message("assistant", joined("text"), calls=calls)
