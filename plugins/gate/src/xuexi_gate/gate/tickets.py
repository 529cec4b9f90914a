"""Tickets, and the hand-in that one allows: the press, and the confirmation that may follow."""

from __future__ import annotations

import re
import secrets
import time

from attrs import Factory, define, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Target
from xuexi_hookspecs.services import Host

from xuexi_gate.gate.controls import Control
from xuexi_gate.gate.ledger import Answer, Entry
from xuexi_gate.gate.scope import Scope
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.tracker import HANDS_IN
from xuexi_gate.gate.wording import REASONS, short, spell

LIFE_S = 15 * 60


@frozen
class Terms:
    """What a ticket is bound to."""

    tab: str
    documents: tuple[str, str]
    """The top document and the button's; an advertisement's frame may come and go."""
    button: int
    label: str
    hands_in: bool
    answers: dict[str, Answer | None]

    @classmethod
    def of(cls, target: Target, scope: Scope, sheet: Sheet) -> Terms:
        view = sheet.view
        documents = "".join(view.documents[:1]), target.document
        answers = {entry.key: entry.answer for entry in scope.sends}
        label = re.sub(r"\d+", "#", target.label)  # It may count the seconds left.
        return cls(view.tab, documents, target.i, label, scope.hands_in, answers)

    def entries(self, sheet: Sheet) -> list[Entry]:
        return [sheet.ledger.entries[key] for key in self.answers if key in sheet.ledger.entries]


@frozen
class Ticket:
    terms: Terms
    # The wall clock, since the monotonic one may stand still while a laptop sleeps.
    expires: float = Factory(lambda: time.time() + LIFE_S)

    @property
    def expired(self) -> bool:
        return time.time() > self.expires


@define
class Handing:
    """A ticket in use."""

    ticket: Ticket
    sheet: Sheet
    """The page before the press."""
    permit: int | None
    """The one element that may be pressed now."""
    flying: bool = False
    """A press has been let through, and what came of it is not known yet."""
    confirm: int | None = None
    """The button of a confirmation that is waiting."""
    last_step: int | None = None
    """The hand-in on a page that the press has only led to."""
    stayed: bool = False
    """The page took the press, and neither sent nor graded anything."""
    settled: bool = False
    recent: bool = True
    """Nothing has been done since, but to answer a popup."""
    over: bool = False
    """It was declined or confirmed, or an answer has been entered since."""

    @property
    def filled(self) -> list[Entry]:
        terms = self.ticket.terms
        return [entry for entry in terms.entries(self.sheet) if terms.answers[entry.key]]

    def covers(self, control: Control | None, sheet: Sheet) -> bool:
        """Whether a control, or else an open dialog, confirms just what was ticketed."""
        terms, view = self.ticket.terms, sheet.view
        same_page = view.dialog is not None or terms.documents[1] in view.documents
        if self.over or self.ticket.expired or view.tab != terms.tab or not same_page:
            return False
        if {entry.key: entry.answer for entry in terms.entries(sheet)} != terms.answers:
            return False
        if not set(sheet.keys.values()) <= set(self.sheet.keys.values()):
            return False
        before = {area.i for area in self.sheet.view.areas}
        if control is None:
            return True
        # A ticket for Next allowed blanks, so it cannot confirm a hand-in.
        enough = terms.hands_in or control.purpose in {"onward", "unknown"}
        return enough and control.target.i not in before and says_yes(control)


def says_yes(control: Control) -> bool:
    if "notice" in control.popup_senses or control.declines:
        return False
    if control.target.popup is None:
        return "confirm" in control.senses
    return control.confirms or bool(control.senses & {"confirm", *HANDS_IN})


class Tickets:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._issued: dict[str, Ticket] = {}
        self.handing: Handing | None = None

    def issue(self, terms: Terms) -> str:
        # One ticket a button, or checking twice would allow pressing twice.
        self._issued = {n: t for n, t in self._issued.items() if t.terms.button != terms.button}
        name = secrets.token_hex(4)
        self._issued[f"t{name}"] = Ticket(terms)
        return f"t{name}"

    def redeem(self, name: str) -> Ticket:
        ticket = self._issued.pop(name, None)
        if ticket is None:
            message = "There is no such ticket: it was used, or the page was touched since."
            hint = 'Call eye_check {"submit": <the button\'s i>} for a new one.'
            raise XuexiError("USAGE", "NEEDS_TICKET", message, hint)
        if ticket.expired:
            raise stale("The ticket is more than 15 minutes old.", ticket)
        return ticket

    def void(self) -> None:
        self._issued.clear()

    def end_handing(self) -> None:
        if self.handing:
            self.handing.over = True

    def move_on(self) -> None:
        if self.handing and not self.handing.flying:
            self.handing.recent = False

    def just_handed_in(self, sheet: Sheet) -> list[Entry]:
        """What the last press was to hand in, which the page may yet ask to have pressed again."""
        handing = self.handing
        if not (handing and handing.settled and handing.recent) or handing.ticket.expired:
            return []
        return handing.filled if handing.ticket.terms.tab == sheet.view.tab else []

    def take_off(self, handing: Handing) -> None:
        """Note, so that it outlasts a power cut, that a hand-in may be on its way."""
        handing.flying = True
        if handing.ticket.terms.hands_in:
            self._mark(handing, unknown=True)

    def land(self, handing: Handing) -> None:
        """The press came back, or was refused after all."""
        if handing.flying and handing.ticket.terms.hands_in:
            self._mark(handing, unknown=False)
        handing.flying = False

    def lose(self, handing: Handing) -> None:
        """The press never came back."""
        self.handing = None
        if handing.flying and handing.ticket.terms.hands_in:
            title = short(handing.sheet.view.title)
            self._host.record("pending", text=f"{title}: {REASONS['unknown']}.")

    def settle(self, handing: Handing) -> None:
        """The answers have gone."""
        terms, sheet = handing.ticket.terms, handing.sheet
        entries = handing.filled
        final = terms.hands_in and handing.last_step is None and not handing.stayed
        for entry in entries:
            entry.sent, entry.handed_in = terms.answers[entry.key] or (), final
            if final:
                entry.tried, entry.barred = [], []
        sheet.ledger.save(*entries)
        first, handing.settled = not handing.settled, True
        if final and first:
            self._host.record(
                "submitted",
                title=sheet.view.title,
                button=terms.label,
                questions=[entry.label for entry in entries],
                keys=[entry.key for entry in entries],
            )

    def _mark(self, handing: Handing, *, unknown: bool) -> None:
        entries = handing.filled
        for entry in entries:
            entry.left = "unknown" if unknown else ""
            entry.approved = None
        handing.sheet.ledger.save(*entries, durable=unknown)


def stale(message: str, ticket: Ticket) -> XuexiError:
    hint = f"Nothing was pressed. Call {spell('eye_check', submit=ticket.terms.button)} again."
    return XuexiError("USAGE", "TICKET_STALE", message, hint)
