"""No back door: whatever could send an answer needs a ticket, whichever tool asks for it."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Target
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call

from xuexi_gate.gate import popups
from xuexi_gate.gate.controls import PLAINLY, Control
from xuexi_gate.gate.entering import Entering
from xuexi_gate.gate.ledger import Entry
from xuexi_gate.gate.panel import Panel
from xuexi_gate.gate.scope import scope_of
from xuexi_gate.gate.tickets import Tickets
from xuexi_gate.gate.tracker import HANDS_IN, Sheet, Tracker
from xuexi_gate.gate.wording import listing, numbers, spell
from xuexi_gate.words import Vocabulary

MOVING_KEYS = frozenset(
    {"Tab", "Escape", "Home", "End", "PageUp", "PageDown", "Shift"}
    | {"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"}
)
EDITING_KEYS = frozenset({"a", "c", "v", "x", "y", "z", "Backspace", "Delete"})
BY_BUTTON = 'To send answers, call eye_check {"submit": <the i of the button>}, then hand_submit.'


@frozen
class Guard:
    host: Host
    tracker: Tracker
    vocabulary: Vocabulary
    tickets: Tickets
    entering: Entering
    panel: Panel

    @hookimpl
    async def xuexi_before_action(self, action: Action, call: Call) -> None:
        self.tracker.acting = call
        kind, target = action.kind, action.target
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
            await self._drop(action.onto)
            await self.entering.touch(action, target)
            self.tickets.end_handing()
        elif target and kind in {"press", "drag"}:
            await self._press(target)
            await self._drop(action.onto)
        self.tickets.void()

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

    async def _press(self, target: Target) -> None:
        control = Control.of(target, self.vocabulary)
        if "reveal" in control.senses:
            _check_reveal(target, await self.tracker.look())
        if "start" in control.senses:
            await self._check_start()
        if "reveal" not in control.senses and not control.inert and self._worth_a_look(control):
            await self._check_control(control, await self.tracker.look())
        if control.declines:
            self.tickets.end_handing()
        self.tracker.last = "onward" if control.purpose == "onward" else "other"
        self.tracker.stale |= bool(self.tracker.sheet and self.tracker.sheet.keys)

    def _worth_a_look(self, control: Control) -> bool:
        """False where the ledger alone shows that nothing is at stake."""
        sheet, target = self.tracker.sheet, control.target
        if control.purpose not in {"onward", "unknown"} or target.form:
            return True
        if self.tickets.handing and self.tickets.handing.confirm == target.i:
            return True
        if sheet is None or self.tracker.stale or target.document not in sheet.view.documents:
            return True
        sheet.ledger.refresh()
        closing = sheet.inside and not sheet.keys
        return closing or any(entry.at_stake for entry in sheet.ledger.entries.values())

    async def _check_control(self, control: Control, sheet: Sheet) -> None:
        handing = self.tickets.handing
        target = control.target
        awaited = handing is not None and handing.confirm == target.i
        if handing and (awaited or target.popup) and handing.covers(control, sheet):
            self.tickets.take_off(handing)
            return
        if awaited:
            raise _needs_ticket(target, "The ticket does not cover this confirmation.", [], sheet)
        if popups.is_free(control, sheet, self.vocabulary):
            return
        staked = sheet.staked
        if control.purpose == "onward":
            scope = await scope_of(control, sheet, self.host.page, self.vocabulary)
            staked = scope.sends
        elif self._hands_in(control, sheet):
            raise _needs_ticket(target, "This control hands in.", [], sheet)
        if staked:
            raise _needs_ticket(target, "This could send answers not yet checked:", staked, sheet)

    def _hands_in(self, control: Control, sheet: Sheet) -> bool:
        target = control.target
        if control.senses & PLAINLY or (target.submits and sheet.among(target.form or ())):
            return True
        waiting = [entry for entry in sheet.questions.values() if not entry.done]
        if control.senses & HANDS_IN or control.confirms or self._ends_form(control, sheet):
            return bool(waiting or (sheet.inside and sheet.elsewhere))
        # On the page that follows the last question, a button hands in whatever it is called.
        closing = sheet.inside and not sheet.keys and "start" not in control.senses
        likely = target.submits or (self.tracker.last != "other" and not target.navigation)
        return closing and likely and any(entry.entered for entry in sheet.elsewhere)

    def _ends_form(self, control: Control, sheet: Sheet) -> bool:
        """A button that follows the choices of its form hands them in, if no other is known to."""
        target = control.target
        if control.senses or all(entry.kind == "write" for entry in sheet.among(target.form or ())):
            return False
        areas = list(sheet.view.areas)
        buttons = [area for area in areas if area.kind == "button"]
        if any(self.vocabulary.senses(area.label) & HANDS_IN for area in buttons):
            return False
        places = {area.i: place for place, area in enumerate(areas)}
        last = max(places.get(i, 0) for i in target.form or ())
        return target.role == "button" and places.get(target.i, len(areas)) > last

    async def _drop(self, onto: Target | None) -> None:
        """Letting go over a button can press it."""
        if onto is None or onto.area is not None:
            return
        if onto.role in {"button", "link"} or Control.of(onto, self.vocabulary).senses & HANDS_IN:
            await self._press(onto)

    async def _key(self, action: Action, target: Target, chord: Chord) -> None:
        held = chord.modifiers - {"Shift"}
        by_host = action.area is not None and action.area.kind == "pick"
        if by_host or (chord.key in MOVING_KEYS and "Alt" not in held):
            pass
        elif held and not (target.editable and chord.key in EDITING_KEYS and "Alt" not in held):
            await self._shortcut(always=True)
        elif chord.key == "Enter" and (target.editable or target.area is not None):
            await self._enter(target)
        elif target.editable or self._within_answer(target, action):
            pass
        elif chord.key in {"Enter", " "}:
            await self._press(target)
            if chord.key == "Enter" and target.form and target.role not in {"button", "link"}:
                await self._shortcut(always=True)
        elif target.media != "player":
            await self._shortcut()
        await self.entering.touch(action, target)

    async def _enter(self, target: Target) -> None:
        choosing = target.role in {"combobox", "listbox", "option"} and not target.form
        elsewhere = target.search or (target.navigation and target.form is None)
        elsewhere &= target.area is None
        if not (target.editable == "lines" or choosing or elsewhere):
            await self._shortcut(always=target.area is not None or bool(target.form))

    async def _shortcut(self, *, always: bool = False) -> None:
        """Refuse a key that the page may take for Submit; ``always`` even with nothing new."""
        sheet = await self.tracker.look()
        if sheet.staked or (always and sheet.questions):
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
        ticketed = handing is not None and handing.covers(None, sheet)
        if handing and ticketed and (handing.ticket.terms.hands_in or not senses & PLAINLY):
            self.tickets.take_off(handing)
            return
        shown = [*before.questions.values(), *before.hidden] if before else []
        waiting = [e for e in (*shown, *sheet.elsewhere) if not e.done]
        asks = senses & {*HANDS_IN, "about_answers"}
        awaited = handing is not None and handing.confirm == sheet.view.areas[0].i
        if awaited or (senses & PLAINLY and waiting) or (asks and any(e.at_stake for e in waiting)):
            hint = f"Dismiss the dialog with hand_click. {BY_BUTTON}"
            raise XuexiError("USAGE", "NEEDS_TICKET", "Accepting could hand in answers.", hint)

    def _check_address(self, url: str | None) -> None:
        if url is None:
            return
        parts, sheet = urlsplit(url.strip()), self.tracker.sheet
        if parts.scheme == "javascript":
            raise XuexiError("USAGE", "NEEDS_TICKET", "A script could send answers.", BY_BUTTON)
        ending = f"{parts.path.rstrip('/').rpartition('/')[2]} {parts.query}"
        if not (sheet and self.vocabulary.senses(unquote(ending)) & {*PLAINLY, "finish"}):
            return
        if any(not entry.done for entry in sheet.ledger.of(sheet.attempt)):
            message = "Going to this address could hand the attempt in."
            raise XuexiError("USAGE", "NEEDS_TICKET", message, BY_BUTTON)

    async def _check_start(self) -> None:
        try:
            await self.panel.ready()
        except XuexiError as error:
            message = f"An attempt cannot be taken back, so it is not started. {error.message}"
            raise XuexiError("USAGE", error.code, message, error.hint) from None


def _check_newline(action: Action) -> None:
    target = action.target
    if target and target.editable == "line" and not {"\n", "\r"}.isdisjoint(action.text):
        message = "A newline in a one-line field could send its form."
        raise XuexiError("USAGE", "NEEDS_TICKET", message, f"Write it on one line. {BY_BUTTON}")


def _check_reveal(target: Target, sheet: Sheet) -> None:
    about = sheet.among(target.near) if target.near else [*sheet.questions.values()]
    if not sheet.keys and sheet.inside:
        about = sheet.elsewhere
    if waiting := [entry for entry in about if not entry.done]:
        message = f"Answers are not looked at before handing in:\n{listing(waiting, sheet)}\n"
        leave = spell("eye_check", leave=numbers(waiting, sheet))
        hint = f"Work the answer out yourself, or call {leave}."
        raise XuexiError("USAGE", "REVEALS_ANSWER", message, hint)


def _needs_ticket(target: Target, why: str, entries: Sequence[Entry], sheet: Sheet) -> XuexiError:
    hint = f"Call {spell('eye_check', submit=target.i)}, then hand_submit with its ticket."
    if entries and all(entry.left for entry in entries):
        hint = (
            "These are the person's. Withdraw them (hand_pick with an empty choose, hand_write "
            'with an empty text), or leave the page by hand_goto {"action": "reload"} or a url.'
        )
    message = f"{why}\n{listing(entries, sheet)}\n" if entries else why
    return XuexiError("USAGE", "NEEDS_TICKET", message, hint, submit=target.i)
