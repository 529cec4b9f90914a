"""The xuexi MCP server and its installer."""
