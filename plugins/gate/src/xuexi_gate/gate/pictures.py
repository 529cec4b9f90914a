"""Pictures for reviewers that show nothing of what the lead picked."""

from __future__ import annotations

from pathlib import Path

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Image

from xuexi_gate.gate.ledger import Entry, Picture
from xuexi_gate.gate.tracker import Sheet


class Pictures:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._taken: dict[int, str] = {}

    async def take_blank(self, sheet: Sheet) -> None:
        """Photograph the blank questions that text does not carry, before any is touched.

        All at once, since after a pick the pointer may rest on another question.
        """
        self._taken = {i: key for i, key in self._taken.items() if sheet.keys.get(i) == key}
        for i in sheet.pictured:
            if (entry := sheet.question(i)) and entry.kind == "pick" and i not in self._taken:
                stems: tuple[bool, ...] = (False, True) if entry.blank else ()
                if not (entry.blank or entry.entered or entry.pictures):
                    stems = (True,)  # It came with an answer, which its stem does not show.
                images = [image for stem in stems if (image := await self._take(i, stem=stem))]
                if images:
                    self._taken[i] = entry.key
                    _attach(entry, images)
                    sheet.ledger.save(entry)

    def kept(self, entry: Entry) -> tuple[Image, ...]:
        return tuple(
            Image(file.read_bytes(), picture.media_type, picture.width, picture.height, file)
            for picture in entry.pictures
            if (file := Path(picture.file)).is_file()
        )

    async def for_review(self, entry: Entry, sheet: Sheet, *, close: bool) -> tuple[Image, ...]:
        """None is taken after a pick, since a page may restyle even the stem by what is chosen."""
        if entry.pictured and not (entry.entered or entry.pictures):
            await self.take_blank(sheet)
        kept = self.kept(entry)
        return kept if close else kept[:1]

    async def _take(self, i: int, *, stem: bool) -> Image | None:
        try:
            return self._host.home.keep_picture(await self._host.page.picture(i, stem=stem))
        except XuexiError as error:
            if error.category == "TOOL":
                raise
            return None  # Hidden or too large. A reviewer that needs the picture will be absent.


def _attach(entry: Entry, images: list[Image]) -> None:
    pictures = tuple(Picture(str(m.file), m.media_type, m.width, m.height) for m in images)
    # The same words over another picture may be another question, so agreement does not carry
    # over. A dispute does, or a redraw would be a fresh roll of the dice.
    if entry.pictures[:1] != pictures[:1] and not entry.tried:
        entry.first, entry.second, entry.approved = {}, {}, None
    entry.pictures = pictures
