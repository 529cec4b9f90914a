"""The tasks: installed outside the repository on first use, and served on loopback."""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

PACKAGE = "miniwob==1.1.0"
FOLDER = Path(os.environ.get("XUEXI_MINIWOB") or Path(tempfile.gettempdir()) / "xuexi-miniwob")
PAGES = FOLDER / "miniwob" / "html"


def names() -> list[str]:
    """Every task's name."""
    with FileLock(f"{FOLDER}.lock"):
        if not PAGES.is_dir():
            uv = shutil.which("uv")
            pip = [uv, "pip"] if uv else [sys.executable, "-m", "pip"]
            install = ["install", "--quiet", "--no-deps", "--target", FOLDER, PACKAGE]
            subprocess.run([*pip, *install], check=True)
    return sorted(page.stem for page in (PAGES / "miniwob").glob("*.html"))


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path != "/core/core.js":
            return super().do_GET()
        parts = (PAGES / "core" / "core.js", Path(__file__).with_name("protocol.js"))
        body = b"\n;".join(part.read_bytes() for part in parts)
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        return None

    def guess_type(self, path) -> str:
        kind = super().guess_type(path)
        return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind

    def log_message(self, format: str, *args: object) -> None:
        pass


def server() -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Handler, directory=PAGES))
