"""Bringing a pick area from whatever it holds to what is wanted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from attrs import evolve
from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Area, untrusted

from xuexi_core.browser.dropdowns import Dropdown
from xuexi_core.browser.entering import Found, locked, poll, wrong_kind
from xuexi_core.browser.labels import match_options
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json

_TOGGLE = Chord(" ", frozenset({"Control"}))
_STEP_DOWN = Chord("ArrowDown", frozenset({"Control"}))


class Pick:
    """One pick of a batch."""

    def __init__(self, parts: Parts, found: Found, choose: Sequence[str]) -> None:
        if not found.seen or found.seen.area.kind != "pick":
            hint = "Take a pick's number from eye_see. For text use hand_write; else hand_click."
            raise wrong_kind(found, "a pick", hint)
        self._parts = parts
        self._ref = found.ref
        self._seen = found.seen
        self._area = found.seen.area
        if self._area.locked:
            raise locked(found.i)
        self.found = found
        self._wanted = tuple(dict.fromkeys(choose))
        if self._area.options is not None:
            self._resolve(self._area.options, self._seen.disabled, self._area.multi)
        self.action = Action("pick", area=self._area, choose=self._wanted)

    async def enter(self) -> Found | None:
        match self._seen.form:
            case "select":
                await self._select()
                if self._seen.area.chosen == self._wanted:
                    return evolve(self.found, seen=self._seen)
            case "dropdown":
                dropdown = Dropdown(self._parts, self._ref, self._area)
                await dropdown.choose(self._wanted, self._resolve)
            case _:
                await self._press_options()
                return evolve(self.found, seen=self._seen)
        return None

    def check(self, now: Found) -> Json:
        chosen = now.seen.area.chosen if now.seen else None
        if chosen is not None and set(chosen) == set(self._wanted):
            return {"i": now.i, "chosen": list(chosen)}
        if chosen is None:
            message = f"What {now.i} holds now cannot be told."
            hint = "Look with eye_shot; if it is wrong, use eye_list and hand_click."
            raise XuexiError("WORLD", "UNKNOWN_STATE", message, hint, i=now.i, chosen=None)
        state = untrusted("\n".join(chosen)) if chosen else "nothing."
        message = f"The page did not take that: {now.i} holds {state}"
        hint = "It may allow only one option, or no withdrawal. Look with eye_shot."
        raise XuexiError("WORLD", "NOT_TAKEN", message, hint, i=now.i, chosen=list(chosen))

    def _resolve(
        self, options: Sequence[str], disabled: Sequence[str], multi: bool | None
    ) -> tuple[str, ...]:
        i = self.found.i
        self._wanted = match_options(i, self._wanted, options)
        if multi is False and len(self._wanted) > 1:
            message = f"Number {i} takes one option, and {len(self._wanted)} were given."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Choose one.", i=i)
        if (set(self._wanted) - set(self._area.chosen or ())) & set(disabled):
            message = f"That option of {i} is disabled."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Choose another.", i=i)
        return self._wanted

    async def _read(self) -> Area:
        facts = await self._parts.sandbox.on(self._ref, "readBack")
        self._seen = self._parts.eyes.seen(self._ref, facts)
        return self._seen.area

    async def _press(self, function: str, argument: object) -> None:
        aim = partial(self._parts.aiming.at, self._ref, function, argument)
        await self._parts.hands.press(aim, area=self._area)

    async def _press_options(self) -> None:
        """Press one option at a time, reading back between. None is pressed more than twice."""
        area = self._area
        pressed: Counter[str] = Counter()
        retries = 2
        while (label := self._next_press(area, pressed)) is not None:
            before = area.chosen
            pressed[label] += 1
            clear = None
            if not self._wanted and area.multi is not True and pressed[label] == 1:
                clear = await self._parts.sandbox.on(self._ref, "withdrawerOf")
            await (self._press("aimAtPart", clear) if clear else self._press("aimAtOption", label))
            area = await poll(self._read, partial(_differs, before))
            if area.chosen == before and area.chosen is not None:
                lost = await self._parts.hands.was_stopped(self._ref.frame, or_slipped=True)
                if not (retries and lost):
                    return
                retries -= 1
                pressed[label] -= 1

    def _next_press(self, area: Area, pressed: Counter[str]) -> str | None:
        if area.chosen is None:
            return next((each for each in self._wanted if not pressed[each]), None)
        add = [each for each in self._wanted if each not in area.chosen]
        drop = [each for each in area.chosen if each not in self._wanted]
        # Where several are allowed there may be a limit, so make room first.
        order = drop + add if area.multi else add + drop
        return next((each for each in order[:1] if pressed[each] < (2 if drop else 1)), None)

    async def _select(self) -> None:
        """Work a native select by keys, so that the page sees one change and no option between."""
        if set(self._area.chosen or ()) == set(self._wanted):
            return
        parts, ref = self._parts, self._ref
        places = await parts.sandbox.on(ref, "selectPlaces", self._wanted)
        if places["listed"]:
            await self._select_in_list(places["wanted"])
            return
        [wanted] = places["wanted"]
        if wanted < 0:
            return
        is_next = abs(wanted - places["at"]) == 1 and places["at"] >= 0
        if is_next or places["initial"]:
            key = _moves(places["at"], wanted) if is_next else [Chord(places["initial"])]
            aim = partial(parts.aiming.at, ref, "aimAtPart", None)
            target, _ = await parts.hands.focus(ref, aim, plain=True)
            await parts.hands.keys(ref.frame, target, key, self._area)
            if (await self._read()).chosen == self._wanted:
                return

        async def read() -> Json:
            found: Json = await parts.sandbox.on(ref, "selectPlaces", self._wanted)
            return found

        await self._press("aimAtPart", None)
        places = await poll(read, lambda now: now["open"])
        start = [] if places["at"] >= 0 else [Chord("Home")]
        await self._keys([*start, *_moves(max(places["at"], 0), wanted)])
        if (await read())["open"]:  # on a closed select, Enter would send the form
            await self._keys([Chord("Enter")])
        await poll(read, lambda now: now["at"] == wanted and not now["open"])

    async def _select_in_list(self, places: list[int]) -> None:
        first = (self._wanted or self._area.chosen or ("",))[0]
        await self._press("aimAtOption", first)
        chords = [] if self._wanted else [_TOGGLE]
        for here, there in pairwise(places):
            chords += [_STEP_DOWN] * (there - here) + [_TOGGLE]
        if chords:
            await self._keys(chords)

    async def _keys(self, chords: Sequence[Chord]) -> None:
        """Press keys in a select that has been pressed."""
        target = await self._parts.aiming.give_focus(self._ref)
        await self._parts.hands.keys(self._ref.frame, target, chords, self._area)


def _differs(before: tuple[str, ...] | None, now: Area) -> bool:
    return now.chosen != before


def _moves(start: int, end: int) -> list[Chord]:
    return [Chord("ArrowDown" if end > start else "ArrowUp")] * abs(end - start)
