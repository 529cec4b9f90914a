"""The MCP server, and the installer that adds xuexi to other agents."""

from collections.abc import Callable

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.commands import Command

XUEXI_API = 1


@hookimpl
def xuexi_add_commands(register: Callable[[Command], None]) -> None:
    register(Command("mcp", "Serve the tools to an MCP client.", "xuexi_mcp.stdio:mcp"))
    register(Command("install", "Add xuexi to another agent.", "xuexi_mcp.install.command:install"))
