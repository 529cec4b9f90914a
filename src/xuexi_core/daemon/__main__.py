"""The background process. ``client`` starts it."""

import asyncio
import os
import signal
import time
from pathlib import Path

import filelock

from xuexi_core.daemon import link
from xuexi_core.daemon.client import START_LIMIT_S

MAX_LOG_BYTES = 2**20


def main() -> None:
    folder = Path(link.folder())
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    lock = filelock.FileLock(folder / "lock")
    if _becomes_the_one(lock):
        log = folder / link.LOG_FILE
        if log.exists() and log.stat().st_size > MAX_LOG_BYTES:
            os.truncate(log, 0)
        asyncio.run(_serve(folder))
        lock.release()


def _becomes_the_one(lock: filelock.BaseFileLock) -> bool:
    """Take the lock, unless its holder serves. One that is starting or leaving is waited for."""
    deadline = time.monotonic() + START_LIMIT_S
    while time.monotonic() < deadline:
        try:
            lock.acquire(timeout=0.2)
        except filelock.Timeout:
            if connection := link.connect():
                connection.close()
                return False
        else:
            return True
    return False


async def _serve(folder: Path) -> None:
    from xuexi_core.daemon.server import Daemon

    daemon, loop = Daemon(folder), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(daemon.stop))
    await daemon.run()


if __name__ == "__main__":
    main()
