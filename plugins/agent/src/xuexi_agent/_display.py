"""The terminal: a line for each step, a bar for a video, and the report.

Whatever came from a page or a model goes through :func:`plain`, and is never read as markup.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any

import rich.progress
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Reply
from xuexi_hookspecs.tools import Progress

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBERED = re.compile(r"^\[(\d{1,9})\] [a-z ]+: (.+)$", re.MULTILINE)
"""An area that an act brought up, which is in the result's text alone."""
_WITH_A_BAR = frozenset({"hand_play", "hand_read"})
"""Other tools may ask the person something in this terminal, which a live line would overwrite."""
_QUOTED = {"hand_click": "text", "hand_goto": "url", "hand_note": "text", "eye_list": "find"}
_LABELS_KEPT = 5000
_INDENT = 5


def plain(text: str, style: str = "") -> Text:
    return Text(_CONTROL.sub("", text), style=style, overflow="fold")


class Display:
    def __init__(self, console: Console | None = None) -> None:
        self._console = console or Console(highlight=False)
        self._labels: dict[str, str] = {}
        self._steps = 0

    def heading(self, text: str) -> None:
        self._console.print()
        self._console.print(plain(text, "bold"))

    def say(self, text: str) -> None:
        if text.strip():
            self._console.print(plain(text.strip()), soft_wrap=True)

    def notice(self, text: str) -> None:
        self._console.print(plain(text, "yellow"), soft_wrap=True)

    def hint(self, text: str) -> None:
        self._console.print(plain(text, "dim"), soft_wrap=True)

    def ring(self) -> None:
        self._console.bell()

    def thinking(self, model: str) -> AbstractContextManager[Any]:
        if not self._console.is_terminal:
            return nullcontext()
        return self._console.status(plain(f"{model} is thinking", "dim"), refresh_per_second=6)

    @contextmanager
    def calling(
        self, tool: str, arguments: Mapping[str, Any]
    ) -> Iterator[Callable[[Progress], None]]:
        """Show a call as it begins, and give the function to which it reports progress."""
        self._step(tool, self._subject(tool, arguments))
        with ExitStack() as stack:
            yield self._bar(stack) if tool in _WITH_A_BAR else self._stages()

    def answered(self, reply: Reply) -> None:
        if reply.error:
            self._failure(reply.error)
        elif reply.data.get("stopped_by") and not reply.data.get("finished"):
            self._detail(f"stopped by: {reply.data['stopped_by']}", "yellow")
        self.learn((int(i), label) for i, label in _NUMBERED.findall(reply.text))
        if isinstance(confirm := reply.data.get("confirm"), int):
            self.learn([(confirm, "the page's confirmation")])
        for things in (reply.data.get("areas"), reply.data.get("items")):
            if isinstance(things, list | tuple):
                self.learn((t["i"], t["label"]) for t in things if "i" in t and "label" in t)

    def learn(self, labels: Iterable[tuple[int, str]]) -> None:
        if len(self._labels) > _LABELS_KEPT:
            self._labels.clear()
        self._labels.update((str(i), label) for i, label in labels)

    def refused(self, tool: str, error: XuexiError) -> None:
        self._step(tool, "")
        self._failure(error)

    def report(self, summary: Mapping[str, Any]) -> None:
        tokens = [
            f"{model}: {use['input']:,} in, {use['output']:,} out"
            for model, use in summary["tokens"].items()
        ]
        self._section("Done", "green", summary["done"])
        if summary["done"]:
            self._detail(summary["caveat"], "dim", indent=2)
        self._section("Needs you", "yellow", summary["needs_you"])
        self._section("Skipped", "", summary["skipped"])
        self._section("Tokens used", "", tokens)

    def table(self, rows: Iterable[Iterable[Text]]) -> None:
        grid = Table.grid(padding=(0, 1))
        for row in rows:
            grid.add_row(*row)
        self._console.print(Padding.indent(grid, 2))

    def _section(self, heading: str, colour: str, lines: list[str]) -> None:
        title = Text(heading, f"bold {colour}")
        self._console.print(title if lines else Text.assemble(title, (": none", "not bold dim")))
        if lines:
            self.table((Text("-"), plain(line)) for line in lines)

    def _step(self, tool: str, subject: str) -> None:
        self._steps += 1
        number = Text(f"{self._steps:4} ", "dim")
        line = Text.assemble(number, plain(f"{tool:12}", "cyan"), plain(" ".join(subject.split())))
        self._console.print(line, no_wrap=True, overflow="ellipsis")

    def _failure(self, error: XuexiError) -> None:
        self._detail(f"{error.code}: {error.message}", "red")

    def _detail(self, text: str, style: str, indent: int = _INDENT) -> None:
        self._console.print(Padding.indent(plain(text, style), indent))

    def _subject(self, tool: str, arguments: Mapping[str, Any]) -> str:
        """What a call is about. Never what it types, which may be a secret."""
        if quoted := arguments.get(_QUOTED.get(tool, "")) or arguments.get("action"):
            return str(quoted)
        batch = arguments.get("picks") or arguments.get("writes")
        parts = [p for p in batch if isinstance(p, dict)] if isinstance(batch, list) else []
        if len(parts) > 1:
            return f"{len(parts)} answers"
        about = parts[0] if parts else arguments
        return self._labels.get(str(about.get("i", about.get("submit"))), "")

    def _bar(self, stack: ExitStack) -> Callable[[Progress], None]:
        bar = rich.progress.Progress(
            rich.progress.TextColumn(" " * (_INDENT - 1)),
            rich.progress.BarColumn(),
            rich.progress.TaskProgressColumn(),
            rich.progress.TimeElapsedColumn(),
            console=self._console,
            auto_refresh=False,
            transient=True,
            disable=not self._console.is_terminal,
        )
        task = bar.add_task("", total=None)
        if not bar.disable:
            stack.enter_context(bar)
        return lambda now: bar.update(task, completed=now.done, total=now.total, refresh=True)

    def _stages(self) -> Callable[[Progress], None]:
        shown: set[str] = set()

        def show(progress: Progress) -> None:
            if progress.label not in shown:
                shown.add(progress.label)
                self._detail(progress.label, "dim")

        return show
