"""What the host makes of a page, and the service through which plugins see and touch it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, Literal, Protocol

from attrs import frozen

from xuexi_hookspecs.driver import Capability, Chord, Frame, Rect, Tab
from xuexi_hookspecs.tools import Image

AreaKind = Literal["pick", "write", "arrange", "button", "media", "document"]


@frozen
class Area:
    """Something on the page to be worked: a question, a button, a player or a document."""

    i: int
    kind: AreaKind
    label: str
    """The question or caption. It does not change when the question is answered."""
    options: tuple[str, ...] | None = None
    """A pick's labels; None for a dropdown that has not been opened. An arrange's items."""
    chosen: tuple[str, ...] | None = None
    """What a pick holds; None where that cannot be told."""
    multi: bool | None = None
    """Whether a pick takes several options; None where that cannot be told."""
    value: str | None = None
    """What a write holds (of a secret, ``filled`` or nothing); a player's progress."""
    marks: tuple[str, ...] = ()
    """What the page shows beside it."""
    locked: bool = False
    """Disabled or already graded: not something to answer."""
    picture: bool = False
    """Its text alone does not carry it: a picture, a canvas, a formula or the page's own font."""
    figure: str = ""
    """Tells the images in its stem from others, where their addresses can."""
    secret: bool = False
    """A field for a password, a one-time code or a card number."""
    holds_answers: bool = False
    """A document with questions or frames in it, so that its text may show what is answered."""
    unfilled: bool = False
    """An arrange with an empty zone, and an item left over that could go there."""
    document: str = ""
    """The token of its document, as in :attr:`View.documents`."""

    @property
    def answerable(self) -> bool:
        """Whether this is a question that can still be answered."""
        return self.kind in {"pick", "write", "arrange"} and not (self.locked or self.secret)


@frozen
class View:
    """The whole bound tab at one moment, frames included, in reading order."""

    tab: str
    url: str
    title: str
    documents: tuple[str, ...]
    """A token for each frame's document, the top one first; a reload or navigation changes it."""
    areas: tuple[Area, ...]
    marks: tuple[str, ...] = ()
    """Headings and status texts that belong to no area."""
    login: bool = False
    """A password, or the scan of a QR code, is being asked for."""
    captcha: bool = False
    dialog: str | None = None
    """An open JavaScript dialog's message. The areas are then its buttons alone."""


@frozen
class Item:
    """Anything that can be pressed or filled."""

    i: int
    role: str
    label: str


@frozen
class Target:
    """Facts about the element on which input will land."""

    i: int
    role: str
    """An ARIA role such as ``button``, ``link``, ``option`` or ``textbox``; else ``clickable``
    where a listener or the cursor suggests a control, or ``text`` where nothing does."""
    label: str
    document: str = ""
    """The token of its document, as in :attr:`View.documents`."""
    url: str = ""
    """Its frame's address."""
    href: str | None = None
    """Where it links to, resolved."""
    scripted: bool = False
    """A script listens for a press on it or on a wrapper; true also where that cannot be told."""
    submits: bool = False
    """It is a form's submit button."""
    area: int | None = None
    """The pick, write or arrange area that it is a control of, an open dropdown's list included."""
    near: tuple[int, ...] = ()
    """The answer areas in the smallest block around it that has any: a Check button's question."""
    form: tuple[int, ...] | None = None
    """The answer areas of its form; None outside a form."""
    popup: str | None = None
    """The text of the dialog, banner or menu that it is in, if that floats above the page."""
    in_popup: tuple[int, ...] = ()
    """The answer areas in that popup, other than lone checkboxes."""
    navigation: bool = False
    """It is in the site's own header, navigation or search."""
    search: bool = False
    """It is the box or a button of a search that holds no answers."""
    unfolds: bool = False
    """It says that it opens and shuts something, such as a menu or a section."""
    shut_choices: bool = False
    """Its form has a tab or a fold that is shut on blank choices."""
    new: bool = False
    """It was not to be seen when its page of questions got its first input."""
    editable: Literal["line", "lines"] | None = None
    """It takes text. In a ``line``, Enter may send the form."""
    secret: Literal["password", "code", "card"] | None = None
    captcha: bool = False
    media: Literal["player", "page"] | None = None
    """It is part of a player, or else the page has one (whose shortcuts may listen anywhere)."""
    seeks: bool = False
    """The point is on a player's progress bar."""
    cue: bool = False
    """It names a moment of a recording, as a chapter link or a line of a transcript does."""
    series: str | None = None
    """Alike for the rows of one list in its document, if the page may have a player."""


ActionKind = Literal[
    "pick",  # area, choose: about to be entered; its presses and keys follow, each judged too
    "write",  # area (None for a field that is no question), target, text: likewise
    "press",  # target
    "hover",  # target
    "key",  # target (what has the focus), chord
    "text",  # target, text
    "drag",  # target, onto
    "scroll",  # target, or None for the page
    "upload",  # target, text (the file names)
    "play",  # area, rate (None leaves it as it is)
    "navigate",  # url; or text is "back" or "reload"
    "open_tab",  # url, isolated
    "switch_tab",  # url
    "dialog",  # text (its message), accept
]


@frozen
class Action:
    """An act that has been resolved and not yet done. :data:`ActionKind` lists each kind's
    fields."""

    kind: ActionKind
    target: Target | None = None
    onto: Target | None = None
    area: Area | None = None
    """Also set on the presses, keys and text by which the host enters a pick or write."""
    choose: tuple[str, ...] = ()
    text: str = ""
    chord: Chord | None = None
    url: str | None = None
    rate: float | None = None
    accept: bool = False
    isolated: bool = False


@frozen
class Change:
    """One thing that the page did. A ``request`` is one that sends data, as ``METHOD url``.
    A ``seek`` is a player's jump forward that the act brought about."""

    kind: Literal[
        "navigation",
        "tab",
        "dialog",
        "appeared",
        "vanished",
        "changed",
        "text",
        "request",
        "busy",
        "seek",
    ]
    text: str


@frozen
class Outcome:
    """What came of an action."""

    changes: tuple[Change, ...] = ()
    """Reported once for a whole pick or write, not for each of its presses."""
    area: Area | None = None
    """After a pick or write, the area as read back; None if it is gone."""


@frozen
class Place:
    """Where the pointer goes: a thing, a point of the viewport, or, given both, a point measured
    from the thing's top left corner."""

    i: int | None = None
    point: tuple[float, float] | None = None


@frozen
class Script:
    """A plugin's own page script, run in the host's sandbox. It reads; it must not act.

    The file is an expression for a function that is given the host's page library and returns an
    object of functions. Wherever an answer holds the library's ``number`` of an element or an
    area, the caller gets that number.

    ``path`` may be a folder of such files. Each then gets a second argument, an object with the
    functions of them all, which is complete by the time that any of them is called.
    """

    path: Path


class Page(Protocol):
    """The bound tab. Every method attaches if need be, and every act goes through the guards."""

    @property
    def capabilities(self) -> frozenset[Capability]:
        """What the driver can do."""

    def hold(self) -> AbstractAsyncContextManager[None]:
        """Keep the browser for several steps. Re-entrant; a ``browser`` tool already holds it."""

    async def tabs(self) -> list[Tab]:
        """The open tabs, in a steady order."""

    async def frames(self) -> list[Frame]:
        """The bound tab's frames, parents first."""

    async def see(self) -> View:
        """Read the page afresh."""

    async def settle(self, since: float) -> None:
        """Wait, for a few seconds at most, until what the page has begun since a moment of
        :func:`time.monotonic` is over."""

    async def items(self, find: str = "", *, start: int = 0, limit: int = 200) -> list[Item]:
        """What can be pressed or filled and has ``find`` in its label, in reading order."""

    async def text(self, i: int | None = None) -> str:
        """The visible page, or one thing on it, as Markdown."""

    async def picture(self, i: int | None = None, *, stem: bool = False) -> Image:
        """The viewport, or a crop. ``stem`` leaves out the controls, and so whatever is chosen."""

    async def target(self, i: int) -> Target:
        """The facts that guards would get for a press on ``i``. Touches nothing."""

    async def camera(self) -> bool:
        """Whether the page has asked for or uses the camera. Needs the ``camera`` capability."""

    async def run(self, script: Script, function: str, *args: Any, i: int | None = None) -> Any:
        """Call a function of ``script`` with JSON arguments.

        With ``i``, it runs in that thing's frame and gets the element first; without, in the top
        frame.
        """

    async def run_everywhere(self, script: Script, function: str, *args: Any) -> dict[str, Any]:
        """As :meth:`run`, in every frame that answers. By frame id, the top frame first."""

    async def locate(self, i: int) -> Rect:
        """Scroll ``i`` into view, and give the part of the viewport in which it shows."""

    async def magnify(self, region: Rect, scale: float) -> Image:
        """A region of the viewport, with ``scale`` pixels for each CSS pixel."""

    async def press_at(self, place: Place, *, clicks: int = 1) -> tuple[Change, ...]:
        """As :meth:`press`, on whatever is at a place. With no clicks, only move there."""

    async def drag(self, path: Sequence[Place]) -> tuple[Change, ...]:
        """Take hold at the first of two or more places, pass through the rest, and let go."""

    async def answer_prompt(self, i: int, text: str) -> tuple[Change, ...]:
        """Give text to the open JavaScript prompt, and press its button ``i``."""

    async def press(self, i: int, *, clicks: int = 1) -> tuple[Change, ...]:
        """Click, or double-click, and wait for what follows."""

    async def hover(self, i: int) -> tuple[Change, ...]:
        """Move the pointer onto ``i``."""

    async def keys(self, chords: Sequence[Chord], i: int | None = None) -> tuple[Change, ...]:
        """Press keys, after giving ``i`` the focus. With no chords, only move the focus."""

    async def upload(self, i: int, files: Sequence[Path]) -> tuple[Change, ...]:
        """Give files to a file input. Needs the ``upload`` capability."""

    async def open_tab(self, url: str, *, isolated: bool = False) -> Tab:
        """Open and bind a tab. An ``isolated`` one has none of the person's cookies."""

    async def switch_tab(self, tab: str) -> None:
        """Bind the tab with this id and bring it forward."""

    async def close_tab(self, tab: str) -> None:
        """Close a tab that :meth:`open_tab` opened; any other is refused."""


def load_of(document: str) -> str:
    """The part of a document's token that is alike in every process and connection."""
    return document.partition("-")[0]


def untrusted(text: str, source: str = "page") -> str:
    """Fence text that the model must read as data, so that the text cannot close the fence."""
    inner = re.sub(r"<(?=\s*/?\s*untrusted)", "‹", text, flags=re.IGNORECASE)
    return f"<untrusted {source}>\n{inner}\n</untrusted>"


def changes_text(changes: Iterable[Change]) -> str:
    """What the page did, fenced for the model; nothing if it did nothing worth telling."""
    lines = [
        change.text if change.kind in {"appeared", "text"} else f"{change.kind}: {change.text}"
        for change in changes
        if change.kind != "request"
    ]
    return untrusted("\n".join(lines)) if lines else ""
