"""Install the peers outside the repository, in ``XUEXI_PEERS`` or a temporary folder."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PEERS = Path(os.environ.get("XUEXI_PEERS") or Path(tempfile.gettempdir()) / "peers")
FROM_NPM = ["@playwright/mcp@0.0.88", "chrome-devtools-mcp@1.17.0", "agent-browser@0.41.2"]
FROM_PYPI = "browser-use==0.13.14"


def main() -> None:
    PEERS.mkdir(parents=True, exist_ok=True)
    # No install scripts, since they would download browsers of their own.
    flags = ["--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    npm = shutil.which("npm") or sys.exit("The peers need Node 20.19 or later, with npm.")
    subprocess.run([npm, "install", "--prefix", PEERS, *flags, *FROM_NPM], check=True)
    for binary in (PEERS / "node_modules" / "agent-browser" / "bin").glob("agent-browser-*"):
        binary.chmod(0o755)
    home = PEERS / "browser-use"
    if not home.exists():
        subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, home], check=True)
    install = ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python"]
    subprocess.run([*install, home, FROM_PYPI], check=True)


if __name__ == "__main__":
    main()
