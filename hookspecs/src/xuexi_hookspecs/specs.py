"""The hooks. An implementation may be async where the specification is, and omit arguments.

Implementations run one after another, in the order in which the preset names their plugins. No hook
takes wrappers.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import pluggy

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from pathlib import Path

    from xuexi_hookspecs.commands import Command
    from xuexi_hookspecs.driver import Chord, Driver, Event, Frame, PointerStep, Rect, Tab
    from xuexi_hookspecs.models import Card, Channel, Model, ModelSpec, Policy, Step
    from xuexi_hookspecs.page import Action, Outcome, View
    from xuexi_hookspecs.services import Check, Host, Session
    from xuexi_hookspecs.tools import Call, Result, Tool

hookspec = pluggy.HookspecMarker("xuexi")


class Offers:
    """Asked of the module of every installed plugin. An offer does nothing until it is chosen."""

    @hookspec
    def xuexi_add_commands(self, register: Callable[[Command], None]) -> None:
        """Offer subcommands of ``xuexi``."""

    @hookspec
    def xuexi_add_presets(self, register: Callable[[str, Path], None]) -> None:
        """Offer presets, each as a name and a YAML file."""

    @hookspec
    def xuexi_add_settings(self, register: Callable[[type], None]) -> None:
        """Declare the attrs class of the preset section that has this plugin's name.

        Every field needs a default.
        """

    @hookspec
    def xuexi_get_model(self, spec: ModelSpec | None, host: Host) -> Model | None:
        """Return the model, or None to leave it to another plugin.

        ``spec`` is None where the preset names no model: return the user's default one. A model
        that is known but unusable, for want of a key, raises ``NO_MODEL``.
        """

    @hookspec
    async def xuexi_check_model(self, model: Model, register: Callable[[Check], None]) -> None:
        """Add findings to ``xuexi doctor`` about the preset's model, if this plugin gave it."""

    @hookspec
    async def xuexi_converse(self, session: Session, request: str, interactive: bool) -> None:
        """Run an agent loop in the terminal, for another plugin's command. The first one is
        used."""


class Contributions:
    """Asked of the plugins that the preset names, and of the objects that they register."""

    @hookspec
    def xuexi_start(self, host: Host, settings: Any, register: Callable[[object], None]) -> None:
        """A session is opening: ``register`` objects that hold its state and implement hooks.

        Do no slow work here, since hosts start sessions that they never use. If this raises, the
        plugin has failed to load, and no act reaches the page.
        """

    @hookspec
    async def xuexi_stop(self) -> None:
        """The session is closing. Plugins stop in reverse order."""

    @hookspec
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        """Add tools."""

    @hookspec
    def xuexi_add_policies(self, register: Callable[[Policy], None]) -> None:
        """Add kinds of reviewer."""

    @hookspec
    def xuexi_add_channels(self, register: Callable[[Channel], None]) -> None:
        """Add ways to turn a picture into text, the preferred one first."""

    @hookspec
    def xuexi_add_cards(self, register: Callable[[Card], None]) -> None:
        """Add the questions that the person is due to revise now."""

    @hookspec
    async def xuexi_add_checks(self, register: Callable[[Check], None]) -> None:
        """Add findings to ``xuexi doctor``."""

    @hookspec
    def xuexi_on_open(self) -> Result | None:
        """Add text and data to what ``eye_open`` brings back."""

    @hookspec
    def xuexi_on_record(self, kind: str, facts: Mapping[str, Any]) -> None:
        """A plugin or a host put a fact in the journal."""


class Guards:
    """Asked of the preset's plugins. To refuse, raise ``XuexiError``; any other exception refuses
    too, as ``GUARD_FAILED``. The first refusal wins, and nothing overrides it."""

    @hookspec
    async def xuexi_before_step(self, step: Step) -> None:
        """An agent is about to ask its model, or to act on what the model wrote."""

    @hookspec
    async def xuexi_before_call(self, call: Call) -> None:
        """A call's arguments are valid and it is about to run. The place for ``call.wait``."""

    @hookspec
    async def xuexi_before_action(self, action: Action, call: Call) -> None:
        """An act is about to reach the page, whichever tool asked for it. The browser is held.

        A guard may look at the page, pictures included. Refuse with ``USAGE``; the host turns that
        into ``WORLD`` if the call has already touched the page.
        """

    @hookspec
    async def xuexi_after_action(self, action: Action, outcome: Outcome, call: Call) -> None:
        """An act was done. A pick or write is reported even if its read-back differs."""

    @hookspec
    async def xuexi_after_look(self, view: View) -> None:
        """The page was read, for a tool or for a guard."""

    @hookspec
    async def xuexi_after_result(self, call: Call, result: Result) -> Result | None:
        """A call ended, well or not, nested ones too. Return a result to replace this one.

        Raising here cannot undo the call: the failure is added to the result's text.
        """


class Eye:
    """Answered by the driver, about the bound tab. Failures are ``XuexiError``:

    ``TOOL BROWSER_GONE`` (not connected, or killed), ``TOOL TIMEOUT`` (no answer within the
    driver's limit), ``WORLD TAB_GONE`` (closed or crashed), ``WORLD FRAME_GONE`` (the frame or its
    document went away), ``TOOL SCRIPT_FAILED`` (the script threw). A call that a JavaScript dialog
    blocks may wait: the host races it against the ``dialog`` event and cancels it.
    """

    @hookspec
    def xuexi_driver(self) -> Driver:
        """Declare the browser and the capabilities. Called before attaching."""
        raise NotImplementedError

    @hookspec
    async def xuexi_tabs(self) -> list[Tab]:
        """The open tabs, oldest first. Answers while a dialog is open or a tab is frozen."""
        raise NotImplementedError

    @hookspec
    async def xuexi_frames(self) -> list[Frame]:
        """Every frame, parents before children. Called before most steps, so keep it at hand."""
        raise NotImplementedError

    @hookspec
    async def xuexi_evaluate(self, frame: str, expression: str, gesture: bool) -> Any:
        """Evaluate in the frame's sandbox, await a promise, and return the value as JSON.

        The sandbox shares the DOM but no globals with the page, keeps its own globals for the life
        of the document, and is this driver object's alone. ``gesture`` counts as the user's
        activation, which starting a player needs.
        """

    @hookspec
    async def xuexi_frame_owner(self, frame: str, receiver: str) -> None:
        """In the parent's sandbox, call the function whose source is ``receiver`` with the element
        that holds ``frame``."""

    @hookspec
    async def xuexi_listeners(self, frame: str, receiver: str) -> None:
        """Call ``receiver`` in the sandbox with the nodes, as separate arguments, that listen
        for a click, or a mouse, pointer or touch press or release. Those already passed for this
        document may be left out, and those of other documents may be included. Capability
        ``listeners``."""

    @hookspec
    async def xuexi_closed_roots(self, frame: str, hosts: str, receiver: str) -> None:
        """Evaluate ``hosts``, an array of elements, and call ``receiver`` with the closed shadow
        roots that they have, as separate arguments. Capability ``closed_roots``."""

    @hookspec
    async def xuexi_capture(self, clip: Rect | None, scale: float) -> bytes:
        """A PNG or JPEG of the viewport, or of ``clip`` in viewport coordinates, with ``scale``
        pixels for each CSS pixel whatever the display's scale and zoom."""
        raise NotImplementedError

    @hookspec
    async def xuexi_fetch(self, frame: str, url: str, limit: int) -> bytes:
        """Load a file that the frame shows, a PDF or a caption track, as the frame would. More than
        ``limit`` bytes is ``WORLD TOO_LARGE``; any other failure is ``WORLD FETCH_FAILED``."""
        raise NotImplementedError

    @hookspec
    async def xuexi_camera(self) -> bool:
        """Whether a document now in the tab has asked for the camera or holds it. Called before
        every act, so keep it at hand. A request that the browser turns down by itself, as where
        there is no camera, may be missed. Capability ``camera``."""
        raise NotImplementedError


class Hand:
    """Answered by the driver, and reached only through the guards. Input is trusted, as a person's
    is. Each hook returns once the page has been given the input, without waiting for its effect."""

    @hookspec
    async def xuexi_attach(self, emit: Callable[[Event], None]) -> None:
        """Connect, launching the browser if need be, and bind a tab without navigating it: the one
        bound before if it is still open, else the one that the person is looking at.

        Called again after ``disconnected`` or the closing of the bound tab. Undone by
        ``xuexi_stop``.
        """

    @hookspec
    async def xuexi_pointer(self, frame: str, steps: Sequence[PointerStep]) -> None:
        """Send the steps to a frame that ``takes_input``. Moves between ``down`` and ``up`` drag,
        by HTML drag and drop too; the button's state carries over from one call to the next."""

    @hookspec
    async def xuexi_keys(self, frame: str, chords: Sequence[Chord]) -> None:
        """Press keys in the element that has the focus, which is in ``frame``."""

    @hookspec
    async def xuexi_insert_text(self, frame: str, text: str) -> None:
        """Replace the selection with text, as an input method would. A newline is never Enter."""

    @hookspec
    async def xuexi_upload(self, frame: str, element: str, files: Sequence[Path]) -> None:
        """Give files to the input that the expression ``element`` yields. Capability ``upload``."""

    @hookspec
    async def xuexi_navigate(
        self, url: str | None, action: Literal["back", "reload"] | None
    ) -> None:
        """Begin a navigation, and return once it has committed; the host waits for ``loaded``.

        One that cannot be made, or going back from the first page, is ``WORLD NAVIGATION_FAILED``.
        """

    @hookspec
    async def xuexi_switch_tab(self, tab: str) -> None:
        """Bind a tab, if it is not bound already, and bring it forward."""

    @hookspec
    async def xuexi_open_tab(self, isolated: bool) -> str:
        """Open a blank tab and return its id. ``isolated`` needs the ``isolated_tabs``
        capability."""
        raise NotImplementedError

    @hookspec
    async def xuexi_close_tab(self, tab: str) -> None:
        """Close a tab. The host asks this only of tabs that it opened."""

    @hookspec
    async def xuexi_answer_dialog(self, accept: bool, text: str | None) -> None:
        """Close the open JavaScript dialog; ``text`` answers a prompt."""
