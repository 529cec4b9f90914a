"""The values that pass between the host and a driver. Lengths are CSS pixels."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

Capability = Literal["listeners", "closed_roots", "camera", "requests", "isolated_tabs", "upload"]
"""What a driver may lack. The host never calls a hook whose capability is not declared, and a
guard that would be blind without one fails closed. ``requests`` is the pair of request events."""

SIGNAL = "xuexiSignal"
"""The name of a global function, taking one string, that a driver puts in every sandbox and hides
from the page. Each call becomes a ``signal`` event."""


@frozen
class Driver:
    """What a driver declares before it is attached."""

    browser: str
    """Names the browser that it will drive, alike in every process: an endpoint or a profile."""
    capabilities: frozenset[Capability]


@frozen
class Tab:
    id: str
    url: str
    title: str
    bound: bool = False


@frozen
class Frame:
    """A frame of the bound tab. The id outlives navigations of the frame."""

    id: str
    parent: str | None
    url: str
    takes_input: bool
    """Pointer input can be given in this frame's own coordinates. Always true of the top frame."""
    loading: bool = False
    """Its document has been asked for and has not arrived; no script is run in it."""


@frozen
class Rect:
    x: float
    y: float
    width: float
    height: float


@frozen
class PointerStep:
    """One step of the primary button, in the viewport of the frame that it is sent to."""

    kind: Literal["move", "down", "up", "wheel"]
    x: float
    y: float
    clicks: int = 1
    """2 on the second ``down`` and ``up`` of a double click."""
    delta_y: float = 0


@frozen
class Chord:
    """A key pressed and released. ``key`` is a ``KeyboardEvent.key`` value: ``Enter``, ``a``.

    ``Control`` with ``a`` selects all on every platform.
    """

    key: str
    modifiers: frozenset[Literal["Alt", "Control", "Meta", "Shift"]] = frozenset()


EventKind = Literal[
    "navigating",  # frame, url: a new document was asked for
    "navigated",  # frame, url: it replaced the old one
    "loaded",  # frame: its load event fired, or the navigation ended without a document
    "url_changed",  # frame, url: within the same document
    "request",  # id, url, text (the method): a script's fetch, XHR or beacon began
    "request_done",  # id
    "dialog",  # id (alert, confirm, prompt or beforeunload), text
    "dialog_closed",
    "tab_opened",  # id, url: by the bound tab
    "tab_closed",  # id: any tab
    "file_chooser",
    "signal",  # frame, text
    "disconnected",  # text: the socket dropped or the bound tab crashed; attach again
]


@frozen
class Event:
    """Something that happened in the bound tab. :data:`EventKind` lists each kind's fields."""

    kind: EventKind
    frame: str = ""
    id: str = ""
    url: str = ""
    text: str = ""
