"""The tools that take time: hand_play, hand_read and hand_scroll."""

from __future__ import annotations

from attrs import frozen
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_core.browser import Browser
from xuexi_core.browser.playing import Player, find_area
from xuexi_core.browser.records import clock, stretches_text
from xuexi_core.browser.scrolling import Scroller
from xuexi_core.tools.results import with_changes

_WRAPPING_UP_S = 4.0
_CREDIT = "Whether the site credited it shows in its marks, often only after a reload."
_STOPS = {
    "time": "Still playing; call again to go on waiting.",
    "question": "A question stopped it. Answer that, then call again.",
    "pause": "The page or the person paused it. See why, then call again.",
    "stall": "It has stopped loading. Call again, or reload.",
    "dialog": "A dialog stopped it. Answer that, then call again.",
    "gone": "The player went away or moved on before its end was seen. Check the marks.",
    "skipped": "It ended, but was not watched through. Call again to play it from its start.",
    "camera": "The page wants the camera, so it was paused. This is for the person.",
}


@frozen
class Read:
    i: int | None = arg("Needed if there are several", None)
    wait_s: float | None = arg("Default: as long as possible", None, low=0)


@frozen
class Play(Read):
    rate: float | None = arg("Only if the user asked for one", None, low=0.25, high=16)


@frozen
class Scroll:
    px: int = arg("Negative is up", 600, low=-100_000, high=100_000)
    times: int = arg("", 1, low=1, high=200)
    i: int | None = arg("Scroll the pane that holds this", None)


def _seconds(call: Call, args: Read) -> float:
    most = call.seconds_left - min(_WRAPPING_UP_S, call.seconds_left / 4)
    return most if args.wait_s is None else min(args.wait_s, most)


class StudyTools:
    def __init__(self, browser: Browser) -> None:
        self._parts = browser.parts
        self._player = Player(browser.parts)
        self._scroller = Scroller(browser.parts)

    def tools(self) -> list[Tool]:
        return [
            Tool("hand_scroll", "Scroll the page or a pane.", Scroll, self.scroll),
            Tool("hand_play", "Play media to its end, in real time. Resumable.", Play, self.play),
            Tool(
                "hand_read", "Page through a document at reading pace. Resumable.", Read, self.read
            ),
        ]

    async def play(self, call: Call, args: Play) -> Result:
        played = await self._player.play(args.i, _seconds(call, args), args.rate)
        state, stop = played.state, played.stopped_by
        place = f"{clock(state['position'])} of {clock(state['duration'])}"
        rate = "" if state["rate"] == 1 else f", at {state['rate']:g}x"
        said = (
            f"At {place}{rate}. {_STOPS[stop]}" if stop else f"Played to the end{rate}. {_CREDIT}"
        )
        facts = {key: state[key] for key in ("position", "duration", "rate")}
        if unplayed := state["unplayed"] or state["skipped"]:
            said += f" Jumped over, and not played here: {stretches_text(unplayed)}."
            facts["unplayed"] = unplayed
        return with_changes(
            said, played.changes, i=played.i, finished=not stop, stopped_by=stop, **facts
        )

    async def read(self, call: Call, args: Read) -> Result:
        parts = self._parts
        sight = await parts.eyes.look()
        documents = [each for each in sight.seen if each.area.kind == "document"]
        if args.i is None and documents:
            ref = find_area(sight, "document", None).ref
        elif args.i is None:
            ref = await self._scroller.whatever_scrolls()
        else:
            ref = await parts.aiming.ref(args.i)
        label = next((each.area.label for each in documents if each.ref == ref), "")
        scrolled, finished = await self._scroller.read(ref, label, _seconds(call, args))
        place = f"At {scrolled.position} of {scrolled.end} px; call again to go on."
        said = f"Paged to the end (eye_text gives the words). {_CREDIT}" if finished else place
        i, position = parts.numbers.of(ref), scrolled.position
        return with_changes(said, scrolled.changes, i=i, finished=finished, position=position)

    async def scroll(self, call: Call, args: Scroll) -> Result:
        scrolled = await self._scroller.scroll(args.i, args.px, args.times)
        said = f"At {scrolled.position} of {scrolled.end} px{', the end' * scrolled.at_end}."
        return with_changes(
            said, scrolled.changes, position=scrolled.position, at_end=scrolled.at_end
        )
