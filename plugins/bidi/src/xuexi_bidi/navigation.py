"""Going to an address, going back and reloading."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from urllib.parse import urldefrag

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Event

from xuexi_bidi.tab import BoundTab


async def navigate(tab: BoundTab, url: str | None, action: str | None) -> None:
    outcome: asyncio.Future[str] = asyncio.get_running_loop().create_future()
    begun: set[str] = set()

    def watch(event: Event) -> None:
        # Only a step back can be a frame's alone.
        if outcome.done() or (event.frame != tab.id and (action != "back" or tab.id in begun)):
            return
        if event.kind == "navigating":
            begun.add(event.frame)
        elif event.kind in (("navigated", "loaded") if event.frame in begun else ("url_changed",)):
            outcome.set_result(event.kind)

    tab.watchers.append(watch)
    try:
        await _begin(tab, url, action)
        if await _ending(tab, outcome) == "loaded":
            raise faults.navigation_failed("the browser stayed where it was")
    except faults.RefusedError as error:
        if error.reason.startswith("no such history entry"):
            raise faults.navigation_failed("this is the tab's first page") from error
        raise faults.navigation_failed(error.reason.rpartition(": ")[2]) from error
    finally:
        tab.watchers.remove(watch)


async def _begin(tab: BoundTab, url: str | None, action: str | None) -> None:
    if action == "reload" and tab.loads.posted(tab.id):
        # Firefox would ask whether to send the form again, in a box that the protocol cannot see.
        url = urldefrag((await tab.frames())[0].url).url
    if url is not None:
        await tab.send("browsingContext.navigate", context=tab.id, url=url, wait="none")
    elif action == "reload":
        await tab.send("browsingContext.reload", context=tab.id, wait="none")
    else:
        await tab.send("browsingContext.traverseHistory", context=tab.id, delta=-1)


async def _ending(tab: BoundTab, outcome: asyncio.Future[str]) -> str:
    with suppress(TimeoutError):
        async with asyncio.timeout(tab.wire.timeout):
            while not (await asyncio.wait([outcome], timeout=0.25))[0]:
                tab.sandboxes.check()
            return outcome.result()
    raise faults.timed_out(tab.wire.timeout)
