"""`hand_submit`: the one press that a ticket allows, and what comes of it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from attrs import asdict, frozen
from xuexi_hookspecs import faults, hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Change, Outcome, changes_text
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result, arg

from xuexi_gate.gate import checks, wording
from xuexi_gate.gate.controls import PLAINLY, Control
from xuexi_gate.gate.review import Review
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.tickets import Handing, Terms, Ticket, Tickets, stale
from xuexi_gate.gate.tracker import HANDS_IN, Tracker
from xuexi_gate.words import Vocabulary

_SCORE = re.compile(r"\d\s*(?:[/%分]|(?:out )?of\b|points?\b)")


@frozen
class SubmitArguments:
    ticket: str = arg("From eye_check", high=100)


@frozen
class Submit:
    host: Host
    tracker: Tracker
    vocabulary: Vocabulary
    tickets: Tickets
    review: Review

    async def run(self, call: Call, arguments: SubmitArguments) -> Result:
        ticket = self.tickets.redeem(arguments.ticket)
        sheet = await self._read_again(ticket)
        terms = ticket.terms
        handing = self.tickets.handing = Handing(ticket, sheet, permit=terms.button)
        self.tracker.last = "other" if terms.hands_in else "onward"
        try:
            changes = await self.host.page.press(terms.button)
        except XuexiError as error:
            if not handing.flying or _unpressed(error):
                raise
            message = f"The button was pressed, and the outcome is unknown: {error.message}"
            hint = "Do not press it again. Call eye_see to learn what the site shows."
            raise XuexiError(error.category, "OUTCOME_UNKNOWN", message, hint) from error
        finally:
            handing.permit = None
        return _result(changes, handing)

    async def _read_again(self, ticket: Ticket) -> Sheet:
        sheet = await self.tracker.look()
        try:
            control = Control.of(await self.host.page.target(ticket.terms.button), self.vocabulary)
            scope = await self.review.scope(control, sheet)
            checks.check_filled(scope, sheet)
        except XuexiError as error:
            if error.category == "TOOL":
                raise
            raise stale(f"The page has changed. {error.message}", ticket) from None
        if Terms.of(control.target, scope, sheet) != ticket.terms:
            raise stale("The tab, page, button or answers are not those checked.", ticket)
        return sheet

    @hookimpl
    async def xuexi_after_action(self, outcome: Outcome) -> None:
        """Learn whether a ticketed press, or a confirmation of it, has sent the answers."""
        handing = self.tickets.handing
        # No change may also mean that the wait was cut off; the call's end will tell.
        if handing is None or not handing.flying or not outcome.changes:
            return
        if any(change.kind == "tab" for change in outcome.changes):
            tabs = await self.host.page.tabs()
            if all(tab.id != handing.ticket.terms.tab for tab in tabs):
                raise faults.tab_closed()  # Nothing is left to tell whether they arrived.
        self.tickets.land(handing)
        confirming = handing.confirm is not None
        handing.confirm = await self._confirmation(handing)
        if handing.confirm is None:
            handing.last_step = await self._last_step(handing)
            handing.stayed = not confirming and self._stayed(handing, outcome)
            self.tickets.settle(handing)
            handing.over = confirming

    @hookimpl
    def xuexi_after_result(self, call: Call, result: Result) -> None:
        handing = self.tickets.handing
        if handing is None or not handing.flying or call is not self.tracker.acting:
            return
        if result.error and not _unpressed(result.error):
            self.tickets.lose(handing)
        else:
            self.tickets.land(handing)

    async def _confirmation(self, handing: Handing) -> int | None:
        """The button of a confirmation that has just appeared."""
        with suppress(XuexiError):
            sheet = await self.tracker.look()
            if sheet.view.dialog is not None:
                return sheet.view.areas[0].i if len(sheet.view.areas) > 1 else None
            known = {area.i for area in handing.sheet.view.areas} | {handing.confirm}
            for area in sheet.view.areas:
                if area.kind == "button" and area.i not in known and not area.locked:
                    control = Control.of(await self.host.page.target(area.i), self.vocabulary)
                    if handing.covers(control, sheet) and self._asks(control, sheet, handing):
                        return area.i
        return None

    def _stayed(self, handing: Handing, outcome: Outcome) -> bool:
        """Whether the page has only objected, or only turned to its next question."""
        sheet, before, words = self.tracker.sheet, handing.sheet, self.vocabulary
        kinds = {change.kind for change in outcome.changes}
        if sheet is None or "requests" not in self.host.page.capabilities:
            return False
        said = " ".join(change.text for change in outcome.changes)
        pressed = words.senses(handing.ticket.terms.label)
        if kinds & {"request", "navigation"} or "check" in pressed:
            return False
        if sheet.questions and set(sheet.keys.values()).isdisjoint(before.keys.values()):
            return not pressed & HANDS_IN
        if words.senses(said) & {"graded", "scored"} or _SCORE.search(said):
            return False
        return "dialog" in kinds or (kinds == {"text"} and sheet.view.areas == before.view.areas)

    async def _last_step(self, handing: Handing) -> int | None:
        """The button of a page that has replaced the questions in order to ask once more."""
        sheet, terms, words = self.tracker.sheet, handing.ticket.terms, self.vocabulary
        if sheet is None or sheet.keys or not terms.hands_in:
            return None
        pressed = words.senses(terms.label)
        for area in sheet.view.areas:
            if area.kind != "button" or area.locked or area.i in handing.sheet.areas:
                continue
            senses = words.senses(area.label)
            # Not "Submit another response", nor "Resubmit" after Submit.
            again = area.label == terms.label or (words.knows(area.label) and not pressed & PLAINLY)
            if "hand_in_all" in senses or (again and senses & PLAINLY):
                text = await self.tracker.text() if sheet.view.dialog is None else ""
                return None if "scored" in words.senses(text) else area.i
        return None

    def _asks(self, control: Control, sheet: Sheet, handing: Handing) -> bool:
        """Whether a yes belongs to a question, unlike the OK of a note that all went well."""
        popup, known = control.target.popup, handing.sheet.areas
        if control.senses & PLAINLY:
            return True
        labels = (a.label for a in sheet.view.areas if a.kind == "button" and a.i not in known)
        can_refuse = any(
            Control(control.target, self.vocabulary.senses(label), frozenset()).says_no
            for label in labels
            if popup is None or label in popup
        )
        return can_refuse or not {"?", "？"}.isdisjoint(popup or "")


def _unpressed(error: XuexiError) -> bool:
    return error.category in {"ARG", "USAGE"} or error.code in {"MOVED", "COVERED"}


def _result(changes: Sequence[Change], handing: Handing) -> Result:
    lines = [shown] if (shown := changes_text(changes)) else []
    if handing.confirm is not None:
        click = wording.spell("hand_click", i=handing.confirm)
        lines.append(f"Not sent yet: the page asks for confirmation. Read it, then call {click}.")
    elif handing.last_step is not None:
        check = wording.spell("eye_check", submit=handing.last_step)
        lines.append(f"Not handed in yet: the page asks again. Read it, then call {check}.")
    elif handing.stayed:
        lines.append("Pressed, but nothing was seen to be sent. Read what the page says.")
    elif not changes:
        lines.append("Pressed, but the page did not react. Call eye_see before anything else.")
    elif handing.ticket.terms.hands_in:
        lines.append("Pressed. It has arrived only if the page says so.")
    else:
        lines.append("Pressed. The attempt is not handed in yet.")
    data = {"changes": [asdict(change) for change in changes], "confirm": handing.confirm}
    return Result("\n".join(lines), data)
