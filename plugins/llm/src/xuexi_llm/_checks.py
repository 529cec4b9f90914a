"""Trying a model for real, for ``xuexi doctor`` and ``xuexi model``."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message
from xuexi_hookspecs.services import Check
from xuexi_hookspecs.tools import ToolSchema

from xuexi_llm._model import LlmModel

if TYPE_CHECKING:
    from xuexi_hookspecs.models import Model

_LIMIT_S = 60
_PROBE = ToolSchema("ready", "Report that you are ready.", {"type": "object", "properties": {}})


async def try_model(model: LlmModel) -> str:
    """One small request shows that the server answers, takes the key and calls tools."""
    try:
        async with asyncio.timeout(_LIMIT_S):
            reply = await model.ask("", [Message("user", "Call the tool `ready`.")], [_PROBE])
    except TimeoutError:
        message = f"{model.id} gave no reply in {_LIMIT_S} s."
        hint = "Check the network and that the model's server is up."
        raise XuexiError("TOOL", "MODEL_FAILED", message, hint) from None
    if not reply.calls:
        message = f"{model.id} replied, but called no tool when asked to."
        hint = "Switch tool calling on in its server, or choose another with `xuexi model`."
        raise XuexiError("TOOL", "MODEL_FAILED", message, hint)
    tokens = reply.input_tokens + reply.output_tokens
    return f"{model.id} called a tool when asked to ({tokens} tokens)"


async def check_model(model: Model) -> list[Check]:
    if not isinstance(model, LlmModel):
        return []
    sight = "reads pictures" if model.vision else "is sent no pictures"
    try:
        reply = Check("model reply", True, f"{await try_model(model)}, and {sight}")
    except XuexiError as error:
        if error.details.get("status") == 401:
            return [Check("model key", False, f"refused ({model.key_source})", error.hint)]
        reply = Check("model reply", False, error.message, error.hint)
    return [Check("model key", True, model.key_source), reply]
