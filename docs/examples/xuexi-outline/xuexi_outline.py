"""A tool that lists a page's headings."""

import re

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.tools import Call, Result, Tool, arg

XUEXI_API = 1


@frozen
class Arguments:
    depth: int = arg("The deepest level of heading to list", 3, low=1, high=6)


async def outline(call: Call, arguments: Arguments) -> Result:
    markdown = await call.host.page.text()
    headings = re.findall(rf"^#{{1,{arguments.depth}}} .+", markdown, re.MULTILINE)
    text = untrusted("\n".join(headings)) if headings else "No headings. Call eye_text."
    return Result(text, {"headings": headings})


@hookimpl
def xuexi_add_tools(register):
    register(Tool("eye_outline", "List the page's headings.", Arguments, outline, read_only=True))
