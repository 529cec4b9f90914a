"""Notes on questions, taken before the first pick: how each looks, and the text round them.

A close-up is painted from them if a question is disputed.
"""

from __future__ import annotations

import base64
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Script
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Image

from xuexi_gate.gate import identity, sameness
from xuexi_gate.gate.sheet import Sheet

VERSION = 1
FILE = "gate/sketches.jsonl"
MOST_BYTES = 8 * 2**20
"""Past this the file is begun anew. Only the attempt under way needs it."""
MOST_PROSE = 30_000
_YOU = re.compile(r"\byour?\b|[你您]", re.IGNORECASE)
_PHOTOGRAPH = "null"
_SCRIPT = Script(Path(__file__).parents[1] / "js" / "sketch.js")


class Sketches:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def take(self, numbers: Collection[int], sheet: Sheet, *, stem: bool) -> list[int]:
        """Note how questions look now. Gives those that only a photograph would be true to."""
        entries = [sheet.ledger.entries[key] for key in sheet.keys.values()]
        # Once a question is answered, the text round it may tell how.
        untouched = not any(entry.entered or entry.locked for entry in entries)
        found: dict[int, str] = {}
        for i in numbers:
            if i in found:  # One call covers a whole frame.
                continue
            most = MOST_PROSE * untouched
            rows, text = await self._host.page.run(_SCRIPT, "sketch", not stem, most, i=i)
            prose = [*await self._panes(i, sheet), _without_recaps(text, sheet)] if most else None
            found |= {n: notes for n, notes, _ in rows}
            looks = {sheet.keys[n]: look for n, _, look in rows if n in numbers}
            drawn = {sheet.keys[n]: notes for n, notes, _ in rows if n in numbers}
            self._keep({"site": _site(sheet), "drawn": drawn, "prose": prose})
            sameness.compare(looks, prose, sheet.ledger)
        return [i for i in numbers if found.get(i) == _PHOTOGRAPH]

    def prose(self, keys: Collection[str], sheet: Sheet) -> list[str]:
        """What the pages of these questions said beside them."""
        records = (record for record in self._records(sheet) if record["prose"] is not None)
        newest = _newest(keys, records).values()
        return list(dict.fromkeys(text for record in newest for text in record["prose"]))

    async def paint(self, keys: Collection[str], sheet: Sheet) -> dict[str, Image]:
        """The close-ups of those questions that have been sketched, whichever page is shown."""
        images = {}
        for key, record in _newest(keys, self._records(sheet)).items():
            if (notes := record["drawn"][key]) in {"", _PHOTOGRAPH}:
                continue
            data, width, height = await self._host.page.run(_SCRIPT, "paint", notes)
            image = Image(base64.b64decode(data), "image/png", width, height)
            images[key] = self._host.home.keep_picture(image)
        return images

    async def _panes(self, i: int, sheet: Sheet) -> list[str]:
        """The documents that share a question's frame, where a script could write a pick."""
        texts = []
        for area in sheet.view.areas:
            beside = area.kind == "document" and area.document == sheet.areas[i].document
            if beside and not area.holds_answers:
                with suppress(XuexiError):
                    texts.append((await self._host.page.text(area.i))[:MOST_PROSE])
        return texts

    def _keep(self, record: dict[str, Any]) -> None:
        home = self._host.home
        with suppress(FileNotFoundError, NotADirectoryError):
            if home.path(FILE).stat().st_size > MOST_BYTES:
                home.write(FILE, b"", durable=False)
        home.append(FILE, VERSION, record, durable=False)

    def _records(self, sheet: Sheet) -> Iterator[Any]:
        site, records = _site(sheet), self._host.home.records(FILE, VERSION, newest_first=True)
        return (record for record in records if record["site"] == site)


def _without_recaps(text: str, sheet: Sheet) -> str:
    """Leave out a line that may tell the reader what they picked on an earlier screen."""
    answered = (entry for entry in sheet.ledger.of(sheet.attempt) if entry.entered)
    options = {core for entry in answered for core in identity.cores(entry.options or ()).values()}
    return "\n".join(
        line
        for line in text.splitlines()
        if not (len(line) < 200 and _YOU.search(line) and any(each in line for each in options))
    )


def _newest(keys: Collection[str], records: Iterator[Any]) -> dict[str, Any]:
    """The first record of each question that has one, in the questions' order."""
    wanted, found = set(keys), dict[str, Any]()
    while wanted and (record := next(records, None)):
        found |= dict.fromkeys(wanted & record["drawn"].keys(), record)
        wanted -= found.keys()
    return {key: found[key] for key in keys if key in found}


def _site(sheet: Sheet) -> str:
    return identity.digest(identity.site(sheet.view.url))
