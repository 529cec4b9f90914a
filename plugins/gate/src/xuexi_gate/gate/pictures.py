"""Pictures for reviewers that show nothing of what the lead picked.

Nothing is taken of a question once it has been answered, since a page may restyle even the stem
by what is chosen.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Image

from xuexi_gate.gate import sameness
from xuexi_gate.gate.ledger import Entry, Picture
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.sketches import Sketches


class Pictures:
    def __init__(self, host: Host, sketches: Sketches) -> None:
        self._host = host
        self._sketches = sketches
        self._taken: dict[int, str] = {}
        self._through: Sheet | None = None
        """A sheet of which there is nothing left to take."""

    async def take_blank(self, sheet: Sheet) -> None:
        """Take the choice questions as they look before any is touched.

        All at once, since after a pick the pointer may rest on another question.
        """
        if sheet is self._through:
            return
        self._taken = {i: key for i, key in self._taken.items() if sheet.keys.get(i) == key}
        picks = {i: entry for i, entry in sheet.questions.items() if entry.kind == "pick"}
        fresh = {
            i: entry
            for i, entry in picks.items()
            if i not in self._taken and not entry.entered and (entry.blank or not entry.pictures)
        }
        photograph = {i for i, entry in fresh.items() if entry.pictured}
        # A question that came with an answer is taken by its stem, which does not show it.
        for stem in (False, True):
            numbers = {i for i, entry in fresh.items() if entry.blank is not stem}
            with _if_possible():
                photograph.update(await self._sketches.take(numbers, sheet, stem=stem))
        for i in sorted(photograph):
            await self._photograph(i, fresh[i], sheet)
        self._taken |= {i: e.key for i, e in fresh.items() if e.pictures or not e.pictured}
        lacking = any(entry.pictured and not entry.pictures for entry in picks.values())
        self._through = None if lacking else sheet

    def kept(self, entry: Entry) -> tuple[Image, ...]:
        return tuple(
            Image(file.read_bytes(), picture.media_type, picture.width, picture.height, file)
            for picture in entry.pictures
            if (file := Path(picture.file)).is_file()
        )

    async def for_review(
        self, entries: Sequence[Entry], close: Collection[str], sheet: Sheet
    ) -> dict[str, tuple[Image, ...]]:
        """Each question's pictures, by key. Those in ``close`` get their close-ups too."""
        if any(not (entry.entered or entry.pictures) for entry in entries):
            await self.take_blank(sheet)
        images = {
            e.key: self.kept(e)[: None if e.key in close else int(e.pictured)] for e in entries
        }
        drawn = [e.key for e in entries if e.key in close and not (e.pictured or images[e.key])]
        with _if_possible():
            painted = await self._sketches.paint(drawn, sheet)
            images |= {key: (image,) for key, image in painted.items()}
        return images

    async def _photograph(self, i: int, entry: Entry, sheet: Sheet) -> None:
        stems = (False, True) if entry.blank and entry.pictured else (not entry.blank,)
        images = []
        for stem in stems:
            with _if_possible():
                image = await self._host.page.picture(i, stem=stem)
                images.append(self._host.home.keep_picture(image))
        if images:
            _attach(entry, images)
            sheet.ledger.save(entry)


@contextmanager
def _if_possible() -> Iterator[None]:
    """A question may be hidden or too large. A reviewer that needs its picture will be absent."""
    try:
        yield
    except XuexiError as error:
        if error.category == "TOOL":
            raise


def _attach(entry: Entry, images: list[Image]) -> None:
    pictures = tuple(Picture(str(m.file), m.media_type, m.width, m.height) for m in images)
    if entry.pictured and entry.pictures[:1] != pictures[:1]:
        sameness.reopen(entry)
    entry.pictures = pictures
