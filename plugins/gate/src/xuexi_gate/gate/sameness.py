"""Whether a question in known words is still the question that was reviewed.

The same words over another picture or passage, or with another word underlined, may be another
question, so agreement does not carry over. A dispute does, or a redraw would roll the dice again.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from xuexi_gate.gate import identity
from xuexi_gate.gate.ledger import Entry, Ledger, Opinion


def compare(looks: Mapping[str, str], prose: Sequence[str] | None, ledger: Ledger) -> None:
    """Take in how questions look, by key, and the text round them if that could be read."""
    setting = None if prose is None else identity.digest(prose)
    # A picture question's key has its number in it, which a shuffle changes.
    disputed = {e.look: e for e in ledger.entries.values() if e.pictured and e.tried}
    changed = []
    for key, traits in looks.items():
        entry = ledger.entries[key]
        words = identity.names(entry.kind, entry.label, entry.options or (), None)[1]
        now = identity.digest(words, traits), setting or entry.setting
        if now == (entry.look, entry.setting):
            continue
        entry.look, entry.setting = now
        if (twin := disputed.get(entry.look)) and not entry.tried:
            entry.tried, entry.barred = twin.tried, _lost(twin)
        elif not (entry.first or entry.approved):
            continue  # Nothing rests on it yet, and it is saved with the pick.
        reopen(entry)
        changed.append(entry)
    if changed:
        ledger.save(*changed)


def reopen(entry: Entry) -> None:
    """Forget the verdicts. An answer that they went against can no longer pass."""
    entry.barred = _lost(entry)
    entry.first, entry.second, entry.approved = {}, {}, None


def _lost(entry: Entry) -> list[tuple[str, ...]]:
    last = entry.second if len(entry.second) >= len(entry.first) else entry.first
    opinions = set(last.values())
    lost = [answer for answer in entry.tried if opinions - {Opinion(answer, uncertain=False)}]
    return list(dict.fromkeys([*entry.barred, *lost]))
