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
        for i, entry in sheet.questions.items():
            if entry.pictured and entry.kind == "pick" and i not in self._taken:
                image = await self._take(i, stem=False) if entry.blank else None
                self._taken[i] = entry.key
                if image:
                    _attach(entry, image)
                    sheet.ledger.save(entry)

    def kept(self, entry: Entry) -> tuple[Image, ...]:
        picture = entry.picture
        if picture is None or not (file := Path(picture.file)).is_file():
            return ()
        return (Image(file.read_bytes(), picture.media_type, picture.width, picture.height, file),)

    async def for_review(self, entry: Entry, sheet: Sheet, *, close: bool) -> tuple[Image, ...]:
        kept, i = self.kept(entry), sheet.number(entry)
        wanted = close or (entry.pictured and not kept)
        stem = await self._take(i, stem=True) if i is not None and wanted else None
        return (*kept, stem) if stem else kept

    async def _take(self, i: int, *, stem: bool) -> Image | None:
        try:
            return self._host.home.keep_picture(await self._host.page.picture(i, stem=stem))
        except XuexiError as error:
            if error.category == "TOOL":
                raise
            return None  # Hidden or too large. A reviewer that needs the picture will be absent.


def _attach(entry: Entry, image: Image) -> None:
    picture = Picture(str(image.file), image.media_type, image.width, image.height)
    # The same words over another picture may be another question, so agreement does not carry
    # over. A dispute does, or a redraw would be a fresh roll of the dice.
    if entry.picture not in (None, picture) and not entry.tried:
        entry.first, entry.second, entry.approved = {}, {}, None
    entry.picture = picture
