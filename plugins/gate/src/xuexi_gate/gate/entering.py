"""Noting answers as they are entered, and catching options that submit by being picked."""

from __future__ import annotations

from attrs import define, evolve
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Area, Outcome, Target
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result

from xuexi_gate.gate import identity
from xuexi_gate.gate.judging import Claim
from xuexi_gate.gate.ledger import Answer, Entry
from xuexi_gate.gate.tracker import Sheet, Tracker, read
from xuexi_gate.gate.trial import Trial
from xuexi_gate.gate.wording import short, spell
from xuexi_gate.words import Vocabulary

SELF_SUBMITTED = "The page submitted that pick at once, unreviewed; the person is told."
MOVED_ON = "The page moved on before that pick could be read back or reviewed."
PROPOSE = (
    'On this site, from now on, call eye_check {"propose": [{"i": ..., "choose": [...]}]} before '
    "each hand_pick."
)


@define
class _Entered:
    """The question that the act under way is answering."""

    sheet: Sheet
    area: Area
    entry: Entry
    agreed: Answer | None = None


class Entering:
    def __init__(self, host: Host, tracker: Tracker, vocabulary: Vocabulary, trial: Trial) -> None:
        self._host = host
        self._tracker = tracker
        self._vocabulary = vocabulary
        self._trial = trial
        self._begun: dict[int, _Entered] = {}
        """By area. A batch is announced whole before any of it is entered."""
        self._warning = ""

    async def announce(self, action: Action) -> None:
        """A whole pick or write is about to be entered."""
        if action.area is None or (now := await self._find(action.area.i)) is None:
            return
        wanted = identity.choice(action.choose, now.entry.options or action.choose)
        if action.kind == "pick" and now.sheet.ledger.eager:
            if wanted is None or (wanted and not self._trial.passes(Claim(now.entry, wanted))):
                raise _propose_first(now.area.i, action.choose)
            now.agreed = wanted
        await self._begin(now)

    async def touch(self, action: Action, target: Target) -> None:
        """A press, key, text or drag is about to reach something that may be an answer."""
        if action.area is not None:
            if now := self._begun.get(action.area.i):
                self._check_step(now, target)
            return
        self._tracker.stale = True
        leaving = action.chord is not None and action.chord.key in {"Tab", "Escape"}
        if target.area is None or leaving or (now := await self._find(target.area)) is None:
            return
        opens = action.kind == "press" and target.role == "combobox"
        if now.entry.kind == "pick" and (now.sheet.ledger.eager or target.submits) and not opens:
            raise _propose_first(now.area.i, ["<label>"])
        await self._begin(now)

    @hookimpl
    async def xuexi_after_action(self, action: Action, outcome: Outcome) -> None:
        whole = action.kind in {"pick", "write"}
        if action.area is not None:
            i = action.area.i if whole else None
        else:
            i = action.target.area if action.target else None
        if i is None or (now := self._begun.pop(i, None)) is None:
            return
        area = outcome.area if whole else await self._read_back(now)
        entry = now.sheet.ledger.entries[now.entry.key]
        if area is not None and identity.stem(area.label) == identity.stem(now.area.label):
            read(entry, area)
        else:
            area, entry.answer, entry.entered = None, now.agreed, True
        if entry.kind == "pick" and self._submitted(now.area, area, outcome):
            self._report(now, entry)
        elif entry.kind == "pick" and area is None and now.agreed is None:
            now.sheet.ledger.eager, self._warning = True, MOVED_ON
        now.sheet.ledger.save(entry)

    @hookimpl
    def xuexi_after_result(self, call: Call, result: Result) -> Result | None:
        if call is not self._tracker.acting:
            return None
        self._begun.clear()
        warning, self._warning = self._warning, ""
        if not warning:
            return None
        data = {**result.data, "propose_first": True}
        return evolve(result, text=f"{result.text}\n{warning} {PROPOSE}", data=data)

    async def _find(self, i: int) -> _Entered | None:
        sheet = await self._tracker.sheet_with(i)
        entry, area = sheet.question(i), sheet.areas.get(i)
        return _Entered(sheet, area, entry) if area and entry else None

    async def _begin(self, now: _Entered) -> None:
        await self._trial.pictures.take_blank(now.sheet)
        entry, self._begun[now.area.i] = now.entry, now
        self._tracker.last, self._tracker.stale = "answer", True
        taken_back = entry.left in {"asked", "declined"}
        # A blank question shows by its read-back that it was answered; others may not.
        if taken_back or entry.set_aside or not (entry.entered or entry.blank):
            entry.left, entry.entered = "" if taken_back else entry.left, True
            entry.set_aside = False
            now.sheet.ledger.save(entry)

    async def _read_back(self, now: _Entered) -> Area | None:
        """By content, since a page that redraws a question gives it a new number."""
        sheet = await self._tracker.look()
        i = sheet.number(now.entry)
        return next((area for area in sheet.view.areas if area.i == i), None)

    def _check_step(self, now: _Entered, target: Target) -> None:
        """Stop a pick whose option is a submit button, or that follows one found to submit."""
        ledger = now.sheet.ledger
        if now.entry.kind != "pick" or now.agreed is not None:
            return
        if target.submits and not ledger.eager:
            ledger.eager = True
            ledger.save()
        if ledger.eager:
            raise _propose_first(now.area.i, ["<label>"])

    def _submitted(self, before: Area, after: Area | None, outcome: Outcome) -> bool:
        sent = any(change.kind in {"request", "navigation"} for change in outcome.changes)
        if after is None:
            return sent
        said = [mark for mark in after.marks if mark not in before.marks]
        said += [change.text for change in outcome.changes if change.kind == "text" and sent]
        return after.locked or any("graded" in self._vocabulary.senses(text) for text in said)

    def _report(self, now: _Entered, entry: Entry) -> None:
        entry.sent, entry.handed_in = entry.answer or (), True
        now.sheet.ledger.eager = True
        title = now.sheet.view.title
        if now.agreed:
            facts = {"questions": [entry.label], "keys": [entry.key]}
            self._host.record("submitted", title=title, button="", **facts)
            return
        entry.answer = entry.sent
        self._warning = SELF_SUBMITTED
        text = f"“{short(entry.label)}” was submitted by being picked, before it was reviewed."
        self._host.record("pending", text=f"{short(title)}: {text}")


def _propose_first(i: int, choose: object) -> XuexiError:
    check = spell("eye_check", propose=[{"i": i, "choose": choose}])
    message = "On this site, picking an option submits it."
    return XuexiError("USAGE", "NEEDS_TICKET", message, f"Call {check}, then hand_pick.")
