"""Going to pages and tabs."""

from __future__ import annotations

import time
from typing import Literal
from urllib.parse import unquote, urlsplit

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Change, Outcome

from xuexi_core.browser.acts import finish
from xuexi_core.browser.link import is_our_page, our_page_refusal
from xuexi_core.browser.parts import Parts


def check_address(url: str) -> None:
    """Refuse anything but a web address."""
    try:
        address = urlsplit(url)
        is_web = address.scheme in {"http", "https"} and bool(address.hostname)
    except ValueError:
        is_web = False
    if not is_web:
        message = "Only a whole http or https address can be opened."
        raise XuexiError("ARG", "BAD_URL", message, "Give one such as https://host/path.")
    if is_our_page(url) or "xuexi-local" in unquote(address.path):
        raise our_page_refusal()


async def navigate(
    parts: Parts, url: str | None, how: Literal["back", "reload"] | None
) -> tuple[Change, ...]:
    if url is not None:
        check_address(url)
    await parts.link.attach()
    action = Action("navigate", url=url, text=how or "")
    await parts.hands.judge(action)
    tab, since = parts.link.tab, time.monotonic()
    await parts.hands.send("xuexi_navigate", url=url, action=how)
    changes = await finish(parts, action, since, parts.link.top, patient=False)
    parts.link.check_open(tab)
    return changes


async def switch_tab(parts: Parts, tab: str) -> None:
    found = next((each for each in await parts.link.tabs() if each.id == tab), None)
    if found is None:
        raise XuexiError("WORLD", "TAB_GONE", "That tab has closed.", "Call eye_open.")
    action = Action("switch_tab", url=found.url)
    await parts.hands.judge(action)
    parts.hands.touch()
    await parts.link.bind(tab)
    await parts.hands.report(action, Outcome())


async def open_tab(parts: Parts, url: str, isolated: bool, opened: set[str]) -> None:
    """Open and bind a tab, and add it to ``opened``."""
    if url != "about:blank":
        check_address(url)
    await parts.link.attach()
    action = Action("open_tab", url=url, isolated=isolated)
    await parts.hands.judge(action)
    parts.hands.touch()
    tab = await parts.link.send("xuexi_open_tab", isolated=isolated)
    opened.add(tab)
    await parts.link.bind(tab)
    await parts.link.frames()
    since = time.monotonic()
    try:
        if url != "about:blank":
            await parts.hands.send("xuexi_navigate", url=url, action=None)
            await parts.changes.settle(since, parts.link.top, patient=False)
    finally:
        await parts.hands.report(action, Outcome())
