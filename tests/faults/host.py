"""A host in a process of its own: one call for each line that it reads, one line for each reply."""

import asyncio
import json
import sys

from tests.gate.kit import TWO, Bench
from xuexi_core import open_session


async def serve(endpoint):
    overrides = [f"cdp.endpoint={endpoint}", TWO]
    async with open_session("course", overrides=overrides, plugins={"bench": Bench()}) as session:
        while line := await asyncio.to_thread(sys.stdin.readline):
            reply = await session.call(*json.loads(line))
            print(json.dumps({**reply, "text": reply.text}), flush=True)


asyncio.run(serve(sys.argv[1]))
