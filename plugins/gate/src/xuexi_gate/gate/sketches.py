"""Close-ups of text questions, drawn from notes that were taken before the first pick."""

from __future__ import annotations

import base64
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from xuexi_hookspecs.page import Script
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Image

from xuexi_gate.gate import identity
from xuexi_gate.gate.tracker import Sheet

VERSION = 1
FILE = "gate/sketches.jsonl"
MOST_BYTES = 8 * 2**20
"""Past this the file is begun anew. Only the attempt under way needs it."""
_SCRIPT = Script(Path(__file__).parents[1] / "js" / "sketch.js")


class Sketches:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def take(self, numbers: Collection[int], sheet: Sheet, *, stem: bool) -> list[int]:
        """Note how questions look now. Gives those that only a photograph would be true to."""
        found: dict[int, str] = {}
        for i in numbers:
            if i not in found:  # One call covers its whole frame.
                found |= dict(await self._host.page.run(_SCRIPT, "sketch", not stem, i=i))
        drawn = {sheet.keys[i]: found[i] for i in numbers if found.get(i, "") not in {"", "null"}}
        if drawn:
            self._keep(drawn, sheet)
        return [i for i in numbers if found.get(i) == "null"]

    async def paint(self, keys: Collection[str], sheet: Sheet) -> dict[str, Image]:
        """The close-ups of those questions that have been sketched, whichever page is shown."""
        images = {}
        for key, notes in self._find(set(keys), sheet).items():
            data, width, height = await self._host.page.run(_SCRIPT, "paint", notes)
            image = Image(base64.b64decode(data), "image/png", width, height)
            images[key] = self._host.home.keep_picture(image)
        return images

    def _keep(self, drawn: Mapping[str, str], sheet: Sheet) -> None:
        home = self._host.home
        with suppress(FileNotFoundError):
            if home.path(FILE).stat().st_size > MOST_BYTES:
                home.write(FILE, b"", durable=False)
        home.append(FILE, VERSION, {"site": _site(sheet), "drawn": drawn}, durable=False)

    def _find(self, keys: set[str], sheet: Sheet) -> dict[str, str]:
        found: dict[str, str] = {}
        for record in self._host.home.records(FILE, VERSION, newest_first=True) if keys else ():
            if record["site"] == _site(sheet):
                found = {key: record["drawn"][key] for key in keys & record["drawn"].keys()} | found
            if len(found) == len(keys):
                break
        return found


def _site(sheet: Sheet) -> str:
    return identity.digest(identity.site(sheet.view.url))
