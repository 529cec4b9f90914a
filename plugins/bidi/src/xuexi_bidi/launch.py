"""Starting Firefox on a profile of our own. Everything here blocks."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from xuexi_hookspecs.errors import XuexiError

from xuexi_bidi.locate import find_firefox
from xuexi_bidi.prefs import PREFS, Prefs
from xuexi_bidi.settings import Settings

START_LIMIT_S = 60
_ADVERT = "WebDriverBiDiServer.json"

APART: dict[str, Any] = {"start_new_session": True}
"""Options for a process that Ctrl-C in our terminal must not reach."""
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}


def advertised(profile: Path) -> str | None:
    """The address that a profile last announced. The file outlives a Firefox that was killed."""
    try:
        advert = json.loads((profile / _ADVERT).read_text(encoding="utf-8"))
        host = advert["ws_host"]
        return f"ws://{f'[{host}]' if ':' in host.strip('[]') else host}:{advert['ws_port']}"
    except (OSError, ValueError, LookupError, TypeError):
        return None


class Process:
    """A Firefox that this process started."""

    def __init__(self, settings: Settings, profile: Path) -> None:
        self._program = find_firefox(settings.path)
        self._profile = profile
        self._log = profile / "xuexi-launch.log"
        headless = settings.runs_headless()
        argv = [str(self._program), "--no-remote", "--profile", str(profile)]
        argv += ["--remote-debugging-port", "0"]
        argv += ["--remote-allow-system-access"] if settings.system_access else []
        argv += ["--headless", "--width", "1280", "--height", "900"] if headless else []
        argv += ["--wait-for-browser"] if sys.platform == "win32" else []  # Else a stub returns.
        # Nobody can close the file picker of a browser that has no window.
        prefs = {**PREFS, "remote.bidi.dismiss_file_pickers.enabled": headless, **settings.prefs}
        try:
            _prepare(profile, prefs)
            with self._log.open("wb") as log:
                self._child = subprocess.Popen(
                    [*argv, "about:blank"],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    **APART,
                )
        except OSError as error:
            raise self._failure(f"could not be started: {error}") from error
        self.pid = self._child.pid

    def exited(self, within: float = 0) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(within)
        return self._child.returncode is not None

    def wait_for_address(self) -> str:
        deadline = time.monotonic() + START_LIMIT_S
        while time.monotonic() < deadline:
            if self.exited(0.05):
                lines = self._log.read_text(encoding="utf-8", errors="replace").splitlines()
                said = " ".join(lines[-3:])[-400:]
                raise self._failure(f"exited with status {self._child.returncode}. {said}".strip())
            if address := advertised(self._profile):
                return address
        self.kill()
        raise self._failure(f"did not open its debugging port within {START_LIMIT_S} s.")

    def kill(self) -> None:
        if self.exited():
            return
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        self.exited(5)

    def _failure(self, what: str) -> XuexiError:
        hint = f"If a Firefox is open on {self._profile}, close it. Otherwise run `xuexi doctor`."
        return XuexiError("TOOL", "LAUNCH_FAILED", f"The browser {self._program} {what}", hint)


def _prepare(profile: Path, prefs: Prefs) -> None:
    profile.mkdir(mode=0o700, parents=True, exist_ok=True)
    (profile / _ADVERT).unlink(missing_ok=True)
    lines = ["// Written by xuexi at each launch. Put your own values in the setting bidi.prefs."]
    lines += [f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in prefs.items()]
    (profile / "user.js").write_text("\n".join(lines) + "\n", encoding="utf-8")
