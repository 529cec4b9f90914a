"""Asking on a local page, where there is no terminal."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen
from xuexi_hookspecs.services import Prompt, Socket
from xuexi_hookspecs.tools import arg

from xuexi_core.person.formulas import pieces
from xuexi_core.person.phrases import phrases_for
from xuexi_core.person.site import serve
from xuexi_core.values.mistakes import MistakeError
from xuexi_core.values.structure import structure

RETURN_S = 10.0
"""A page that was closed, and has not come back in so long, was dismissed."""

Answers = list[tuple[str, ...]] | None


@frozen
class _Sent:
    answers: list[list[int] | str] | None = arg("Options' indexes or a text; null dismisses")


async def ask_on_page(
    title: str, prompts: Sequence[Prompt], intro: str, tell: Callable[[str], None]
) -> Answers:
    """Each prompt's answer, or None if the person dismisses or closes the page."""
    phrases = phrases_for(title, prompts)
    form = _Form(prompts, _content(title, prompts, intro, phrases))
    async with serve(Path(__file__).with_name("ask"), form.talk) as site:
        site.show()
        tell(phrases["waiting"].format(url=site.url))
        return await form.outcome


class _Form:
    def __init__(self, prompts: Sequence[Prompt], content: Mapping[str, Any]) -> None:
        self._prompts = prompts
        self._content = content
        self._pages = 0
        self._abandoned: asyncio.TimerHandle | None = None
        self.outcome: asyncio.Future[Answers] = asyncio.get_running_loop().create_future()

    async def talk(self, socket: Socket) -> None:
        self._pages += 1
        if self._abandoned:
            self._abandoned.cancel()
        try:
            await socket.send(self._content)
            async for message in socket:
                await self._receive(message, socket)
        finally:
            self._pages -= 1
            if not self._pages and not self.outcome.done():
                self._abandoned = self.outcome.get_loop().call_later(RETURN_S, self._settle, None)

    async def _receive(self, message: Any, socket: Socket) -> None:
        try:
            sent = structure(message, _Sent, kindly=False).answers
            answers = None if sent is None else self._read(sent)
        except (MistakeError, ValueError):
            return
        if not self.outcome.done():
            await socket.send({"ended": "dismissed" if answers is None else "sent"})
            self._settle(answers)

    def _read(self, sent: list[list[int] | str]) -> Answers:
        return [_answer(prompt, given) for prompt, given in zip(self._prompts, sent, strict=True)]

    def _settle(self, answers: Answers) -> None:
        if not self.outcome.done():
            self.outcome.set_result(answers)


def _answer(prompt: Prompt, given: list[int] | str) -> tuple[str, ...]:
    if isinstance(given, str) and not prompt.options:
        return (given.strip(),) if given.strip() else ()
    if isinstance(given, list) and (prompt.multi or len(given) <= 1):
        chosen = tuple(option for index, option in enumerate(prompt.options) if index in given)
        if len(chosen) == len(given):
            return chosen
    raise ValueError("not an answer to this prompt")


def _content(
    title: str, prompts: Sequence[Prompt], intro: str, phrases: Mapping[str, str]
) -> dict[str, Any]:
    shown = [
        {
            "text": pieces(prompt.text),
            "options": [pieces(option) for option in prompt.options],
            "multi": prompt.multi,
            "images": [
                f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"
                for image in prompt.images
            ],
        }
        for prompt in prompts
    ]
    return {"title": title, "intro": pieces(intro), "prompts": shown, "phrases": dict(phrases)}
