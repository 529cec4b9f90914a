"""Our end of ``dsh-shim.mjs``: JSON lines on standard input and output.

In: ``{id, agent, request}``, with ``blocks`` (what the model wrote) or ``overflow`` the second
time; or ``{id, cancel}``. Out: ``{id, hold, limit}`` or ``{id, refusal}``; and ``{on}`` at the
start and whenever the switch moves.
"""

from __future__ import annotations

import asyncio
import json
import sys
import threading
from collections.abc import AsyncIterator
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message, Step, ToolCall
from xuexi_hookspecs.services import Host

from xuexi_challenge._gate import Gate
from xuexi_challenge._settings import Settings


async def serve(host: Host, settings: Settings) -> None:
    """Answer the shim until it closes our input."""
    gate = Gate(host, settings, resumable=True)  # a subagent's news wakes its parent again
    gate.arcade.on_switch.append(lambda on: _send(on=on))
    answering: dict[int, asyncio.Task[None]] = {}

    async def answer(asked: dict[str, Any]) -> None:
        try:
            if asked.get("overflow"):
                raise gate.overflow(asked["agent"])
            await gate.xuexi_before_step(_step(asked))
            _send(
                id=asked["id"], hold=gate.holds(asked["agent"]), limit=settings.max_buffered_bytes
            )
        except XuexiError as error:
            _send(id=asked["id"], refusal=f"{error.code}: {error}")
        except Exception as error:
            _send(id=asked["id"], refusal=f"CHALLENGE_BROKEN: {error!r}")
        finally:
            del answering[asked["id"]]

    try:
        _send(on=gate.arcade.on)
        await gate.arcade.open()
        async for line in _lines():
            asked = json.loads(line)
            if not asked.get("cancel"):
                answering[asked["id"]] = asyncio.create_task(answer(asked))
            elif task := answering.get(asked["id"]):
                task.cancel()
    finally:
        for task in answering.values():
            task.cancel()
        await gate.xuexi_stop()


def _step(asked: dict[str, Any]) -> Step:
    if (blocks := asked.get("blocks")) is None:
        return Step(asked["agent"], asked["request"])
    text = "\n".join(block["text"] for block in blocks if block["type"] == "text")
    calls = [block for block in blocks if block["type"] == "tool-call"]
    output = Message(
        "assistant", text, calls=tuple(ToolCall(c["id"], c["name"], c["arguments"]) for c in calls)
    )
    return Step(asked["agent"], asked["request"], output)


def _send(**message: Any) -> None:
    # Tagged, and on a line of its own, since any plugin might print here too.
    print(f"\nchallenge:{json.dumps(message)}", flush=True)


async def _lines() -> AsyncIterator[bytes]:
    # A thread, since Windows cannot wait on a pipe; a daemon, so that Ctrl-C need not wait for it.
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            for line in stream:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while line := await lines.get():
        yield line
