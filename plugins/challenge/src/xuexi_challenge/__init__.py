"""The agent goes on only when the person passes a rhythm game or a quiz."""

XUEXI_API = 1
