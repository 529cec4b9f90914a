"""Judging a press on a control that is no part of an answer."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Target
from xuexi_hookspecs.services import Host

from xuexi_gate.gate import identity, popups
from xuexi_gate.gate.controls import PLAINLY, Control
from xuexi_gate.gate.ledger import Entry
from xuexi_gate.gate.panel import Panel
from xuexi_gate.gate.scope import scope_of
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.tickets import Tickets
from xuexi_gate.gate.tracker import HANDS_IN, Tracker
from xuexi_gate.gate.wording import listing, numbers, spell
from xuexi_gate.words import Vocabulary


@frozen
class Presses:
    host: Host
    tracker: Tracker
    vocabulary: Vocabulary
    tickets: Tickets
    panel: Panel

    async def check(self, target: Target) -> None:
        control = Control.of(target, self.vocabulary)
        if "reveal" in control.senses:
            _check_reveal(target, await self.tracker.look())
        if await self._starts(control):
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
        if "progress" in control.senses:
            return self._ends_form(control, sheet)
        if control.senses & HANDS_IN or control.confirms or self._ends_form(control, sheet):
            own = set(sheet.questions if "check" in control.senses else target.form or ())
            shown = sheet.questions.items()
            waiting = [e for i, e in shown if e.waiting and (i in own or _is_asked(e))]
            return bool(waiting or (sheet.inside and any(e.waiting for e in sheet.elsewhere)))
        # On the page that follows the last question, a button hands in whatever it is called.
        likely = target.submits or (self.tracker.last != "other" and not target.navigation)
        return sheet.closes and likely and not control.senses & {"start", "begin"}

    def _ends_form(self, control: Control, sheet: Sheet) -> bool:
        """A button that follows the choices of its form hands them in, if no other is known to."""
        target = control.target
        choices = any(entry.kind != "write" for entry in sheet.among(target.form or ()))
        if not (choices and control.senses <= {"confirm", "about_answers", "progress"}):
            return False
        if self.tracker.hand_in_buttons(sheet.view):
            return False
        places = sheet.places
        last = max(places.get(i, 0) for i in target.form or ())
        return target.role == "button" and places.get(target.i, len(places)) > last

    async def check_drop(self, onto: Target | None) -> None:
        """Letting go over a button can press it."""
        if onto is None or onto.area is not None:
            return
        if onto.role in {"button", "link"} or Control.of(onto, self.vocabulary).senses & HANDS_IN:
            await self.check(onto)

    async def _starts(self, control: Control) -> bool:
        if "begin" not in control.senses or control.target.media == "player":
            return "start" in control.senses
        return "limited" in self.vocabulary.senses(await self.tracker.text())

    async def _check_start(self) -> None:
        try:
            await self.panel.ready()
        except XuexiError as error:
            message = f"An attempt cannot be taken back, so it is not started. {error.message}"
            raise XuexiError("USAGE", error.code, message, error.hint) from None


def _is_asked(entry: Entry) -> bool:
    """Unlike a setting or a comment form, which a lesson's "Done" is not about."""
    single = entry.kind == "pick" and entry.multi is not True and len(entry.options or ()) != 1
    unsolved = entry.blank and (single or entry.kind == "arrange" or identity.asks(entry.label))
    return entry.entered or entry.given or unsolved


def _check_reveal(target: Target, sheet: Sheet) -> None:
    about = sheet.among(target.near) if target.near else [*sheet.questions.values()]
    if not sheet.keys and sheet.inside:
        about = sheet.elsewhere
    if waiting := [entry for entry in about if entry.waiting]:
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
