"""The official client, connected to a user's `xuexi mcp`."""

import sys

from mcp import Client, StdioServerParameters, stdio_client

from tests.daemon.user import XUEXI


def connect(user, *flags, **how):
    command, *args = [*XUEXI, *user.options, "mcp", *flags]
    server = StdioServerParameters(command=command, args=args, env=user.env, cwd=user.workspace)
    return Client(stdio_client(server, sys.__stderr__), **how)
