"""The circumstances of a call, which the background process takes on as its own."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress

from attrs import frozen

_SETTINGS = re.compile(
    r"XUEXI_(?!IDLE_S$).*|LLM_.*|DSH_(BROWSER|CDP)_.*|(WAYLAND_)?DISPLAY|XAUTHORITY"
    r"|XDG_(CONFIG|DATA)_HOME|.*_(API_KEY|BASE_URL)|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)",
    re.IGNORECASE,
)
_AT_START = ("PYTHONPATH", "PYTHONHOME")


@frozen
class Caller:
    folder: str
    environment: dict[str, str]
    prefix: str
    """Which Python environment ran the command."""

    def adopt(self) -> None:
        """Make this process see what the caller's would."""
        os.chdir(self.folder)
        for name in os.environ.keys() - self.environment.keys():
            del os.environ[name]
        os.environ.update({n: v for n, v in self.environment.items() if os.environ.get(n) != v})

    def settings(self, mentioned: frozenset[str]) -> dict[str, str]:
        """The variables that a session may have acted on for good: ours, and any ``mentioned``.

        Others, such as ``PATH``, are read when they are needed, and shells change many.
        """
        variables = self.environment.items()
        return {n: v for n, v in variables if n in mentioned or _SETTINGS.fullmatch(n)}


def installation(prefix: str, environment: Mapping[str, str]) -> list[object]:
    """Something that differs once other code would be loaded: after an upgrade, or a new plugin."""
    marks: list[object] = [prefix, *map(environment.get, _AT_START)]
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder) as entries:
            marks += sorted((e.name, e.inode()) for e in entries if e.name.endswith(".dist-info"))
    return marks
