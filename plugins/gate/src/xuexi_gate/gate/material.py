"""What the lesson taught, for reviewers: many questions cannot be answered without it.

The gate reads documents and captions itself, so the lead has no say in their wording.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Area
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Result

from xuexi_gate.gate import identity
from xuexi_gate.gate.sheet import Sheet
from xuexi_gate.gate.sketches import Sketches
from xuexi_gate.gate.tracker import Tracker

MOST_CHARACTERS = 30_000
MOST_SOURCES = 6
_SOURCES = frozenset({"document", "media"})


class Material:
    def __init__(self, host: Host, tracker: Tracker, sketches: Sketches) -> None:
        self._sketches = sketches
        self._host = host
        self._tracker = tracker
        self._site = ""
        self._texts: dict[str, None] = {}
        """What was last read or played on that site, oldest first."""

    @hookimpl
    async def xuexi_after_result(self, call: Call, result: Result) -> None:
        """Keep a source once it has been worked, since its quiz may be on another page."""
        sheet = self._tracker.sheet
        if sheet and call.tool.name in {"hand_read", "hand_play"} and result.data.get("finished"):
            await self._keep([a for a in sheet.view.areas if a.i == result.data["i"]], sheet)

    async def for_review(self, keys: Sequence[str], sheet: Sheet) -> str:
        """The text round some questions, the sources on this page, and those worked before it.
        They have claim to the room in that order."""
        await self._keep([a for a in sheet.view.areas if a.kind in _SOURCES][:MOST_SOURCES], sheet)
        kept: list[str] = []
        room = MOST_CHARACTERS
        for text in reversed(dict.fromkeys([*self._texts, *self._sketches.prose(keys, sheet)])):
            if text and room > 0:
                kept.insert(0, text[:room])
                room -= len(text)
        return "\n\n---\n\n".join(kept)

    async def _keep(self, areas: list[Area], sheet: Sheet) -> None:
        if (site := identity.site(sheet.view.url)) != self._site:
            self._site, self._texts = site, {}
        answered = {sheet.areas[i].document for i, e in sheet.questions.items() if e.entered}
        for area in areas:
            # Its text now could show what is picked.
            if area.holds_answers or (area.kind == "document" and area.document in answered):
                continue
            with suppress(XuexiError):  # a video without captions, for one
                text = (await self._host.page.text(area.i))[:MOST_CHARACTERS]
                self._texts.pop(text, None)
                self._texts[text] = None
        self._texts = dict.fromkeys([text for text in self._texts if text][-MOST_SOURCES:])
