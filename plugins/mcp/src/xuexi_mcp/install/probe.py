"""Starting an installed server as its host would."""

import asyncio
from typing import Any

from mcp import Client, StdioServerParameters
from xuexi_hookspecs.errors import XuexiError

TIME_LIMIT_S = 60


async def count_tools(server: Any) -> int:
    """How many tools the server with this ``command``, ``args`` and ``env`` offers."""
    try:
        parameters = StdioServerParameters.model_validate(server)
        async with asyncio.timeout(TIME_LIMIT_S), Client(parameters) as client:
            return len((await client.list_tools()).tools)
    except Exception as error:
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        message = f"The installed command does not serve MCP: {str(cause) or 'no answer'}."
        hint = "Install again, if xuexi or its preset has moved."
        raise XuexiError("TOOL", "SERVER_FAILED", message, hint) from error
