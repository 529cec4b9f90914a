"""The open sessions: one for each workspace, preset and list of overrides."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from attrs import define, field
from xuexi_hookspecs.errors import XuexiError

from xuexi_core.daemon.caller import Caller
from xuexi_core.host.launcher import Launcher
from xuexi_core.host.session import Session
from xuexi_core.presets.layers import DEFAULT

_log = logging.getLogger(__name__)


@define(eq=False)
class _Kept:
    """A session, and what it was made from."""

    session: Session
    closing: AsyncExitStack
    caller: Caller
    files: dict[Path, bytes | None]
    mentioned: frozenset[str]
    """The words of its preset, since one may name a variable, as ``key_env`` does."""
    calls: int = 0
    used_at: float = field(factory=time.monotonic)

    def changed_variables(self, caller: Caller) -> list[str]:
        then, now = (each.settings(self.mentioned) for each in (self.caller, caller))
        return sorted({name for name, _ in then.items() ^ now.items()})

    def changed_files(self) -> list[str]:
        return [str(path) for path, content in self.files.items() if _content(path) != content]

    async def close(self) -> None:
        try:
            await self.closing.aclose()
        except Exception:
            _log.exception("A session did not close cleanly")


class Sessions:
    """Opens a session on first use, and again when what it was made from has changed."""

    def __init__(self) -> None:
        self._kept: dict[tuple[object, ...], _Kept] = {}
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def use(self, options: list[str], caller: Caller) -> AsyncIterator[tuple[Session, str]]:
        """The session for these global options, and what to tell if it had to be opened anew."""
        async with self._lock:
            for other in self._kept.values():
                if other.calls and (changes := other.changed_variables(caller)):
                    raise busy(f"another value of {', '.join(changes)}")
            caller.adopt()
            kept, notice = await self._fresh(_launcher(options), caller)
            kept.calls += 1
        try:
            yield kept.session, notice
        finally:
            kept.calls -= 1
            kept.used_at = time.monotonic()

    async def close_unused(self, seconds: float) -> None:
        """Close the sessions that have had no call for this long."""
        async with self._lock:
            for key, kept in list(self._kept.items()):
                if not kept.calls and time.monotonic() - kept.used_at >= seconds:
                    await self._kept.pop(key).close()

    async def _fresh(self, launcher: Launcher, caller: Caller) -> tuple[_Kept, str]:
        key = (launcher.workspace, launcher.preset or DEFAULT, launcher.overrides)
        if not (old := self._kept.get(key)):
            self._kept[key] = await _open(launcher, caller)
            return self._kept[key], ""
        if not (changes := ", ".join([*old.changed_files(), *old.changed_variables(caller)])):
            return old, ""
        if old.calls:
            raise busy(f"the earlier {changes}")
        self._kept[key] = await _open(launcher, caller)  # first, so that a typo loses nothing
        await old.close()
        return self._kept[key], f"{changes} changed, so this is a new session. Look again."


def busy(difference: str) -> XuexiError:
    """The error for a call that cannot share the process with one that is running."""
    message = f"A call is still running with {difference}."
    return XuexiError("USAGE", "BUSY", message, "Wait for it, or end it with `xuexi stop`.")


def _launcher(options: list[str]) -> Launcher:
    pairs = list(zip(options[::2], options[1::2], strict=True))
    overrides = [value for option, value in pairs if option == "--set"]
    launcher = Launcher(dict(pairs).get("--preset"), overrides, dict(pairs).get("--workspace"))
    if launcher.workspace.is_file():
        message = f"--workspace {launcher.workspace} is a file."
        raise XuexiError("ARG", "BAD_VALUE", message, "Name a folder.")
    return launcher


async def _open(launcher: Launcher, caller: Caller) -> _Kept:
    closing = AsyncExitStack()
    session = await closing.enter_async_context(launcher.open())
    paths = [path for path in map(Path, session.preset.origins) if path.is_absolute()]
    files = {path: _content(path) for path in paths}
    described = repr((session.preset.core.model, dict(session.preset.sections)))
    return _Kept(session, closing, caller, files, frozenset(re.findall(r"\w{2,}", described)))


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
