"""Putting the gate's parts together for one session."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Policy
from xuexi_hookspecs.services import Check, Host
from xuexi_hookspecs.tools import Tool

from xuexi_gate.gate import Settings, policies
from xuexi_gate.gate.eager import Eager
from xuexi_gate.gate.entering import Entering
from xuexi_gate.gate.guard import Guard
from xuexi_gate.gate.material import Material
from xuexi_gate.gate.panel import Panel
from xuexi_gate.gate.pictures import Pictures
from xuexi_gate.gate.presses import Presses
from xuexi_gate.gate.reporting import Reporting
from xuexi_gate.gate.review import CheckArguments, Review
from xuexi_gate.gate.sketches import Sketches
from xuexi_gate.gate.submit import Submit, SubmitArguments
from xuexi_gate.gate.tickets import Tickets
from xuexi_gate.gate.tracker import Tracker
from xuexi_gate.gate.trial import Trial
from xuexi_gate.words import Vocabulary

CHECK = (
    "Have the answers on the page reviewed, and get a ticket for the button that would send them "
    "(Submit, Check, Next...). Enter your answers first; the reviewers never see them. "
    "Does not touch the page."
)
SUBMIT = "Press the button that a ticket from eye_check is for. This cannot be undone."


def assemble(host: Host, settings: Settings) -> list[object]:
    vocabulary = Vocabulary(settings.words)
    tracker, tickets = Tracker(host, vocabulary), Tickets(host)
    panel = Panel(host, settings.reviewers, settings.review_limit_s)
    sketches = Sketches(host)
    material = Material(host, tracker, sketches)
    trial = Trial(host, panel, Pictures(host, sketches), material)
    eager = Eager(host, tracker, vocabulary)
    entering = Entering(tracker, trial, eager)
    review = Review(host, tracker, vocabulary, tickets, trial)
    submit = Submit(host, tracker, vocabulary, tickets, review)
    presses = Presses(host, tracker, vocabulary, tickets, panel)
    guard = Guard(tracker, vocabulary, tickets, entering, presses)
    offers = Offers(host, panel, review, submit)
    return [tracker, guard, entering, eager, submit, material, Reporting(host, tracker), offers]


@frozen
class Offers:
    host: Host
    panel: Panel
    review: Review
    submit: Submit

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        check = self.review.check
        register(Tool("eye_check", CHECK, CheckArguments, check, browser=False, read_only=True))
        register(Tool("hand_submit", SUBMIT, SubmitArguments, self.submit.run, irreversible=True))
        for tool in policies.REVIEWER_TOOLS:
            register(tool)

    @hookimpl
    def xuexi_add_policies(self, register: Callable[[Policy], None]) -> None:
        model, command = policies.ModelReviewer, policies.CommandReviewer
        register(Policy("model", policies.ModelSettings, partial(model, self.host)))
        register(Policy("command", policies.CommandSettings, partial(command, self.host)))

    @hookimpl
    async def xuexi_add_checks(self, register: Callable[[Check], None]) -> None:
        try:
            await self.panel.ready()
        except XuexiError as error:
            register(Check("reviewers", False, error.message, error.hint))
        else:
            names = [seat.policy for seat in self.panel.seats] + ["person"] * self.panel.has_person
            register(Check("reviewers", True, ", ".join(names)))
