"""The xuexi host. Its public names load on first use, so that a warm ``xuexi call`` stays quick."""

TYPE_CHECKING = False  # importing typing would cost more than the rest of this module
if TYPE_CHECKING:
    from xuexi_core.host.launcher import Launcher
    from xuexi_core.host.session import open_session

__all__ = ["Launcher", "open_session"]

_HOMES = {"Launcher": "xuexi_core.host.launcher", "open_session": "xuexi_core.host.session"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
