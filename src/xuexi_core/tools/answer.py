"""The tools that enter answers: hand_pick and hand_write."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_core.browser import Browser
from xuexi_core.browser.entering import Entry, Found, enter_batch
from xuexi_core.browser.picking import Pick
from xuexi_core.browser.suggestions import Suggestion, is_suggesting
from xuexi_core.browser.writing import Write
from xuexi_core.tools.results import with_changes

MAX_BATCH = 2000
MAX_TEXT = 100_000


@frozen
class OnePick:
    i: int = arg()
    choose: list[str] = arg("All wanted options, by label or letter; [] withdraws", high=200)


@frozen
class Picks:
    picks: list[OnePick] = arg(low=1, high=MAX_BATCH)

    def __attrs_post_init__(self) -> None:
        _check_distinct(self.picks)


@frozen
class OneWrite:
    i: int = arg()
    text: str = arg(high=MAX_TEXT)


@frozen
class Writes:
    writes: list[OneWrite] = arg(low=1, high=MAX_BATCH)

    def __attrs_post_init__(self) -> None:
        _check_distinct(self.writes)


def _check_distinct(entries: Sequence[OnePick | OneWrite]) -> None:
    if len({entry.i for entry in entries}) < len(entries):
        raise ValueError("each number may be given once")


class AnswerTools:
    def __init__(self, browser: Browser) -> None:
        self._parts = browser.parts

    def tools(self) -> list[Tool]:
        return [
            Tool("hand_pick", "Set pick areas, many at once; each is read back.", Picks, self.pick),
            Tool(
                "hand_write", "Replace the text of fields; each is read back.", Writes, self.write
            ),
        ]

    async def pick(self, call: Call, args: Picks) -> Result:
        def plan(n: int, found: Found) -> Entry:
            make = Suggestion if is_suggesting(found) else Pick
            return make(self._parts, found, args.picks[n].choose)

        picks, changes = await enter_batch(self._parts, [each.i for each in args.picks], plan)
        return with_changes(f"{len(picks)} picked and read back.", changes, picks=picks)

    async def write(self, call: Call, args: Writes) -> Result:
        last = len(args.writes) - 1
        writes, changes = await enter_batch(
            self._parts,
            [each.i for each in args.writes],
            lambda n, found: Write(self._parts, found, args.writes[n].text, last=n == last),
        )
        return with_changes(f"{len(writes)} written and read back.", changes, writes=writes)
