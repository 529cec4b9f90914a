"""Reading one page in a tab of its own, and leaving the browser as it was."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Page, Script
from xuexi_hookspecs.services import Host

from xuexi_tutor._web.addresses import check_address

MAX_LINKS = 150
_SCRIPT = Script(Path(__file__).with_name("js") / "reading.js")


@frozen
class Link:
    title: str
    url: str
    snippet: str


@frozen
class Reading:
    url: str
    title: str
    text: str
    links: tuple[Link, ...]


async def visit(host: Host, url: str, private_hosts: Sequence[str], *, results: bool) -> Reading:
    """``results`` says that it is a page of search results."""
    await check_address(url, private_hosts)
    page = host.page
    if "isolated_tabs" not in page.capabilities:
        message = "This browser cannot open a tab without the person's cookies."
        raise XuexiError("TOOL", "UNSUPPORTED", message, "Use the host's own web tools.")
    async with page.hold(), _own_tab(page, url):
        before = {frame.url for frame in await page.frames()}
        view, text = await page.see(), await page.text()
        status = await page.run(_SCRIPT, "status")
        links = await page.run(_SCRIPT, "links", results, MAX_LINKS)
        # A redirect or a frame can lead where the address itself did not.
        reached = {view.url, *before, *(frame.url for frame in await page.frames())}
    for origin in {"://".join(urlsplit(each)[:2]) for each in reached if each.startswith("http")}:
        await check_address(origin, private_hosts)
    if status >= 400:
        message = f"The site answered with HTTP {status}."
        raise XuexiError("WORLD", "FETCH_FAILED", message, "Use another source.", status=status)
    found = [Link(each["title"], each["url"], each["snippet"]) for each in links]
    if view.captcha and results:
        message = "The search page wants a CAPTCHA, which xuexi does not solve."
        hint = "Fetch addresses that you know. The user can set another tutor.search_url."
        raise XuexiError("WORLD", "SEARCH_REFUSED", message, hint)
    return Reading(
        view.url, view.title, text, tuple(_results(found, view.url) if results else found)
    )


@asynccontextmanager
async def _own_tab(page: Page, url: str) -> AsyncIterator[None]:
    before = await page.tabs()
    try:
        await page.open_tab(url, isolated=True)
        yield
    finally:  # a navigation that fails has opened its tab all the same
        with suppress(XuexiError):
            opened = {tab.id for tab in await page.tabs() if tab.bound} - {t.id for t in before}
            try:
                await page.switch_tab(next(tab.id for tab in before if tab.bound))
            finally:
                for tab in opened:
                    await page.close_tab(tab)


def _results(links: Sequence[Link], search: str) -> list[Link]:
    """Each result once, without the search site's redirects and its links to other searches."""
    here, found = urlsplit(search), dict[str, Link]()
    for link in links:
        there = urlsplit(link.url)
        if there[:3] != here[:3]:
            inside = [v for _, v in parse_qsl(there.query) if v.startswith(("http://", "https://"))]
            ours = f".{here.hostname}".endswith(f".{there.hostname}")
            url = inside[0] if inside and ours else link.url
            found.setdefault(url, Link(link.title, url, link.snippet))
    return list(found.values())
