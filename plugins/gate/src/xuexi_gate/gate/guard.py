"""No back door: whatever could send an answer needs a ticket, whichever tool asks for it."""

from __future__ import annotations

from urllib.parse import unquote, urlsplit

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Target
from xuexi_hookspecs.tools import Call

from xuexi_gate.gate.controls import PLAINLY, Control, names_an_end, speaks_of_handing_in
from xuexi_gate.gate.entering import Entering
from xuexi_gate.gate.presses import Presses
from xuexi_gate.gate.tickets import Tickets
from xuexi_gate.gate.tracker import HANDS_IN, Tracker
from xuexi_gate.gate.wording import spell
from xuexi_gate.words import Vocabulary

MOVING_KEYS = frozenset({"Tab", "Escape", "Shift", "ArrowUp", "ArrowDown"})
TURNING_KEYS = frozenset({"ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown"})
"""Outside a field, a list or a popup, a page may take these for Next."""
EDITING_KEYS = frozenset({"a", "c", "v", "x", "y", "z", "Backspace", "Delete"})
BY_BUTTON = 'To send answers, call eye_check {"submit": <the i of the button>}, then hand_submit.'


@frozen
class Guard:
    tracker: Tracker
    vocabulary: Vocabulary
    tickets: Tickets
    entering: Entering
    presses: Presses

    @hookimpl
    async def xuexi_before_action(self, action: Action, call: Call) -> None:
        self.tracker.acting, self.tracker.acted_on = call, self.tracker.sheet
        kind, target = action.kind, action.target
        if kind == "scroll" and self.tracker.last == "answer":
            self.tracker.last = "onward"  # What a long list now drops is not hidden by an answer.
        if kind in {"hover", "scroll", "play", "switch_tab"} or self._permitted(action):
            return
        if kind in {"write", "text"}:
            _check_newline(action)
        if kind in {"pick", "write"}:
            await self.entering.announce(action)
            self.tickets.end_handing()
        elif kind in {"navigate", "open_tab"}:
            self._check_address(action.url)
            self.tracker.last = "other"
        elif kind == "dialog":
            await self._dialog(action)
        elif kind == "key" and target and action.chord:
            await self._key(action, target, action.chord)
        elif kind == "key":
            await self._shortcut()
        elif target and self._within_answer(target, action):
            await self.presses.check_drop(action.onto)
            await self.entering.touch(action, target)
            self.tickets.end_handing()
        elif target and kind in {"press", "drag"}:
            await self.presses.check(target)
            await self.presses.check_drop(action.onto)
        self.tickets.void()
        self.tracker.acted_on = self.tracker.sheet
        if kind != "dialog" and not (target and target.popup):
            self.tickets.move_on()

    def _permitted(self, action: Action) -> bool:
        handing = self.tickets.handing
        if handing is None or handing.permit is None:
            return False
        landing = action.kind == "press" and action.target and action.target.i == handing.permit
        if not (landing or (action.kind == "dialog" and handing.sheet.view.dialog is not None)):
            return False
        handing.permit = None
        self.tickets.take_off(handing)
        return True

    def _within_answer(self, target: Target, action: Action) -> bool:
        """Whether a target is an answer's own control, not a button that lies among them."""
        if target.area is None and action.area is None:
            return False
        if target.role not in {"button", "link", "clickable"} or target.editable:
            return True
        sheet = self.tracker.sheet
        areas = [action.area] if action.area else sheet.view.areas if sheet else ()
        if any(target.label in (area.options or ()) for area in areas):
            return True
        owner = next((area for area in areas if area.i == target.area), None)
        if owner and owner.kind == "pick" and action.area is None and target.role != "clickable":
            return False
        senses = Control.of(target, self.vocabulary).senses
        return not (target.submits or senses & {*HANDS_IN, "reveal"})

    async def _key(self, action: Action, target: Target, chord: Chord) -> None:
        held = chord.modifiers - {"Shift"}
        by_host = action.area is not None and action.area.kind == "pick"
        inside = (
            target.area is not None or target.editable or target.popup or target.media == "player"
        )
        moves = chord.key in MOVING_KEYS or (chord.key in TURNING_KEYS and inside)
        if by_host or (moves and "Alt" not in held):
            pass
        elif held and not (target.editable and chord.key in EDITING_KEYS and "Alt" not in held):
            await self._shortcut(always=True)
        elif chord.key == "Enter" and (target.editable or target.area is not None):
            await self._enter(target)
        elif target.editable or self._within_answer(target, action):
            pass
        elif chord.key in {"Enter", " "}:
            # Whatever has the focus, the page may listen for the key as well.
            if not (target.search or (target.media == "player" and chord.key == " ")):
                pressable = target.role in {"button", "link"}
                await self._shortcut(always=chord.key == "Enter" and not pressable)
            await self.presses.check(target)
        elif target.media != "player":
            await self._shortcut()
        await self.entering.touch(action, target)

    async def _enter(self, target: Target) -> None:
        choosing = target.role in {"combobox", "listbox", "option"} and not target.form
        elsewhere = target.search or (target.navigation and target.form is None)
        elsewhere &= target.area is None
        if not (target.editable == "lines" or choosing or elsewhere):
            await self._shortcut(always=target.area is not None or target.form is not None)

    async def _shortcut(self, *, always: bool = False) -> None:
        """Refuse a key that the page may take for Submit; ``always`` even with nothing new."""
        sheet = await self.tracker.look()
        could_answer = (always or sheet.ledger.eager) and sheet.questions
        if sheet.staked or could_answer or (always and sheet.closes):
            hint = f"Answer by hand_pick and hand_write. {BY_BUTTON}"
            raise XuexiError("USAGE", "NEEDS_TICKET", "This key could send the answers.", hint)

    async def _dialog(self, action: Action) -> None:
        handing = self.tickets.handing
        if not action.accept:
            self.tickets.end_handing()
            return
        before = self.tracker.before_dialog
        sheet = await self.tracker.look()
        if len(sheet.view.areas) < 2:  # an alert, which has no other way out
            return
        senses = self.vocabulary.senses(action.text[:1000])
        ends = speaks_of_handing_in(senses)
        ticketed = handing is not None and handing.covers(None, sheet)
        if handing and ticketed and (handing.ticket.terms.hands_in or not ends):
            self.tickets.take_off(handing)
            return
        shown = [*before.questions.values(), *before.hidden] if before else []
        waiting = [e for e in (*shown, *sheet.elsewhere) if e.waiting]
        asks = senses & {*HANDS_IN, "about_answers"}
        awaited = handing is not None and handing.confirm == sheet.view.areas[0].i
        if awaited or (ends and waiting) or (asks and any(e.at_stake for e in waiting)):
            check = spell("eye_check", submit=sheet.view.areas[0].i)
            hint = f"Dismiss the dialog with hand_click; or call {check}, then hand_submit."
            raise XuexiError("USAGE", "NEEDS_TICKET", "Accepting could hand in answers.", hint)

    def _check_address(self, url: str | None) -> None:
        if url is None:
            return
        parts, sheet = urlsplit(url.strip()), self.tracker.sheet
        if parts.scheme == "javascript":
            raise XuexiError("USAGE", "NEEDS_TICKET", "A script could send answers.", BY_BUTTON)
        ending = unquote(f"{parts.path.rstrip('/').rpartition('/')[2]} {parts.query}")
        ends = self.vocabulary.senses(ending) & PLAINLY or names_an_end(url, self.vocabulary)
        if not (sheet and ends):
            return
        if any(entry.waiting for entry in sheet.ledger.of(sheet.attempt)):
            message = "Going to this address could hand the attempt in."
            raise XuexiError("USAGE", "NEEDS_TICKET", message, BY_BUTTON)


def _check_newline(action: Action) -> None:
    target = action.target
    if target and target.editable == "line" and not {"\n", "\r"}.isdisjoint(action.text):
        message = "A newline in a one-line field could send its form."
        raise XuexiError("USAGE", "NEEDS_TICKET", message, f"Write it on one line. {BY_BUTTON}")
