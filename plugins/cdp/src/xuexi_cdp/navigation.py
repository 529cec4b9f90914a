"""Going to an address, going back and reloading."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urldefrag

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Event

from xuexi_cdp.session import Json
from xuexi_cdp.tab import BoundTab

_ARRIVAL_S = 1.5
_ERROR_PAGE_S = 1.0
"""For the browser's own error page to arrive, so that it does not surprise the next call."""


async def navigate(tab: BoundTab, url: str | None, action: str | None) -> None:
    try:
        method, params = await _command(tab, url, action)
        with (
            _outcome(tab, back=action == "back") as outcome,
            _outcome(tab, back=False, stop="navigated") as arrival,
        ):
            reply = await tab.session.send(method, **params)
            if error := reply.get("errorText"):
                await _give_time(tab, outcome, _ERROR_PAGE_S)
                raise faults.navigation_failed(
                    "it is a download" if reply.get("isDownload") else error
                )
            if await _committed(tab, outcome) != "loaded":
                return
            if reply.get("loaderId"):  # What stopped may be an older load that this one replaced.
                await _give_time(tab, arrival, _ARRIVAL_S)
            if not arrival.done():
                raise faults.navigation_failed("the browser stayed where it was")
    except faults.RefusedError as error:
        await tab.session.check_afresh()
        raise faults.navigation_failed(error.reason) from error


async def _command(tab: BoundTab, url: str | None, action: str | None) -> tuple[str, Json]:
    if url is not None:
        return "Page.navigate", {"url": url}
    history = await tab.session.send("Page.getNavigationHistory")
    entries, index = history["entries"], history["currentIndex"]
    if action == "back":
        if index < 1:
            raise faults.navigation_failed("this is the tab's first page")
        return "Page.navigateToHistoryEntry", {"entryId": entries[index - 1]["id"]}
    if entries[index]["transitionType"] == "form_submit":
        # The protocol's reload would post the form again, without the question a person gets.
        return "Page.navigate", {"url": urldefrag(entries[index]["url"]).url}
    return "Page.reload", {}


@contextmanager
def _outcome(tab: BoundTab, *, back: bool, stop: str = "loaded") -> Iterator[asyncio.Future[str]]:
    """The kind of the event that ends the next navigation."""
    outcome: asyncio.Future[str] = asyncio.get_running_loop().create_future()
    begun: set[str] = set()

    def concerns(frame: str) -> bool:
        """Only a step back can be a frame's alone."""
        return frame == tab.id or (back and frame in tab.frames and tab.frames[frame].traversing)

    def watch(event: Event) -> None:
        if outcome.done() or not concerns(event.frame):
            return
        if event.kind == "navigating":
            begun.add(event.frame)
        elif event.kind in ("navigated", stop if event.frame in begun else "url_changed"):
            outcome.set_result(event.kind)

    tab.watchers.append(watch)
    try:
        yield outcome
    finally:
        with suppress(ValueError):  # The tab was unbound meanwhile.
            tab.watchers.remove(watch)


async def _committed(tab: BoundTab, outcome: asyncio.Future[str]) -> str:
    async def while_alive() -> str:
        while not (await asyncio.wait([outcome], timeout=0.25))[0]:
            tab.session.check()
        return outcome.result()

    return await tab.session.wait(while_alive())


async def _give_time(tab: BoundTab, event: asyncio.Future[str], seconds: float) -> None:
    """Wait a while for an event, unless the navigation stopped because its tab was closing."""
    await tab.session.check_afresh()
    await asyncio.wait([event], timeout=seconds)
    tab.session.check()
