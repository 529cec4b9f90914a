"""The text of the page or of one thing on it: Markdown, a PDF's pages, or a video's captions."""

from __future__ import annotations

import asyncio
import html
import io
import re
from collections.abc import Iterable

from xuexi_hookspecs.errors import XuexiError

from xuexi_core.browser.parts import Parts
from xuexi_core.browser.records import Json, clock

MAX_PDF_BYTES = 100_000_000
MAX_CAPTION_BYTES = 5_000_000

_FRAME_MARK = re.compile("\0([^\0]*)\0")
_CUE = re.compile(r"^(?:(\d+):)?(\d\d):(\d\d)[.,]\d+ +-->.*\n((?:.+\n?)*)", re.MULTILINE)


class Texts:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pdf = (("", ""), "")
        """The last PDF's document and address, and its text, which is asked for page by page."""

    async def read(self, i: int | None) -> str:
        parts = self._parts
        if i is not None:
            ref = await parts.aiming.ref(i)
            answer = await parts.sandbox.on(ref, "readText")
            if "captions" in answer:
                return await self._captions(ref.frame, answer["captions"])
        if i is None or _FRAME_MARK.search(answer["text"]):
            await parts.eyes.look()  # finds frames and closed shadow roots
            _, frames = await parts.eyes.each_frame(
                lambda frame: parts.sandbox.call_in(frame, None, "readText", None)
            )
            texts = {frame: found.value for frame, found in frames.items()}
            if i is None:
                return await self._fill(parts.link.top, texts[parts.link.top], texts)
            return await self._fill(ref.frame, answer, texts)
        return await self._fill(ref.frame, answer, {})

    async def _fill(self, frame: str, answer: Json, frames: dict[str, Json]) -> str:
        """A frame's text, with that of its child frames in their places."""
        if answer["pdf"]:
            try:
                return await self._pdf_text(frame, answer["document"], answer["pdf"])
            except XuexiError as error:
                if not answer["text"]:
                    raise
                if error.code == "TOO_LARGE":
                    answer = {"text": f"[Not read whole. {error.message}]\n\n{answer['text']}"}
        pieces = _FRAME_MARK.split(answer["text"])
        for n in range(1, len(pieces), 2):
            child = pieces[n]
            pieces[n] = await self._fill(child, frames[child], frames) if child in frames else ""
        return "".join(pieces).strip()

    async def _fetch(self, frame: str, url: str, limit: int) -> bytes:
        content: bytes = await self._parts.link.ask(
            "xuexi_fetch", frame=frame, url=url, limit=limit
        )
        return content

    async def _pdf_text(self, frame: str, document: str, url: str) -> str:
        if self._pdf[0] != (document, url):
            content = await self._fetch(frame, url, MAX_PDF_BYTES)
            self._pdf = ((document, url), await asyncio.to_thread(_pdf_pages, content))
        return self._pdf[1]

    async def _captions(self, frame: str, found: Json) -> str:
        if found.get("cues"):
            return _transcript(found["cues"])
        if not found.get("url"):
            hint = "A question about what it says or shows is for the person: hand_note."
            raise XuexiError("WORLD", "NO_CAPTIONS", "This media has no captions.", hint)
        content = await self._fetch(frame, found["url"], MAX_CAPTION_BYTES)
        text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        return _transcript(
            (int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds), words)
            for hours, minutes, seconds, words in _CUE.findall(text)
        )


def _transcript(cues: Iterable[tuple[float, str]]) -> str:
    """Captions in paragraphs of half a minute, each with its time."""
    paragraphs: list[tuple[float, list[str]]] = []
    for start, words in cues:
        if not paragraphs or start - paragraphs[-1][0] >= 30:
            paragraphs.append((start, []))
        paragraphs[-1][1].extend(html.unescape(re.sub(r"<[^>]*>", "", words)).split())
    return "\n\n".join(f"[{clock(start)}] {' '.join(words)}" for start, words in paragraphs)


def _pdf_pages(content: bytes) -> str:
    import pypdf

    try:
        pages = [page.extract_text().strip() for page in pypdf.PdfReader(io.BytesIO(content)).pages]
    except Exception as error:  # a damaged file can fail anywhere in the parser
        message = f"The PDF's text cannot be read: {error}"
        raise XuexiError("WORLD", "NO_TEXT", message, "Look at it with eye_shot.") from error
    blank = "(no text on this page; eye_shot shows it)"
    return "\n\n".join(f"## Page {n}\n\n{text or blank}" for n, text in enumerate(pages, 1))
