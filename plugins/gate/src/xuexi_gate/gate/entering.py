"""Noting answers as they are entered."""

from __future__ import annotations

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Area, Outcome, Target
from xuexi_hookspecs.tools import Call

from xuexi_gate.gate import identity
from xuexi_gate.gate.eager import Answering, Eager
from xuexi_gate.gate.judging import Claim
from xuexi_gate.gate.tracker import Tracker, read
from xuexi_gate.gate.trial import Trial
from xuexi_gate.gate.wording import spell


class Entering:
    def __init__(self, tracker: Tracker, trial: Trial, eager: Eager) -> None:
        self._tracker = tracker
        self._trial = trial
        self._eager = eager
        self._begun: dict[int, Answering] = {}
        """By area. A batch is announced whole before any of it is entered."""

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
        area = _take_in(now, area)
        if now.entry.kind == "pick":
            if await self._eager.await_reply(now, area, outcome):
                area = _take_in(now, await self._read_back(now))
            self._eager.judge(now, area, outcome)
        now.sheet.ledger.save(now.entry)

    @hookimpl
    def xuexi_after_result(self, call: Call) -> None:
        if call is self._tracker.acting:
            self._begun.clear()

    async def _find(self, i: int) -> Answering | None:
        sheet = await self._tracker.sheet_with(i)
        entry, area = sheet.question(i), sheet.areas.get(i)
        return Answering(sheet, area, entry.key) if area and entry else None

    async def _begin(self, now: Answering) -> None:
        await self._trial.pictures.take_blank(now.sheet)
        entry, self._begun[now.area.i] = now.entry, now
        self._tracker.last, self._tracker.stale = "answer", True
        taken_back = entry.left in {"asked", "declined"}
        # A blank question shows by its read-back that it was answered; others may not.
        if taken_back or entry.set_aside or not (entry.entered or entry.blank):
            entry.left, entry.entered = "" if taken_back else entry.left, True
            entry.set_aside = False
            now.sheet.ledger.save(entry)

    async def _read_back(self, now: Answering) -> Area | None:
        """By content, since a page that redraws a question gives it a new number."""
        sheet = await self._tracker.look()
        return sheet.areas.get(sheet.number(now.entry) or now.area.i)

    def _check_step(self, now: Answering, target: Target) -> None:
        """Stop a pick whose option is a submit button, or that follows one found to submit."""
        ledger = now.sheet.ledger
        if now.entry.kind != "pick" or now.agreed is not None:
            return
        if target.submits and not ledger.eager:
            ledger.eager = True
            ledger.save()
        if ledger.eager:
            raise _propose_first(now.area.i, ["<label>"])


def _take_in(now: Answering, area: Area | None) -> Area | None:
    """Note what was read back. Gives the area, if it is still that question."""
    if area is not None and identity.stem(area.label) == identity.stem(now.area.label):
        read(now.entry, area)
        return area
    now.entry.answer, now.entry.entered = now.agreed, True
    return None


def _propose_first(i: int, choose: object) -> XuexiError:
    check = spell("eye_check", propose=[{"i": i, "choose": choose}])
    message = "On this site, picking an option submits it."
    return XuexiError("USAGE", "NEEDS_TICKET", message, f"Call {check}, then hand_pick.")
