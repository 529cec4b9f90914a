"""A session, spoken as MCP."""

import asyncio
import base64
import json
import sys
from contextlib import closing, redirect_stdout
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from xuexi_hookspecs.services import Reply, Session
from xuexi_hookspecs.tools import Image, ToolSchema

from xuexi_mcp.progress import ProgressRelay

Context = ServerRequestContext[Any]


class SessionServer:
    """Offers a session's tools, and its prompt under the name ``preset``."""

    def __init__(self, session: Session, preset: str, *, structured: bool = False) -> None:
        self._session = session
        self._preset = preset
        self._structured = structured
        self._calls: set[asyncio.Task[Reply]] = set()
        self._server: Server[Any] = Server(
            "xuexi",
            version=version("xuexi-mcp"),
            instructions=session.prompt,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_prompts=self._list_prompts,
            on_get_prompt=self._get_prompt,
        )

    async def serve_stdio(self) -> None:
        """Serve one client until standard input closes."""
        async with stdio_server() as (reader, writer):
            # Descriptor 1 now leads to standard error, and so does anything printed before.
            sys.stdout.flush()
            with redirect_stdout(sys.stderr):
                await self._server.run(reader, writer, self._server.create_initialization_options())

    async def cancel_calls(self) -> None:
        """End the calls that still run, and wait until they have tidied up."""
        for call in self._calls:
            if not call.cancelling():
                call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)

    async def _list_tools(self, context: Context, params: object) -> types.ListToolsResult:
        tools = [_tool(tool) for tool in self._session.tools if tool.role == "lead"]
        return types.ListToolsResult(tools=tools)

    async def _call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        with closing(ProgressRelay(context.session.report_progress)) as progress:
            # The SDK cancels a handler again at every await, which would cut short a tool's
            # tidying up, such as releasing a mouse button. A task of its own is cancelled once.
            call = asyncio.create_task(
                self._session.call(params.name, params.arguments, progress=progress)
            )
            self._calls.add(call)
            call.add_done_callback(self._calls.discard)
            try:
                reply = await asyncio.shield(call)
            finally:
                call.cancel()
        return self._result(reply)

    def _result(self, reply: Reply) -> types.CallToolResult:
        text = types.TextContent(type="text", text=_encodable(reply.text))
        result = types.CallToolResult(
            content=[text, *map(_picture, reply.images)], is_error=not reply.ok
        )
        if self._structured:
            written = json.dumps(reply, ensure_ascii=False, default=str)
            result.structured_content = json.loads(_encodable(written))
        return result

    async def _list_prompts(self, context: Context, params: object) -> types.ListPromptsResult:
        request = types.PromptArgument(name="request", description="What to do", required=False)
        about = f"Work in the browser with xuexi's {self._preset} preset"
        return types.ListPromptsResult(
            prompts=[types.Prompt(name=self._preset, description=about, arguments=[request])]
        )

    async def _get_prompt(
        self, context: Context, params: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        if params.name != self._preset:
            message = f"There is no prompt {params.name!r}; use {self._preset!r}."
            raise MCPError(types.INVALID_PARAMS, message)
        texts = (self._session.prompt, (params.arguments or {}).get("request"))
        return types.GetPromptResult(
            messages=[
                types.PromptMessage(role="user", content=types.TextContent(type="text", text=text))
                for text in texts
                if text
            ]
        )


def _encodable(text: str) -> str:
    """A page's text may hold half of a surrogate pair, on which the SDK's writer would die."""
    return text.encode(errors="replace").decode()


def _tool(tool: ToolSchema) -> types.Tool:
    # Clients assume an open world, as a web page is, and ignore "destructive" on a read-only tool.
    hints = (
        types.ToolAnnotations(read_only_hint=True)
        if tool.read_only
        else types.ToolAnnotations(destructive_hint=tool.irreversible)
    )
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=dict(tool.parameters),
        annotations=hints,
    )


def _picture(image: Image) -> types.ImageContent:
    data = base64.b64encode(image.data).decode("ascii")
    return types.ImageContent(type="image", data=data, mime_type=image.media_type)
