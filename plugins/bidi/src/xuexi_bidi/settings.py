"""The ``bidi`` section of a preset."""

from __future__ import annotations

from attrs import Factory, frozen
from xuexi_hookspecs.launching import has_display, is_endpoint
from xuexi_hookspecs.tools import arg


@frozen
class Settings:
    endpoint: str | None = arg("Attach to the Firefox at this address, and never launch one", None)
    throwaway: bool = arg("Launch on a new profile, which goes when the session ends", False)
    path: str | None = arg("The Firefox to launch", None)
    headless: bool | None = arg("By default, only where there is no display", None)
    system_access: bool = arg(
        "Use Firefox's privileged side, without which camera use cannot be seen", True
    )
    prefs: dict[str, bool | int | str] = arg(
        "about:config values for a Firefox that xuexi launches", Factory(dict)
    )
    timeout_s: float = arg("How long Firefox may take over one command", 30.0, low=1, high=3600)

    def __attrs_post_init__(self) -> None:
        if self.endpoint is not None and not is_endpoint(self.endpoint):
            raise ValueError(f"endpoint must be like ws://127.0.0.1:9222, not {self.endpoint!r}")

    def runs_headless(self) -> bool:
        return not has_display() if self.headless is None else self.headless
