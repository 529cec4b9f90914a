"""A loopback server for tiny pages."""

from __future__ import annotations

import re
import threading
from collections.abc import Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple
from urllib.parse import urlsplit

HTML = "text/html; charset=utf-8"


class _Page(NamedTuple):
    body: bytes
    content_type: str = HTML
    delay: float = 0
    status: int = 200
    headers: Mapping[str, str] = {}


class Site:
    """``127.0.0.1`` and ``localhost`` are different sites to a browser, and both reach it."""

    def __init__(self) -> None:
        self.posts: list[tuple[str, str]] = []
        """The path and body of each POST received. One to an unknown path is answered too."""
        self.gets: list[str] = []
        """The path, with its query, of each GET received."""
        self._pages: dict[str, _Page] = {}
        self._closing = threading.Event()
        self._server = _Server(self)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def add(
        self,
        path: str,
        body: str | bytes,
        content_type: str = HTML,
        delay: float = 0,
        *,
        status: int = 200,
        headers: Mapping[str, str] | None = None,
    ) -> str:
        """Serve ``body`` at ``path``, ``delay`` seconds after each request; return its address."""
        content = body.encode("utf-8") if isinstance(body, str) else body
        page = _Page(content, content_type, delay, status, headers or {})
        self._pages[f"/{path.lstrip('/')}"] = page
        return self.url(path)

    def url(self, path: str = "/", host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self._server.server_port}/{path.lstrip('/')}"

    def close(self) -> None:
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _page(self, target: str, default: _Page) -> _Page:
        page = self._pages.get(target) or self._pages.get(urlsplit(target).path, default)
        self._closing.wait(page.delay)
        return page


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, site: Site) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site = site


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # Browsers abandon requests.
            super().handle()

    def do_GET(self) -> None:
        self.server.site.gets.append(self.path)
        self._send(self.server.site._page(self.path, _Page(b"Not found", status=404)))

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.site.posts.append((self.path, body.decode("utf-8", "replace")))
        self._send(self.server.site._page(self.path, _Page(b"Received")))

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _send(self, page: _Page) -> None:
        page = _ranged(page, self.headers.get("Range", ""))
        self.send_response(page.status)
        headers = {
            "Content-Type": page.content_type,
            "Content-Length": str(len(page.body)),
            "Accept-Ranges": "bytes",
            "Cache-Control": "no-cache",
            **page.headers,
        }
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(page.body)


def _ranged(page: _Page, header: str) -> _Page:
    match = re.fullmatch(r"bytes=(\d*)-(\d*)", header)
    if not match or not any(match.groups()) or page.status != 200:
        return page
    size = len(page.body)
    first, last = match.groups()
    start = int(first) if first else max(0, size - int(last))
    end = min(size, int(last) + 1) if first and last else size
    status, span = (206, f"{start}-{end - 1}") if start < end else (416, "*")
    headers = {**page.headers, "Content-Range": f"bytes {span}/{size}"}
    return page._replace(body=page.body[start:end], status=status, headers=headers)
