"""edu_search and edu_fetch, for hosts that have no web tools of their own."""

from __future__ import annotations

from collections.abc import Callable
from urllib.parse import quote

from attrs import asdict, frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_tutor import Settings
from xuexi_tutor._web.visit import Reading, visit

MAX_RESULTS = 10
PAGE_CHARACTERS = 8000


@frozen
class Search:
    query: str = arg(low=1, high=500)


@frozen
class Fetch:
    url: str = arg(low=1, high=8000)
    page: int = arg("Of a long text", 1, low=1)
    links: bool = arg("List its links too", False)


class ResearchTools:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings
        self._last: tuple[str, Reading] | None = None
        """The page last fetched, from which its later parts come."""

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        about = "Search the web for sources."
        register(Tool("edu_search", about, Search, self._search, browser=False, read_only=True))
        about = "Read a public web page or PDF as text."
        register(Tool("edu_fetch", about, Fetch, self._fetch, browser=False, read_only=True))

    async def _search(self, call: Call, args: Search) -> Result:
        if not (template := self._settings.search_url):
            hint = (
                "Tell the user to set tutor.search_url to their search engine's address, as in "
                "--set 'tutor.search_url=https://HOST/search?q={query}'. Meanwhile use your own "
                "search tool, or edu_fetch with addresses that you know or they give."
            )
            raise XuexiError("USAGE", "NO_SEARCH_URL", "No search page is set.", hint)
        url = template.replace("{query}", quote(args.query.strip(), safe="", errors="replace"))
        reading = await self._visit(url, results=True)
        links = reading.links[:MAX_RESULTS]
        lines = [f"{link.title}\n  {link.url}\n  {link.snippet}".strip() for link in links]
        text = untrusted("\n".join(lines) or reading.text[:500])
        said = "Read a source with edu_fetch before you cite it." if links else "No results."
        return Result(f"{text}\n{said}", {"results": [asdict(link) for link in links]})

    async def _fetch(self, call: Call, args: Fetch) -> Result:
        url = args.url.strip()
        if args.page == 1 or not self._last or self._last[0] != url:
            self._last = (url, await self._visit(url, results=False))
        reading = self._last[1]
        pages = _pages(reading.text)
        if args.page > len(pages):
            message = f"There is no page {args.page}: the last is {len(pages)}."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Ask for an earlier page.")
        text = pages[args.page - 1]
        links = {link.url: link.title for link in reading.links} if args.links else {}
        lines = [f"{reading.title[:200]} {reading.url}", "", text or "(no text)"]
        lines += [f"- {title}: {address}" for address, title in links.items()]
        place = f"\nPage {args.page} of {len(pages)}." if pages[1:] else ""
        data = {"url": reading.url, "title": reading.title, "text": text, "links": links}
        return Result(untrusted("\n".join(lines)) + place, data | {"more": args.page < len(pages)})

    async def _visit(self, url: str, *, results: bool) -> Reading:
        return await visit(self._host, url, self._settings.private_hosts, results=results)


def _pages(text: str) -> list[str]:
    """The text in parts, cut between lines where it can be."""
    pages, start = [], 0
    while len(text) - start > PAGE_CHARACTERS:
        end = start + PAGE_CHARACTERS
        end = text.rfind("\n", start + PAGE_CHARACTERS // 2, end) + 1 or end
        pages.append(text[start:end])
        start = end
    return [*pages, text[start:]]
