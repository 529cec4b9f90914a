"""eye_shot."""

from __future__ import annotations

from attrs import evolve, frozen
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_core.browser import Browser
from xuexi_core.browser.pictures import Picture


@frozen
class Shot:
    i: int | None = arg("Crop to this; far cheaper than the whole view", None)
    numbers: bool = arg("Draw the numbers on it", False)
    embed: bool = arg("False: only save the file", True)
    force: bool = arg("Send it even if unchanged", False)


class ShotTool:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._last: Picture | None = None
        self._sent: dict[int | None, int] = {}
        """A hash of the last picture of each thing that the model was sent."""

    def tools(self) -> list[Tool]:
        about = "A picture of the view, or of one area. Use when text is not enough."
        return [Tool("eye_shot", about, Shot, self.shot, read_only=True)]

    async def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the last picture is now; with no picture, the point itself."""
        return await self._browser.pictures.point(self._last, x, y)

    async def shot(self, call: Call, args: Shot) -> Result:
        picture = await self._browser.pictures.take(args.i, numbers=args.numbers)
        if not self._last or self._last.document != picture.document:
            self._sent.clear()
        self._last = evolve(picture, image=evolve(picture.image, data=b""))
        image = self._browser.parts.store.keep_picture(picture.image)
        unchanged = not args.force and self._sent.get(args.i) == hash(image.data)
        size = {"width": image.width, "height": image.height}
        data = {"file": str(image.file), **size, "unchanged": unchanged}
        if unchanged:
            return Result("Unchanged since the last picture; force=true sends it again.", data)
        if not args.embed:
            return Result(f"Saved {image.width}x{image.height}: {image.file}", data)
        self._sent[args.i] = hash(image.data)
        text = f"{image.width}x{image.height}; hand_click takes x and y in this picture."
        text += " It shows only the top of a taller thing: hand_scroll for more." * picture.cut
        text += " A frame that is loading or not answering is greyed out." * picture.greyed
        return Result(text, data, (image,))
