"""Takes a job's name and its arguments as JSON, and prints its value or its error as JSON."""

from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout
from typing import Any

from attrs import asdict
from xuexi_hookspecs.errors import XuexiError

from xuexi_vision.desktop._worker.display import Display


def _display() -> Display:
    if sys.platform == "darwin":
        from xuexi_vision.desktop._worker.macos import MacDisplay as Chosen
    elif sys.platform == "win32":
        from xuexi_vision.desktop._worker.windows import WindowsDisplay as Chosen
    else:
        from xuexi_vision.desktop._worker.x11 import X11Display as Chosen
    return Chosen()


def _do(job: str, file: str = "", **arguments: Any) -> Any:
    display = _display()
    if job == "size":
        return str(display.whole)
    if job == "windows":
        return [asdict(window) for window in display.windows()]
    getattr(display, job)(**arguments).save(file, compress_level=3)
    return None


def main() -> None:
    try:
        with redirect_stdout(sys.stderr):  # Xlib prints its warnings.
            reply = {"value": _do(sys.argv[1], **json.loads(sys.argv[2]))}
    except XuexiError as error:
        reply = {"error": error.as_json()}
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
    print(json.dumps(reply))


if __name__ == "__main__":
    main()
