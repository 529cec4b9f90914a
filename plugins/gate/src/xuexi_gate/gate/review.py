"""`eye_check`: the checks, the reviewers, the person's approval, and at last a ticket."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlsplit

from attrs import evolve, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result, arg

from xuexi_gate.gate import checks, identity, wording
from xuexi_gate.gate.controls import PLAINLY, Control
from xuexi_gate.gate.judging import Claim
from xuexi_gate.gate.ledger import Entry
from xuexi_gate.gate.scope import Scope, scope_of
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.tickets import Terms, Tickets
from xuexi_gate.gate.tracker import Tracker
from xuexi_gate.gate.trial import Finding, Trial, Wait
from xuexi_gate.words import Vocabulary

FIND_BUTTON = 'Find the button with eye_see or eye_list, then call eye_check {"submit": <its i>}.'


@frozen
class Proposal:
    i: int = arg("The question")
    choose: tuple[str, ...] = arg("The labels that you mean to pick", low=1, high=100)


@frozen
class CheckArguments:
    submit: int | None = arg("The i of the button to press: Submit, Check, Next...", None)
    propose: tuple[Proposal, ...] = arg(
        "Picks to review before entering them, where a pick submits by itself", (), high=200
    )
    leave: tuple[int, ...] = arg("Questions to leave to the person, by i", (), high=200)


@frozen
class Review:
    host: Host
    tracker: Tracker
    vocabulary: Vocabulary
    tickets: Tickets
    trial: Trial

    async def check(self, call: Call, arguments: CheckArguments) -> Result:
        """Judge under the browser's lock, and wait for people without it, until there is an end.

        The page is read again after each wait, so a ticket is for what is there now.
        """
        finding: Finding = list
        while True:
            async with self.host.page.hold():
                faults = finding()
                outcome = await self._judge(await self.tracker.look(), arguments, faults)
            if isinstance(outcome, Result):
                return outcome
            finding = await call.wait(("gate", outcome.what), outcome.start, outcome.what)

    async def _judge(
        self, sheet: Sheet, arguments: CheckArguments, faults: list[str]
    ) -> Result | Wait:
        left = [_question(i, sheet) for i in arguments.leave]
        if left:
            self._set_aside(left, sheet)
        if arguments.propose:
            return await self._propose(sheet, arguments.propose, faults)
        if left and arguments.submit is None:
            return Result(
                "Left to the person, and on their list. Go on with the others; a button that "
                "would hand these in now waits for the person.",
                {"ticket": None, "left": list(arguments.leave)},
            )
        control = await self._button(arguments.submit, sheet)
        scope = await self.scope(control, sheet)
        checks.check_filled(scope, sheet)
        if control:
            await self._check_summary(scope, sheet)
        claims = [Claim(entry, entry.answer) for entry in scope.sends if entry.answer]
        button = control.target.label if control else ""
        if wait := await self.trial.hold(claims, sheet, button, faults):
            return wait
        if control is None:
            missing = "" if arguments.submit is None else f" There is no [{arguments.submit}] now."
            message = f"The answers pass, but a ticket is for one button.{missing}"
            raise XuexiError("USAGE", "NO_SUBMIT_TARGET", message, FIND_BUTTON)
        return self._ticket(Terms.of(control.target, scope, sheet), sheet)

    async def scope(self, control: Control | None, sheet: Sheet) -> Scope:
        if control is None:
            shown = list(sheet.questions.values())
            due = [e for e in shown if not (e.done or e.left == "post" or self._is_post(e, 20))]
            return Scope("unknown", due, due)
        scope = await scope_of(control, sheet, self.host.page, self.vocabulary)
        self._refuse_post(control, scope, sheet)
        if control.senses & PLAINLY and not (scope.sends or sheet.questions):
            scope = evolve(scope, sends=self.tickets.just_handed_in(sheet))
        if control.target.shut_choices and scope.hands_in and scope.purpose != "check":
            message = "This form has blank questions in a tab or section that is shut."
            hint = "Open each, call eye_see and answer them; then call eye_check again."
            raise XuexiError("USAGE", "EMPTY_PICK", message, hint)
        if scope.hands_in and not any(not entry.blank for entry in scope.sends):
            checks.check_filled(scope, sheet)
            raise XuexiError(
                "USAGE",
                "NOTHING_TO_CHECK",
                "No answer that this button would send can be read, so it gets no ticket.",
                "If the questions are on other pages, open each and call eye_see, then come back. "
                "If it is no hand-in, use hand_click. Otherwise leave it to the person: "
                + wording.spell("hand_note", tag="pending", text="..."),
            )
        return scope

    def _set_aside(self, entries: Sequence[Entry], sheet: Sheet) -> None:
        self.tickets.void()
        for entry in entries:
            entry.set_aside, entry.approved = True, None
            sheet.ledger.save(entry)
        wording.leave(self.host, sheet, [entry for entry in entries if not entry.left], "asked")

    async def _button(self, i: int | None, sheet: Sheet) -> Control | None:
        if i is None:
            return None
        try:
            control = Control.of(await self.host.page.target(i), self.vocabulary)
        except XuexiError as error:
            if error.category == "TOOL":
                raise
            return None
        if i in sheet.keys or control.target.editable or "reveal" in control.senses:
            message = f"[{i}] is not a button that hands in."
            raise XuexiError("USAGE", "NO_SUBMIT_TARGET", message, FIND_BUTTON)
        return control

    async def _propose(
        self, sheet: Sheet, proposals: Sequence[Proposal], faults: list[str]
    ) -> Result | Wait:
        claims = []
        for proposal in proposals:
            entry = _question(proposal.i, sheet)
            if entry.kind != "pick":
                message = f"[{proposal.i}] is not a pick, and only picks can be proposed."
                raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Enter it, then call eye_check.")
            claims.append(Claim(entry, checks.in_range(entry, proposal.choose, sheet)))
        await self.trial.pictures.take_blank(sheet)
        if wait := await self.trial.hold(claims, sheet, "", faults):
            return wait
        picks = [{"i": proposal.i, "choose": proposal.choose} for proposal in proposals]
        text = f"Agreed. Enter just this: {wording.spell('hand_pick', picks=picks)}"
        return Result(text, {"ticket": None, "agreed": [proposal.i for proposal in proposals]})

    async def _check_summary(self, scope: Scope, sheet: Sheet) -> None:
        """A summary page may know of questions on pages that were never opened."""
        if sheet.questions or not scope.hands_in or sheet.view.dialog is not None:
            return
        if checks.marks_a_blank(await self.tracker.text(), self.vocabulary):
            message = "This page shows that a question is not answered yet."
            hint = "Open that question's page and answer it, then come back and call eye_check."
            raise XuexiError("USAGE", "EMPTY_PICK", message, hint)

    def _refuse_post(self, control: Control, scope: Scope, sheet: Sheet) -> None:
        written = [entry for entry in scope.sends if entry.kind == "write"]
        # Among choice questions, one that mentions a forum further on is only about one.
        posts = [entry for entry in written if self._is_post(entry, 20) and not entry.blank]
        if written and len(written) == len(scope.sends):
            view = sheet.view
            around = self.vocabulary.senses(f"{view.title} {urlsplit(control.target.url).path}")
            if (
                "discussion" in around
                or "post" in control.senses
                or all(map(self._is_post, written))
            ):
                posts = written
        if posts:
            wording.leave(self.host, sheet, posts, "post")
            hint = "It is on the person's list. Empty the field with hand_write, and go on."
            message = "A discussion post speaks for the person, and gets no ticket:"
            raise wording.refusal("DISCUSSION_POST", message, hint, posts, sheet)

    def _is_post(self, entry: Entry, reach: int = 200) -> bool:
        opening = identity.stem(entry.label)[:reach]
        return entry.kind == "write" and "discussion" in self.vocabulary.senses(opening)

    def _ticket(self, terms: Terms, sheet: Sheet) -> Result:
        name = self.tickets.issue(terms)
        filled = [entry for entry in terms.entries(sheet) if not entry.blank]
        shown = wording.numbers(filled, sheet)
        which = f" (here: {shown})" if 0 < len(shown) <= 12 else ""
        text = (
            f"{len(filled)} answer(s) passed{which}. The ticket works once, for 15 minutes, "
            f"if you touch nothing first. Next: {wording.spell('hand_submit', ticket=name)}"
        )
        return Result(text, {"ticket": name, "hands_in": terms.hands_in})


def _question(i: int, sheet: Sheet) -> Entry:
    if (entry := sheet.question(i)) is None:
        message = f"[{i}] is not a question that can be answered on this page."
        raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Call eye_see for the numbers.")
    return entry
