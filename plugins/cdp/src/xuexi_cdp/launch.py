"""Starting a browser on a profile of our own.

A headless browser is also given a debugging pipe, which is never written to. The browser quits,
saving its cookies, when the pipe closes, and the system closes it however this process ends.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp.locate import advertised

START_LIMIT_S = 45
_FLAGS = (
    "--remote-debugging-port=0",
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    "--disable-features=AutofillServerCommunication,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,Translate",
)
_HEADLESS_FLAGS = ("--headless=new", "--window-size=1280,900", "--remote-debugging-pipe")


class Process:
    """A browser that this process started."""

    def __init__(
        self, program: Path, profile: Path, *, headless: bool, flags: Sequence[str] = ()
    ) -> None:
        self.headless = headless
        self._program = program
        self._profile = profile
        self._log = profile / "xuexi-launch.log"
        self._stale = advertised(profile)
        argv = [str(program), f"--user-data-dir={profile}", *_FLAGS]
        argv += _HEADLESS_FLAGS if headless else ()
        if sys.platform == "linux" and os.geteuid() == 0:
            argv.append("--no-sandbox")  # It refuses to start as root otherwise.
        try:
            profile.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._log.open("wb") as log:
                self._child, self._pipe = _spawn([*argv, *flags, "about:blank"], log, headless)
        except OSError as error:
            raise self._failure(f"could not be started: {error}") from error
        self.pid = self._child.pid
        self._exited = threading.Event()
        threading.Thread(target=self._reap, daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._exited.is_set()

    def wait_for_socket(self) -> str:
        """Block until the browser listens, and return its address."""
        deadline = time.monotonic() + START_LIMIT_S
        while time.monotonic() < deadline:
            exited = self._exited.wait(0.02)
            if (url := advertised(self._profile)) and url != self._stale:
                return url
            if exited:
                raise self._early_exit()
        raise self._failure(f"did not open its debugging port within {START_LIMIT_S} s.")

    def release(self) -> None:
        """Block until a headless browser has quit. One with a window is the person's to close."""
        while self._pipe:
            os.close(self._pipe.pop())
        if self.headless and not self._exited.wait(5):
            self.kill()

    def kill(self) -> None:
        if self.running:
            with suppress(ProcessLookupError):
                if sys.platform == "win32":
                    self._child.kill()
                else:
                    os.killpg(self.pid, signal.SIGKILL)
            self._exited.wait(5)

    def _reap(self) -> None:
        self._child.wait()
        self._exited.set()

    def _early_exit(self) -> XuexiError:
        if self._child.returncode in (0, 21):  # It handed over to, or was locked out by, another.
            return self._failure(
                f"found its profile {self._profile} open in a browser that xuexi cannot reach.",
                "Close that browser and try again.",
            )
        lines = self._log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        said = " ".join(lines[-3:])[-400:]
        return self._failure(f"exited with status {self._child.returncode}. {said}".strip())

    def _failure(self, what: str, hint: str = "Run `xuexi doctor`.") -> XuexiError:
        return XuexiError("TOOL", "LAUNCH_FAILED", f"The browser {self._program} {what}", hint)


def _spawn(
    argv: list[str], log: IO[bytes], piped: bool
) -> tuple[subprocess.Popen[bytes], list[int]]:
    """Start the browser, and return it with our ends of its pipe."""
    if not piped:
        return _start(argv, log, None), []
    (its_in, our_out), (our_in, its_out) = os.pipe(), os.pipe()
    try:
        return _start(argv, log, (its_in, its_out)), [our_in, our_out]
    except OSError:
        os.close(our_in)
        os.close(our_out)
        raise
    finally:
        os.close(its_in)
        os.close(its_out)


if sys.platform == "win32":
    import msvcrt

    def _start(
        argv: list[str], log: IO[bytes], pipe: tuple[int, int] | None
    ) -> subprocess.Popen[bytes]:
        handles = [msvcrt.get_osfhandle(end) for end in pipe or ()]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        if handles:
            argv = [*argv, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"]
        return subprocess.Popen(
            argv,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            creationflags=subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP,
        )

else:

    def _start(
        argv: list[str], log: IO[bytes], pipe: tuple[int, int] | None
    ) -> subprocess.Popen[bytes]:
        if pipe:  # The browser expects it as descriptors 3 and 4, which Popen cannot arrange.
            argv = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", *argv]
        stdin, stdout = pipe or (subprocess.DEVNULL, log.fileno())
        # In a session of its own, Ctrl-C in our terminal does not reach it.
        return subprocess.Popen(
            argv, stdin=stdin, stdout=stdout, stderr=log, start_new_session=True
        )
