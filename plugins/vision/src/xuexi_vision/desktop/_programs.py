"""Running another program to its end."""

from __future__ import annotations

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from xuexi_hookspecs.errors import XuexiError

LIMIT_S = 30.0


async def run(name: str, *argv: str, limit_s: float = LIMIT_S) -> bytes:
    """What the program printed. It is ended if time runs out or the call is cancelled."""
    # Not pipes: the server that adb leaves running could hold them open.
    with tempfile.TemporaryFile() as printed, tempfile.TemporaryFile() as complaints:
        process = await asyncio.create_subprocess_exec(
            *argv, stdin=asyncio.subprocess.DEVNULL, stdout=printed, stderr=complaints
        )
        try:
            status = await asyncio.wait_for(process.wait(), limit_s)
        except TimeoutError:
            message = f"{name} did not answer within {limit_s:g} s."
            raise XuexiError("TOOL", "TIMEOUT", message, "Try once more.") from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if status:
            complaints.seek(0)
            said = " ".join(complaints.read().decode("utf-8", "replace").split())[-300:]
            message = f"{name} failed with status {status}: {said.rstrip('.')}."
            raise XuexiError("TOOL", "CAPTURE_FAILED", message, "Tell the user.")
        printed.seek(0)
        return printed.read()


@contextmanager
def scratch_png() -> Iterator[Path]:
    """A private place for a program to write a picture."""
    with tempfile.TemporaryDirectory(prefix="xuexi-") as folder:
        yield Path(folder) / "capture.png"
