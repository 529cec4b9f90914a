"""Pictures of the viewport or of one thing, and the way back from a point in one to the page."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen
from xuexi_hookspecs.driver import Frame, Rect
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Image

from xuexi_core.browser import drawing
from xuexi_core.browser.eyes import Answer
from xuexi_core.browser.numbers import Ref, stale
from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json

MAX_EDGE = 1568
"""Model APIs shrink a picture that is larger, which would put its points off."""
_MOST_TILES = 4


@frozen
class Picture:
    image: Image
    scale: float
    """Pixels of the picture for each CSS pixel of the page."""
    ref: Ref | None = None
    """What it is a crop of."""
    offset: tuple[float, float] = (0, 0)
    """From that thing's corner to the picture's, where the window cut some off."""
    cut: bool = False
    """The thing goes on below the picture."""
    document: str = ""
    scroll: tuple[float, float] = (0, 0)
    """The top document when it was taken and, unless it is a crop, how far that was scrolled."""
    greyed: bool = False
    """Part of it is a frame that could not be checked for secrets, and so is hidden."""


@frozen
class _Check:
    """The page just before a capture, and what the capture must hide."""

    frames: dict[str, Frame]
    top: Answer
    secrets: list[Rect]
    unchecked: list[Rect]

    def greys(self, area: Rect) -> bool:
        return any(cut.width and cut.height for cut in (_cut(r, area) for r in self.unchecked))


def _cut(a: Rect, b: Rect) -> Rect:
    x, y = max(a.x, b.x), max(a.y, b.y)
    right, bottom = min(a.x + a.width, b.x + b.width), min(a.y + a.height, b.y + b.height)
    return Rect(x, y, max(0, right - x), max(0, bottom - y))


def _into(rect: Rect, box: Json) -> Rect:
    """A rectangle of a frame, in the viewport of the frame's parent."""
    scale = box["scale"]
    x, y = box["x"] + rect.x * scale, box["y"] + rect.y * scale
    return Rect(x, y, rect.width * scale, rect.height * scale)


class Pictures:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    async def take(self, i: int | None, *, stem: bool = False, numbers: bool = False) -> Picture:
        if i is not None:
            return await self._crop(await self._parts.aiming.ref(i), stem, numbers)
        check = await self._check()
        document, viewport = check.top
        whole = Rect(0, 0, viewport["width"], viewport["height"])
        scale = min(1, MAX_EDGE / max(whole.width, whole.height))
        image = drawing.stack([await self._tile(None, whole, scale, check, numbers)])
        scroll = (viewport["x"], viewport["y"])
        return Picture(image, scale, document=document, scroll=scroll, greyed=check.greys(whole))

    async def locate(self, i: int) -> Rect:
        """Scroll a thing into view, and give the part of the viewport in which it shows."""
        frames = await self._parts.link.frames()
        return (await self._show(await self._parts.aiming.ref(i), False, 0, frames))[1]

    async def magnify(self, region: Rect, scale: float) -> Image:
        check = await self._check(scrolled=True)
        return drawing.stack([await self._tile(region, region, scale, check, False)])

    async def point(self, picture: Picture | None, x: float, y: float) -> tuple[float, float]:
        """Where a point of a picture is now, in the viewport."""
        if picture is None:
            return x, y
        if x > picture.image.width or y > picture.image.height:
            size = f"{picture.image.width}x{picture.image.height}"
            message = f"That point is outside the last picture, which is {size}."
            raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Take a new one with eye_shot.")
        x, y = x / picture.scale + picture.offset[0], y / picture.scale + picture.offset[1]
        frames = await self._parts.link.frames()
        if picture.ref is None:
            await self._scroll_back(picture)
            return x, y
        rect, shown = await self._show(picture.ref, False, 0, frames)
        if rect.y + y > shown.y + shown.height:
            rect, _ = await self._show(picture.ref, False, y, frames)
            y = 0
        return rect.x + x, rect.y + y

    async def _scroll_back(self, picture: Picture) -> None:
        parts = self._parts
        document, now = await parts.sandbox.call_in(parts.link.top, None, "viewport")
        if document == picture.document and (now["x"], now["y"]) != picture.scroll:
            await parts.sandbox.call(parts.link.top, "scrollPageTo", *picture.scroll)
            parts.aiming.note_scroll()

    async def _crop(self, ref: Ref, stem: bool, numbers: bool) -> Picture:
        """A thing taller than its window is taken in tiles, scrolling between them."""
        parts = self._parts
        frames = await parts.link.frames()
        document, viewport = await parts.sandbox.call_in(parts.link.top, None, "viewport")
        if viewport["hidden"]:
            await parts.link.bind(parts.link.tab)
        tiles: list[drawing.Tile] = []
        skip, scale, offset, cut, greyed = 0.0, 1.0, (0.0, 0.0), False, False
        for _ in range(_MOST_TILES):
            rect, shown = await self._show(ref, stem, skip, frames)
            if shown.width < 2 or shown.height < 2 or (tiles and shown.y > rect.y + 2):
                break
            if not tiles:
                tall = min(rect.height, shown.height * _MOST_TILES)
                scale = min(2 if stem else 1, MAX_EDGE / max(shown.width, tall))
                offset = (shown.x - rect.x, shown.y - rect.y)
            check = await self._check(scrolled=True)
            greyed = greyed or check.greys(shown)
            tiles.append(await self._tile(shown, shown, scale, check, numbers))
            skip += shown.y + shown.height - rect.y
            if not (cut := shown.y + shown.height < rect.y + rect.height - 8):
                break
        if not tiles:
            message = "There is nothing of it to be seen."
            raise XuexiError("WORLD", "NOT_VISIBLE", message, "Call eye_shot without i.")
        return Picture(drawing.stack(tiles), scale, ref, offset, cut, document, greyed=greyed)

    async def _show(
        self, ref: Ref, stem: bool, skip: float, frames: dict[str, Frame]
    ) -> tuple[Rect, Rect]:
        """Scroll a thing into view. Gives its rectangle in the top frame, and the part that
        shows."""
        parts = self._parts
        if ref.frame not in frames:
            raise stale()
        parts.hands.disturbed = True
        parts.aiming.note_scroll()
        found = await parts.sandbox.on(ref, "showRegion", stem, skip)
        rect = Rect(**found["rect"])
        shown = _cut(rect, Rect(**found["view"]))
        return await self._lift(frames[ref.frame], frames, rect, shown, show=True)

    async def _lift(
        self, frame: Frame, frames: dict[str, Frame], rect: Rect, shown: Rect, *, show: bool
    ) -> tuple[Rect, Rect]:
        while frame.parent:
            await self._parts.sandbox.introduce(frame.parent, frames)
            wanted = {"x": shown.x, "y": shown.y, "width": shown.width, "height": shown.height}
            found = await self._parts.sandbox.call(frame.parent, "liftRect", frame.id, wanted, show)
            rect = _into(rect, found["box"])
            shown = _cut(_into(shown, found["box"]), Rect(**found["view"]))
            frame = frames[frame.parent]
        return rect, shown

    async def _check(self, *, scrolled: bool = False) -> _Check:
        """Bring the tab forward and find its secrets. A frame that cannot be asked for them, since
        it is frozen or between documents, may still be showing one, and is hidden whole."""
        parts = self._parts
        if scrolled and len(frames := await parts.link.frames()) > 1:
            await parts.aiming.next_frames(list(frames)[-1])  # another process draws it, and late
        frames, views = await self._views()
        if views[parts.link.top].value["hidden"]:
            await parts.link.bind(parts.link.tab)
            frames, views = await self._views()
        check = _Check(frames, views[parts.link.top], [], [])
        reached = {parts.link.top}
        for frame in frames:  # parents come first
            if frame in reached:
                view = views[frame].value
                children = [each.id for each in frames.values() if each.parent == frame]
                reached.update(child for child in children if child in views)
                silent = [rect for child, rect in view["frames"].items() if child not in views]
                check.secrets.extend(await self._lift_all(frame, frames, view["secrets"]))
                check.unchecked.extend(await self._lift_all(frame, frames, silent))
        return check

    async def _views(self) -> tuple[dict[str, Frame], dict[str, Answer]]:
        """Each frame's viewport. A page past the limits of a look must still give a picture."""
        sandbox = self._parts.sandbox
        frames = await self._parts.link.frames()

        async def view_of(frame: str) -> tuple[str, Json]:
            await sandbox.prepare(frame, frames)
            try:
                await sandbox.open_all_roots(frame)
            except XuexiError as error:
                if error.code != "TOO_LARGE":
                    raise
            return await sandbox.call_in(frame, None, "viewport", True)

        return await self._parts.eyes.each_frame(view_of, prepare=False)

    async def _tile(
        self, clip: Rect | None, area: Rect, scale: float, check: _Check, numbers: bool
    ) -> drawing.Tile:
        labels = await self._labels(check.frames) if numbers else []
        data = await self._parts.link.ask("xuexi_capture", clip=clip, scale=scale)
        return drawing.Tile(data, area, scale, check.secrets + check.unchecked, labels)

    async def _lift_all(
        self, frame: str, frames: dict[str, Frame], rects: Sequence[Json]
    ) -> list[Rect]:
        if not rects or frame not in frames:
            return []
        unit = Rect(0, 0, 1, 1)
        origin, _ = await self._lift(frames[frame], frames, unit, unit, show=False)
        box = {"x": origin.x, "y": origin.y, "scale": origin.width}
        return [_into(Rect(**rect), box) for rect in rects]

    async def _labels(self, frames: dict[str, Frame]) -> list[tuple[int, Rect]]:
        """The numbers of what can be pressed or filled and is in view, each with its place."""
        parts = self._parts
        _, found = await parts.eyes.each_frame(
            lambda frame: parts.sandbox.call_in(frame, None, "itemsInView")
        )
        labels: list[tuple[int, Rect]] = []
        for frame, (document, items) in found.items():
            rects = await self._lift_all(frame, frames, [item["rect"] for item in items])
            refs = (Ref(parts.link.tab, frame, document, item["id"]) for item in items)
            labels += zip(map(parts.numbers.of, refs), rects, strict=False)
        return labels
