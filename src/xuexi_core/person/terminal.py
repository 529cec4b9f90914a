"""Asking in the terminal. Questions go to standard error, so standard output can be piped."""

from __future__ import annotations

import asyncio
import re
import signal
import sys
import unicodedata
from collections.abc import Mapping, Sequence

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from xuexi_hookspecs.services import Prompt, Store

from xuexi_core.person.phrases import phrases_for
from xuexi_core.wording import inert


class _CtrlCError(Exception):
    """Stands in for ``KeyboardInterrupt``, which would tear the event loop down from within."""


async def ask_in_terminal(
    title: str, prompts: Sequence[Prompt], intro: str, store: Store
) -> list[tuple[str, ...]] | None:
    """Each prompt's answer, or None if the person ends the input."""
    _discard_typed_ahead()
    terminal = _Terminal(phrases_for(title, prompts), store)
    if title:
        terminal.say(f"\n{title}", "bold")
    if intro:
        terminal.say(intro)
    try:
        return [
            await terminal.ask(prompt, f"[{n}/{len(prompts)}] " if len(prompts) > 1 else "")
            for n, prompt in enumerate(prompts, 1)
        ]
    except EOFError:
        return None
    except _CtrlCError:
        signal.raise_signal(signal.SIGINT)  # the program's own handler decides what Ctrl-C means
        await asyncio.sleep(0.25)  # a cancellation takes several turns to get here through a wait
        return None


def read_choice(typed: str, prompt: Prompt) -> tuple[str, ...] | None:
    """The options that ``typed`` names by number or in full; None if it names none."""
    words = re.findall(r"[^\s,;、]+", _plain(typed))
    numbers = {str(n): option for n, option in enumerate(prompt.options, 1)}
    if all(word in numbers for word in words) and (prompt.multi or len(words) <= 1):
        return tuple(option for number, option in numbers.items() if number in words)
    return tuple(option for option in prompt.options if _plain(option) == _plain(typed))[:1] or None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


class _Terminal:
    def __init__(self, phrases: Mapping[str, str], store: Store) -> None:
        self._phrases = phrases
        self._store = store
        self._output = create_output(sys.__stderr__)
        if isinstance(self._output, Vt100_Output):
            self._output.enable_cpr = False  # a one-line prompt has no use for the cursor's row
        self._session: PromptSession[str] = PromptSession(
            "> ",
            input=create_input(sys.__stdin__),
            output=self._output,
            interrupt_exception=_CtrlCError,
        )

    def say(self, text: str, style: str = "") -> None:
        print_formatted_text(FormattedText([(style, inert(text))]), output=self._output)

    async def ask(self, prompt: Prompt, number: str) -> tuple[str, ...]:
        self.say(f"\n{number}{prompt.text}")
        for image in prompt.images:
            file = image.file or self._store.keep_picture(image).file
            self.say(f"  {self._phrases['picture']}: {file}")
        for n, option in enumerate(prompt.options, 1):
            self.say(f"  {n}) {' '.join(option.split())}")
        kind = "text" if not prompt.options else "several" if prompt.multi else "one"
        self.say(self._phrases[f"type_{kind}"], "ansibrightblack")
        while True:
            typed = (await self._session.prompt_async(handle_sigint=False)).strip()
            if not prompt.options:
                return (typed,) if typed else ()
            if (chosen := read_choice(typed, prompt)) is not None:
                return chosen
            self.say(self._phrases[f"bad_{kind}"].format(count=len(prompt.options)), "ansired")


def _discard_typed_ahead() -> None:
    """Keys pressed before the question was shown must not answer it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(0, termios.TCIFLUSH)
    clear_typeahead(create_input(sys.__stdin__))
