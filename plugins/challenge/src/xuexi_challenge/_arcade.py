"""The page, its switch, and the queue of challenges that wait for the person."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import asdict, evolve
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host, Site, Socket

from xuexi_challenge import _preferences
from xuexi_challenge._replies import reply
from xuexi_challenge._rhythm import Rhythm
from xuexi_challenge._settings import Language, Outcome, Settings

if TYPE_CHECKING:
    from xuexi_challenge._quiz import Examiner
    from xuexi_challenge._round import Occasion, Round

TICK_S = 0.03
OPENING_S = 15
"""How long a window may take to appear, before its address is printed as well."""


class Arcade:
    """The newest page to connect is the one that plays."""

    def __init__(self, host: Host, settings: Settings) -> None:
        self.on = settings.enabled
        self.on_switch: list[Callable[[bool], None]] = []
        self._host = host
        self._settings = settings
        self._queue: list[Round] = []
        self._result: dict[str, Any] | None = None
        self._preferences = _preferences.Preferences(language=settings.language)
        self._browser_language: Language | None = None
        self._site: Site | None = None
        self._socket: Socket | None = None
        self._is_invited = False
        self._opened_at: float | None = None
        self._starting = asyncio.Lock()
        self._closing = AsyncExitStack()

    def language(self, request: str = "") -> Language:
        guess: Language = "zh" if re.search("[\u4e00-\u9fff]", request) else "en"
        return self._preferences.language or self._browser_language or guess

    async def open(self) -> None:
        """Serve the page and show it, the first time."""
        async with self._starting:
            if self._site is None:
                saved = _preferences.load(self._host)
                self._preferences = evolve(
                    saved, language=self._settings.language or saved.language
                )
                serving = self._host.person.serve(Path(__file__).with_name("page"), self._talk)
                self._site = await self._closing.enter_async_context(serving)
                self._invite()

    async def aclose(self) -> None:
        await self._closing.aclose()

    async def challenge(self, difficulty: float, request: str, occasion: Occasion) -> Outcome:
        """Wait in the queue, then for the person. Cancelling withdraws the challenge."""
        from xuexi_challenge._round import Round

        round_ = Round(difficulty, request, occasion, self._examiner, self._settings)
        self._queue.append(round_)
        try:
            await self.open()
            await self._show()
            while not round_.outcome:
                if round_ is self._queue[0]:
                    await self._attend(round_)
                await asyncio.sleep(TICK_S)
            if round_.begun:
                self._is_invited = False
                self._result = round_.view() | self._ending(round_.outcome)
            return round_.outcome
        finally:
            self._queue.remove(round_)
            await self._show()

    @cached_property
    def _examiner(self) -> Examiner:
        from xuexi_challenge._banks import load_banks
        from xuexi_challenge._quiz import Examiner

        return Examiner(self._host, load_banks(self._host, self._settings))

    def _ending(self, outcome: Outcome) -> dict[str, Any]:
        said = "" if outcome == "passed" else reply(outcome, self.language(), self._settings)
        return {"outcome": outcome, "reply": said}

    async def _attend(self, round_: Round) -> None:
        if not round_.begun:
            round_.begin()
            if not (self._socket or self._is_invited):
                self._invite()
            await self._show()
        if self._opened_at and time.monotonic() - self._opened_at > OPENING_S:
            self._opened_at = None
            self._tell_address()
        await self._show_marks(round_)
        round_.check(connected=self._socket is not None)

    def _invite(self) -> None:
        self._is_invited = True
        if self._site and self._settings.open and self._site.show():
            self._opened_at = time.monotonic()
        else:
            self._tell_address()

    def _tell_address(self) -> None:
        if self._site:
            words = "挑战页面：" if self.language() == "zh" else "The challenge page is at "
            self._host.person.tell(words + self._site.url)

    async def _talk(self, socket: Socket) -> None:
        older = self._socket
        self._seat(socket)
        try:
            if older:
                await older.send({"type": "replaced"})
            async for message in socket:
                if socket is self._socket and isinstance(message, dict):
                    await self._receive(message)
        finally:
            if socket is self._socket:
                self._seat(None)

    def _seat(self, socket: Socket | None) -> None:
        self._socket, self._is_invited, self._opened_at = socket, False, None
        if self._queue and isinstance(game := self._queue[0].game, Rhythm):
            game.let_go()

    async def _receive(self, message: dict[str, Any]) -> None:
        try:
            match message:
                case {"type": "hello", "language": str(tag)}:
                    self._browser_language = "zh" if tag.startswith("zh") else "en"
                case {"type": "switch", "on": bool(on)} if on != self.on:
                    self._switch(on)
                case {"type": "prefer", "changes": dict(changes)}:
                    self._preferences = _preferences.change(self._host, self._preferences, changes)
                case {"type": "seen", "result": name} if (
                    self._result and name == self._result["id"]
                ):
                    self._result = None
                case {"round": str(name)} if self._queue and name == self._queue[0].id:
                    self._queue[0].receive(message)
                    if message.get("type") == "key":
                        await self._show_marks(self._queue[0])
                        return
        except XuexiError as error:  # a full disk must not cost the person their game
            self._host.person.tell(str(error))
        await self._show()

    def _switch(self, on: bool) -> None:
        self.on = on
        for round_ in [] if on else self._queue:
            round_.end("switched_off")
        for listener in self.on_switch:
            listener(on)

    async def _show_marks(self, round_: Round) -> None:
        if isinstance(round_.game, Rhythm) and (news := round_.game.news()) and self._socket:
            await self._socket.send(news)

    async def _show(self) -> None:
        if self._socket:
            first = next((round_ for round_ in self._queue if round_.begun), None)
            state = {
                "type": "state",
                "on": self.on,
                **asdict(self._preferences),
                "language": self.language(),
                "round": first.view() if first else None,
                "waiting": max(len(self._queue) - 1, 0),
                "result": self._result,
            }
            await self._socket.send(state)
