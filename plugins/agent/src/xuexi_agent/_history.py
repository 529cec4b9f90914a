"""What the model is sent.

Providers cache a history's unchanged beginning, so this only grows, and is cut back seldom and by
a lot: dropping one old picture a turn would spoil the cache every turn.
"""

from __future__ import annotations

import json
from collections.abc import Sequence

from attrs import evolve
from xuexi_hookspecs.models import Message, ToolCall

MOST_PICTURES = 12
PICTURES_KEPT = 2
PICTURE_TOKENS = 1100
BYTES_PER_TOKEN = 3
"""On the safe side for English, and for Chinese."""
REQUESTS_KEPT = 4

PICTURE_GONE = "\n[The picture is no longer kept. Take it again with force if you need it.]"
CUT_SHORT = "Interrupted. It is not known how far this came: look before you act."


class History:
    def __init__(self, limit_tokens: int) -> None:
        self._limit = limit_tokens
        self._messages: list[Message] = []
        self._requests: list[str] = []

    @property
    def messages(self) -> Sequence[Message]:
        return tuple(self._messages)

    def ask(self, request: str, background: str = "") -> None:
        """Add what the user wants. Unlike ``background``, it outlasts a cutting back."""
        for call in self._unanswered():
            self.add(Message("tool", CUT_SHORT, answers=call))
        self._requests.append(request)
        self.add(Message("user", f"{request}\n\n{background}".strip()))

    def add(self, message: Message) -> None:
        self._messages.append(message)

    def trim_pictures(self) -> None:
        """Past the limit, keep only the newest few, and any that the model has yet to see."""
        if sum(len(message.images) for message in self._messages) <= MOST_PICTURES:
            return
        seen = self._messages[: self._turns()[-1]]
        pictured = [index for index, message in enumerate(seen) if message.images]
        for index in pictured[:-PICTURES_KEPT]:
            message = self._messages[index]
            self._messages[index] = evolve(message, images=(), text=message.text + PICTURE_GONE)

    @property
    def full(self) -> bool:
        return sum(map(_tokens, self._messages)) > self._limit and len(self._turns()) > 2

    def cut_back(self, so_far: str) -> None:
        """Replace the older turns, whole, by the user's requests and an account of the work."""
        turns = self._turns()
        start = turns[-1]
        room = self._limit // 4 - sum(map(_tokens, self._messages[start:]))
        for earlier in reversed(turns[1:-1]):
            room -= sum(map(_tokens, self._messages[earlier:start]))
            if room < 0:
                break
            start = earlier
        first, *later = self._requests
        parts = [first, *later[-REQUESTS_KEPT:], "[Earlier turns were dropped for room.]", so_far]
        self._messages[:start] = [Message("user", "\n\n".join(filter(None, parts)))]

    def _turns(self) -> list[int]:
        return [index for index, message in enumerate(self._messages) if message.role != "tool"]

    def _unanswered(self) -> Sequence[ToolCall]:
        if not self._messages:
            return ()
        turn, *results = self._messages[self._turns()[-1] :]
        return turn.calls[len(results) :]


def _tokens(message: Message) -> int:
    extra = json.dumps(message.extra, ensure_ascii=False) if message.extra else ""
    text = "".join([message.text, extra, *(call.arguments for call in message.calls)])
    size = len(text.encode("utf-8", "replace"))
    return size // BYTES_PER_TOKEN + PICTURE_TOKENS * len(message.images)
