"""Telling the journal what stays entered, and a new session what was cut off."""

from __future__ import annotations

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result

from xuexi_gate.gate.tracker import Tracker
from xuexi_gate.gate.wording import REASONS, short


class Reporting:
    def __init__(self, host: Host, tracker: Tracker) -> None:
        self._host = host
        self._tracker = tracker
        self._entered: set[str] = set()

    @hookimpl
    def xuexi_after_result(self, call: Call) -> None:
        """Record each question that has come to hold an answer not handed in, or ceased to."""
        if call.parent or (sheet := self._tracker.sheet) is None:
            return
        for entry in sheet.ledger.of(sheet.attempt):
            holds = entry.entered and not (entry.blank or entry.done)
            if holds != (entry.key in self._entered):
                self._entered ^= {entry.key}
                facts = {"title": sheet.view.title, "question": entry.label, "key": entry.key}
                self._host.record("entered", holds=holds, **facts)

    @hookimpl
    def xuexi_on_open(self) -> Result | None:
        sheet = self._tracker.sheet
        entries = sheet.ledger.entries.values() if sheet else ()
        cut_off = [entry.label for entry in entries if entry.left == "unknown" and not entry.locked]
        if not cut_off:
            return None
        self._host.record("pending", text=f"“{short(cut_off[0])}”: {REASONS['unknown']}.")
        text = "A hand-in was cut off; its outcome is unknown. Do not repeat it. It held:"
        listed = untrusted("\n".join(map(short, cut_off[:20])))
        return Result(f"{text}\n{listed}", {"outcome_unknown": cut_off})
