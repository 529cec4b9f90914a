"""Where a navigation may go."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action
from xuexi_hookspecs.services import Host

from xuexi_gate.rules import Settings

# Browsers and Python disagree on the host of an address with a backslash or a control character.
_WEB = re.compile(r"https?://[^/?#\\@\s]+(?:[/?#][^\x00-\x1f]*)?", re.IGNORECASE)


class Hosts:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings
        self._isolated: set[str] = set()
        self._before_opening: set[str] = set()

    @hookimpl
    async def xuexi_before_action(self, action: Action) -> None:
        if action.kind not in {"navigate", "open_tab"} or action.url is None:
            return
        name, port = _host_of(action.url) or _refuse_scheme()
        tabs, settings = await self._host.page.tabs(), self._settings
        self._before_opening = {tab.id for tab in tabs}
        self._isolated &= self._before_opening
        inside = action.kind == "navigate" and any(t.bound and t.id in self._isolated for t in tabs)
        if (action.isolated or inside) and settings.isolated_anywhere:
            return
        patterns = [_ascii(pattern) for pattern in settings.allowed_hosts]
        if any(fnmatchcase(form, p) for p in patterns for form in (name, f"{name}:{port}")):
            return
        urls = [tab.url for tab in tabs if tab.id not in self._isolated]
        shown = {found[0] for url in urls if (found := _host_of(url))}
        no_page = not any(url.startswith(("http:", "https:", "file:")) for url in urls)
        free = not patterns if settings.goto == "listed" else no_page or name in shown
        if not free:
            allowed = [*(sorted(shown) if settings.goto == "open" else ()), *patterns]
            raise XuexiError(
                "USAGE",
                "HOST_NOT_ALLOWED",
                f"{name} is not among the allowed hosts: {', '.join(allowed) or 'none'}.",
                "Follow the page's own links with hand_click, or ask the person to open it or to "
                "add it to `rules.allowed_hosts`.",
            )

    @hookimpl
    async def xuexi_after_action(self, action: Action) -> None:
        if action.kind == "open_tab" and action.isolated:
            tabs = await self._host.page.tabs()
            self._isolated |= {t.id for t in tabs if t.bound and t.id not in self._before_opening}


def _host_of(url: str) -> tuple[str, int] | None:
    if not _WEB.fullmatch(url):
        return None
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return None
    return (_ascii(parts.hostname), port) if parts.hostname else None


def _ascii(name: str) -> str:
    try:
        return name.strip().lower().rstrip(".").encode("idna").decode("ascii")
    except UnicodeError:
        return name


def _refuse_scheme() -> tuple[str, int]:
    message = "Only http and https addresses, without a user name or password, can be opened."
    raise XuexiError("USAGE", "URL_NOT_ALLOWED", message, "Give a full address: https://host/path.")
