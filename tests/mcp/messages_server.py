"""A scripted model on loopback that speaks Anthropic's Messages stream, as DSH expects."""

import json
from contextlib import contextmanager

import attrs
from aiohttp import web
from xuexi_agent.practice.hosting import hosted


@attrs.frozen
class Request:
    body: dict

    @property
    def tools(self):
        return [tool["name"] for tool in self.body.get("tools", ())]

    @property
    def results(self):
        """The text of every tool result so far, oldest first."""
        return [
            "\n".join(part["text"] for part in _parts(block) if part["type"] == "text")
            for message in self.body["messages"]
            for block in _parts(message)
            if block["type"] == "tool_result"
        ]

    def holds(self, text):
        return json.dumps(text)[1:-1] in json.dumps(self.body)


def _parts(holder):
    content = holder.get("content") or []
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _events(reply, number):
    if isinstance(reply, str):
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}
    else:
        block = {"type": "tool_use", "id": f"call_{number}", "name": reply[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"message_{number}", "type": "message", "role": "assistant", "content": []}
    stop = {"stop_reason": "end_turn" if isinstance(reply, str) else "tool_use"}
    yield "message_start", {"message": {**message, "model": "scripted", "usage": usage}}
    yield "content_block_start", {"index": 0, "content_block": block}
    yield "content_block_delta", {"index": 0, "delta": delta}
    yield "content_block_stop", {"index": 0}
    yield "message_delta", {"delta": stop, "usage": usage}
    yield "message_stop", {}


@contextmanager
def messages_server(script):
    """Give the origin and the requests so far. ``script`` answers a request with a last text, or
    with a tool's name and arguments."""
    requests = []

    async def answer(incoming):
        requests.append(request := Request(await incoming.json()))
        try:
            reply = script(request)
        except Exception as error:
            reply = f"The script failed: {error!r}"
        stream = "".join(
            f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n"
            for kind, data in _events(reply, len(requests))
        )
        return web.Response(text=stream, content_type="text/event-stream")

    app = web.Application(client_max_size=48 * 2**20)
    app.router.add_post("/v1/messages", answer)
    with hosted(app, 0) as origin:
        yield origin, requests
