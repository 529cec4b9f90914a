"""The failures that the eye and hand hooks promise, worded once for every driver."""

from __future__ import annotations

from xuexi_hookspecs.errors import XuexiError

LOOK_AGAIN = "Call eye_see to look at what is there now."
_INSTEAD = "Use eye_shot to see it instead."


class RefusedError(XuexiError):
    """The browser answered a command with an error."""

    def __init__(self, method: str, reason: str) -> None:
        super().__init__(
            "TOOL", "BROWSER_REFUSED", f"The browser refused {method}: {reason}.", LOOK_AGAIN
        )
        self.reason = reason


def browser_gone(
    message: str = "The browser was closed, or the connection to it dropped.",
    hint: str = "Call eye_open to connect again.",
) -> XuexiError:
    return XuexiError("TOOL", "BROWSER_GONE", message, hint)


def tab_closed() -> XuexiError:
    return XuexiError(
        "WORLD", "TAB_GONE", "The tab was closed.", "Call eye_open to see the tabs that are left."
    )


def tab_crashed() -> XuexiError:
    return XuexiError(
        "WORLD",
        "TAB_GONE",
        "The tab crashed.",
        "It will be blank: hand_goto with action back loads the page again.",
    )


def frame_gone() -> XuexiError:
    return XuexiError(
        "WORLD", "FRAME_GONE", "The frame was removed, or its document replaced.", LOOK_AGAIN
    )


def timed_out(seconds: float, hint: str = "") -> XuexiError:
    return XuexiError(
        "TOOL",
        "TIMEOUT",
        f"The page did not answer within {seconds:g} s.",
        hint or "Try again. If it stays frozen, ask the person to look at the browser.",
    )


def script_failed(why: str) -> XuexiError:
    return XuexiError("TOOL", "SCRIPT_FAILED", f"The page script failed: {why[:600]}", LOOK_AGAIN)


def navigation_failed(why: str) -> XuexiError:
    return XuexiError("WORLD", "NAVIGATION_FAILED", f"The navigation failed: {why}.", LOOK_AGAIN)


def too_large(limit: int) -> XuexiError:
    return XuexiError("WORLD", "TOO_LARGE", f"The file is over {limit:,} bytes.", _INSTEAD)


def fetch_failed(why: str) -> XuexiError:
    return XuexiError("WORLD", "FETCH_FAILED", f"The file could not be loaded: {why}.", _INSTEAD)


def bad_key(key: str, named: list[str]) -> XuexiError:
    hint = f"Use one character, or one of: {', '.join(named)}."
    return XuexiError("ARG", "BAD_KEY", f"There is no key named {key!r}.", hint)
