"""Firefox's privileged side, for what the protocol has no word for. No page can see it."""

from __future__ import annotations

from typing import Any

from xuexi_hookspecs import faults
from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi import scripts
from xuexi_bidi.wire import Wire


async def run(wire: Wire, script: str, *arguments: str | float) -> Any:
    """Call the function of a file of ``js/`` in the browser's own process."""
    try:
        tree = await wire.send("browsingContext.getTree", maxDepth=0, **{"moz:scope": "chrome"})
    except faults.RefusedError:
        raise XuexiError(
            "TOOL",
            "NO_SYSTEM_ACCESS",
            "This Firefox does not let xuexi see whether a page uses the camera.",
            "Ask the person to restart it with --remote-allow-system-access, or to set "
            "bidi.system_access to false.",
        ) from None
    if not tree["contexts"]:
        raise faults.browser_gone("Firefox has no window open.", "Ask the person to open one.")
    reply = await wire.send(
        "script.callFunction",
        functionDeclaration=scripts.source(script),
        arguments=[scripts.local(each) for each in arguments],
        target={"context": tree["contexts"][0]["context"]},
        awaitPromise=True,
    )
    return scripts.plain(scripts.remote(reply))
