"""Running one command line in a session, and what is printed for it."""

import json
from collections.abc import Callable

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Reply, Session
from xuexi_hookspecs.tools import Progress, Result

from xuexi_core.daemon.link import Message
from xuexi_core.daemon.words import parse, usage
from xuexi_core.host.pipeline import failure
from xuexi_core.wording import inert, shorten


async def run(session: Session, words: list[str], send: Callable[[Message], None]) -> Reply:
    """Call the tool that ``words`` begin with, or describe it. Its pictures are kept as files."""
    name, *rest = words
    tool = next((tool for tool in session.tools if tool.name == name), None)
    if tool is None:
        return await session.call(name)  # which refuses, and names the nearest
    if "--help" in rest or "-h" in rest:
        return Reply(Result(usage(tool), tool.parameters))
    arguments = parse(tool, [word for word in rest if word != "--json"])
    reply = await session.call(name, arguments, progress=lambda step: send(_progress(step)))
    keep = session.store.keep_picture
    reply.images = tuple(image if image.file else keep(image) for image in reply.images)
    return reply


def refusal(error: XuexiError) -> Reply:
    """A failure of the command, told as a tool's would be."""
    return Reply(failure(error))


def printed(reply: Reply, words: list[str], notice: str = "") -> Message:
    """The client's last message."""
    text = "\n".join(filter(None, [notice, reply.text]))
    files = [str(image.file) for image in reply.images]
    if "--json" in words:
        return {"ok": reply.ok, "output": _json({**reply, "text": text, "images": files})}
    lines = [text, *(f"Picture: {file}" for file in files if file not in text)]
    return {"ok": reply.ok, "output": inert("\n".join(lines))}


def _json(value: object) -> str:
    """Readable in any script, and escaped wherever a terminal would act on a character."""
    written = json.dumps(value, ensure_ascii=False, default=str)
    return written if inert(written) == written else json.dumps(value, default=str)


def _progress(step: Progress) -> Message:
    amount = f"{step.done:.0f}" + (f"/{step.total:.0f}" if step.total else "")
    return {"progress": f"{shorten(' '.join(inert(step.label).split()), 30)} {amount}"}
