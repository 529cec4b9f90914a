"""Catching options that submit by being picked: at once, or when the server has answered."""

from __future__ import annotations

import time

from attrs import Factory, define, evolve
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.page import Area, Outcome, View
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result

from xuexi_gate.gate import identity
from xuexi_gate.gate.ledger import Answer, Entry
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.tracker import Tracker
from xuexi_gate.gate.wording import short
from xuexi_gate.words import Vocabulary

WATCH_S = 3.0
"""A pick is watched until the first look that comes this long after it."""
SELF_SUBMITTED = "The page submitted a pick by itself, unreviewed; the person is told."
MOVED_ON = "The page moved on before a pick could be reviewed; the person is told."
PROPOSE = (
    'On this site, from now on, call eye_check {"propose": [{"i": ..., "choose": [...]}]} before '
    "each hand_pick."
)


@define
class Answering:
    """The question that an act is answering."""

    sheet: Sheet
    area: Area
    """As it was before."""
    key: str
    agreed: Answer | None = None
    since: float = Factory(time.monotonic)

    @property
    def entry(self) -> Entry:
        return self.sheet.ledger.entries[self.key]


class Eager:
    def __init__(self, host: Host, tracker: Tracker, vocabulary: Vocabulary) -> None:
        self._host = host
        self._tracker = tracker
        self._vocabulary = vocabulary
        self._saving: set[str] = set()
        """The attempts whose answer to a pick's request has been waited for."""
        self._watched: list[Answering] = []
        self._warning = ""

    async def await_reply(self, now: Answering, after: Area | None, outcome: Outcome) -> bool:
        """Wait, if a pick's request could be a submission. Autosave is waited for only once."""
        asked = any(change.kind == "request" for change in outcome.changes)
        attempt = now.sheet.attempt_key
        if not (asked and after and (after.locked or attempt not in self._saving)):
            return False
        self._saving.add(attempt)
        await self._host.page.settle(now.since)
        return True

    def judge(self, now: Answering, after: Area | None, outcome: Outcome) -> None:
        """``after`` is the question as read back, or None if it has gone."""
        kinds = {change.kind for change in outcome.changes}
        sent = bool(kinds & {"request", "navigation"})
        said = [change.text for change in outcome.changes if change.kind == "text" and sent]
        if after is not None:
            if after.locked or self._graded(now.area, after, said):
                self._report(now, final=after.locked)
            else:
                self._watched.append(now)
        elif "navigation" in kinds or (sent and now.agreed):
            self._report(now, final=True)
        else:
            self._moved_on(now)

    @hookimpl
    def xuexi_after_look(self, view: View) -> None:
        watched, self._watched = self._watched, []
        if not watched or self._tracker.last != "answer":
            return
        numbered = {area.i: area for area in view.areas}
        worded = {area.label: area for area in view.areas}
        for now in watched:
            after = numbered.get(now.area.i) or worded.get(now.area.label)
            if after is None:
                here = view.dialog is None and now.area.document in view.documents
                if here and now is watched[-1]:  # A later answer may hide an earlier question.
                    self._moved_on(now)
            elif self._graded(now.area, after, []) or (
                after.locked and now.sheet.attempt_key not in self._saving
            ):
                self._report(now, final=after.locked)
            elif time.monotonic() < now.since + WATCH_S:
                self._watched.append(now)

    @hookimpl
    def xuexi_after_result(self, call: Call, result: Result) -> Result | None:
        if call.parent or not self._warning:
            return None
        warning, self._warning = self._warning, ""
        data = {**result.data, "propose_first": True}
        return evolve(result, text=f"{result.text}\n{warning} {PROPOSE}", data=data)

    def _graded(self, before: Area, after: Area, said: list[str]) -> bool:
        marks = [mark for mark in after.marks if mark not in before.marks]
        text = "\n".join([*marks, *said])
        for chosen in identity.cores(after.chosen or ()).values():
            text = text.replace(chosen, " ")  # The pick may itself be "Correct" or "Wrong".
        return "graded" in self._vocabulary.senses(text)

    def _moved_on(self, now: Answering) -> None:
        if now.agreed is None:
            now.sheet.ledger.eager, self._warning = True, MOVED_ON
            now.sheet.ledger.save()
            self._tell_person(now, "was taken by the page as it was picked")

    def _tell_person(self, now: Answering, what: str) -> None:
        text = f"“{short(now.entry.label)}” {what}, before it was reviewed."
        self._host.record("pending", text=f"{short(now.sheet.view.title)}: {text}")

    def _report(self, now: Answering, *, final: bool) -> None:
        """Unless the page has plainly done with it, an unagreed answer stays at stake."""
        entry, ledger = now.entry, now.sheet.ledger
        ledger.eager = True
        if now.agreed or final:
            entry.answer = entry.sent = entry.answer or ()
            entry.handed_in = True
        if now.agreed:
            facts = {"questions": [entry.label], "keys": [entry.key]}
            self._host.record("submitted", title=now.sheet.view.title, button="", **facts)
        else:
            self._warning = SELF_SUBMITTED
            self._tell_person(now, "was submitted by being picked")
        ledger.save(entry)
