"""The page script's answers, as the records that tools and guards are given."""

from __future__ import annotations

from typing import Any

from attrs import evolve, frozen
from xuexi_hookspecs.driver import Event
from xuexi_hookspecs.page import Area, Item, Target

from xuexi_core.browser.numbers import Numbers, Ref

Json = dict[str, Any]


@frozen
class Seen:
    """An area, with what the host needs in order to work it."""

    area: Area
    ref: Ref
    form: str
    """How it is worked: ``ticks``, ``plain``, ``select``, ``dropdown``, ``player``..."""
    disabled: tuple[str, ...] = ()
    """The labels of options that cannot be chosen."""
    items: tuple[Item, ...] = ()
    """An arrange's draggable items and drop zones."""
    jumped: bool = False
    """A player has jumped forward, and it has not been asked why."""

    def beside(self, owner: Json) -> Seen:
        """The only area of a frame, with what the parent page shows beside that frame."""
        marks = (*owner.get("marks", ()), *self.area.marks)
        picture = self.area.picture or (self.area.kind == "write" and owner.get("picture", False))
        return evolve(self, area=evolve(self.area, marks=marks, picture=picture))


def seen_from(ref: Ref, facts: Json, numbers: Numbers) -> Seen:
    i = numbers.of(ref)
    options, chosen, value = facts.get("options"), facts.get("chosen"), facts.get("value")
    items: tuple[Item, ...] = ()
    if facts["kind"] == "arrange":
        options, chosen, value, items = _arrangement(ref, facts, numbers)
    elif media := facts.get("media"):
        value = progress_text(media)
    area = Area(
        i=i,
        kind=facts["kind"],
        label=facts["label"],
        options=None if options is None else tuple(options),
        chosen=None if chosen is None else tuple(chosen),
        multi=facts.get("multi"),
        value=value,
        marks=tuple(facts.get("marks", ())),
        locked=facts.get("locked", False),
        picture=facts.get("picture", False),
        figure=facts.get("figure", ""),
        secret=facts.get("secret", False),
        holds_answers=facts.get("mixed", False),
        unfilled=facts["kind"] == "arrange" and _unfilled(facts),
        document=ref.document,
    )
    jumped = facts.get("media", {}).get("jumped", False)
    return Seen(area, ref, facts["form"], tuple(facts.get("off", ())), items, jumped)


def _arrangement(
    ref: Ref, facts: Json, numbers: Numbers
) -> tuple[list[str], list[str], str, tuple[Item, ...]]:
    """An order's answer is its items as they stand; a match's is what each zone holds."""
    order = [item["label"] for item in facts["items"]]
    filled = [f"{z['label']} = {', '.join(z['holds'])}" for z in facts["zones"] if z["holds"]]
    answer = filled if facts["zones"] else order
    items = [
        Item(numbers.of(ref.sibling(each["id"])), role, each["label"])
        for role, key in (("draggable", "items"), ("zone", "zones"))
        for each in facts[key]
    ]
    return sorted(order), answer, "; ".join(answer), tuple(items)


def _unfilled(facts: Json) -> bool:
    held = [len(zone["holds"]) for zone in facts["zones"]]
    return 0 in held and sum(held) < len(facts["items"])


def clock(seconds: float | None) -> str:
    return "?" if seconds is None else f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def stretches_text(stretches: list[list[float]]) -> str:
    listed = ", ".join(f"{clock(start)} to {clock(end)}" for start, end in stretches[:5])
    return listed + (" and more" if stretches[5:] else "")


def progress_text(media: Json) -> str:
    state = "finished" if media["ended"] else "paused" if media["paused"] else "playing"
    if media["skipped"]:
        state = f"{state.replace('finished', 'ended')}, {stretches_text(media['skipped'])} skipped"
    rate = "" if media["rate"] == 1 else f" at {media['rate']:g}x"
    return f"{clock(media['position'])} of {clock(media['duration'])}, {state}{rate}"


def target_from(ref: Ref, facts: Json, numbers: Numbers) -> Target:
    """Facts about an element of the same document as ``ref``."""

    def number(local: int) -> int:
        return numbers.of(ref.sibling(local))

    facts = dict(facts)
    area, near, form = facts.pop("area"), facts.pop("near", ()), facts.pop("form", None)
    in_popup = tuple(map(number, facts.pop("in_popup", ())))
    return Target(
        i=number(facts.pop("id")),
        document=ref.document,
        area=None if area is None else number(area),
        near=tuple(map(number, near)),
        in_popup=in_popup,
        form=None if form is None else tuple(map(number, form)),
        **facts,
    )


class Tokens:
    """Gives each JavaScript dialog a token of its own, as a document has."""

    def __init__(self) -> None:
        self._last: Event | None = None
        self._count = 0

    def of(self, dialog: Event) -> str:
        if dialog is not self._last:
            self._last, self._count = dialog, self._count + 1
        return str(self._count)


def dialog_buttons(dialog: Event, ref: Ref, numbers: Numbers) -> list[Area]:
    """The accepting button, whose id is 0, and the dismissing one if there is one."""
    labels = {"alert": ["OK"], "beforeunload": ["Leave", "Stay"]}.get(dialog.id, ["OK", "Cancel"])
    return [Area(numbers.of(ref.sibling(n)), "button", label) for n, label in enumerate(labels)]
