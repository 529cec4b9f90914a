"""The person at the machine, reached without passing through the model."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Prompt, Site, Socket, Store

from xuexi_core.person.screen import has_screen
from xuexi_core.wording import inert


class Person:
    """Implements :class:`xuexi_hookspecs.services.Person`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._terminal = asyncio.Lock()

    @property
    def reachable(self) -> bool:
        """Whether there is a terminal or a screen to ask on."""
        return _has_terminal() or has_screen()

    def tell(self, text: str) -> None:
        """Show a line on standard error."""
        if sys.stderr:
            with suppress(OSError, ValueError):  # whoever started us may have closed it
                print(inert(text), file=sys.stderr, flush=True)

    async def ask(
        self, title: str, prompts: Sequence[Prompt], *, intro: str = ""
    ) -> list[tuple[str, ...]] | None:
        """Ask in the terminal, or else on a local page."""
        if _has_terminal():
            from xuexi_core.person.terminal import ask_in_terminal

            async with self._terminal:
                return await ask_in_terminal(title, prompts, intro, self._store)
        if has_screen():
            from xuexi_core.person.form import ask_on_page

            return await ask_on_page(title, prompts, intro, self.tell)
        message = "There is no terminal and no screen on which to ask the person."
        hint = "Tell the user what is needed; xuexi can ask when run in a terminal or on a desktop."
        raise XuexiError("TOOL", "NO_PERSON", message, hint)

    def serve(
        self, folder: Path, on_socket: Callable[[Socket], Awaitable[None]]
    ) -> AbstractAsyncContextManager[Site]:
        """Serve a folder as a local page."""
        from xuexi_core.person.site import serve

        return serve(folder, on_socket)


def _has_terminal() -> bool:
    """Standard input that is no terminal belongs to someone else, such as an MCP client."""
    return all(s and not s.closed and s.isatty() for s in (sys.__stdin__, sys.__stderr__))
