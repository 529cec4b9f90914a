"""The pieces that every piece of work on the page is made from."""

from __future__ import annotations

from xuexi_hookspecs.services import Store

from xuexi_core.browser.aiming import Aiming
from xuexi_core.browser.changes import Changes
from xuexi_core.browser.eyes import Eyes
from xuexi_core.browser.hands import Hands
from xuexi_core.browser.link import Link
from xuexi_core.browser.numbers import Numbers
from xuexi_core.browser.sandbox import Sandbox
from xuexi_core.dispatch import Dispatcher


class Parts:
    def __init__(self, dispatcher: Dispatcher, store: Store) -> None:
        self.dispatcher = dispatcher
        self.store = store
        self.numbers = Numbers(store)
        self.link = Link(dispatcher, self._forget)
        self.sandbox = Sandbox(self.link)
        self.eyes = Eyes(dispatcher, self.link, self.sandbox, self.numbers)
        self.changes = Changes(self.link, self.sandbox, self.eyes)
        self.aiming = Aiming(self.link, self.sandbox, self.numbers)
        self.hands = Hands(dispatcher, self.link, self.sandbox, self.aiming)

    def _forget(self, frame_or_tab: str) -> None:
        self.numbers.forget(frame_or_tab)
        self.sandbox.forget(frame_or_tab)
