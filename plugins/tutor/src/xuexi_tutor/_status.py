"""What `xuexi edu status` shows."""

from __future__ import annotations

import re
from datetime import datetime

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from xuexi_tutor._files.document import one_line
from xuexi_tutor._progress import Progress

BAR = 20


def show(console: Console, progress: Progress, *, active: bool) -> None:
    total = len(progress.modules)
    filled = BAR * progress.done // max(1, total)
    title = Text.assemble(_text(progress.title, "bold"), (" (active)" if active else "", "dim"))
    bar = Text.assemble(("█" * filled, "green"), ("░" * (BAR - filled), "dim"))
    console.print(title, bar, f"{progress.done}/{total} modules", sep="  ")
    if total:
        console.print(Padding(_modules(progress), (0, 0, 0, 2)))
    if progress.weak:
        console.print("  Weak spots", style="bold")
        console.print(Padding(_weak_spots(progress), (0, 0, 0, 4)))
    if progress.due:
        console.print(f"  Reviews due: {progress.due}. Run `xuexi edu review`.", style="yellow")
    elif progress.next_due:
        console.print(f"  No reviews due. The next is at {moment(progress.next_due)}.")
    console.print(_text(f"  {progress.course.path()}", "dim"), soft_wrap=True)


def moment(when: datetime) -> str:
    return f"{when.astimezone():%Y-%m-%d %H:%M}"


def _modules(progress: Progress) -> Table:
    table = Table.grid(padding=(0, 2))
    for module in progress.modules:
        last = progress.last_quiz(module)
        sign = "✓" if module.done else "→" if module is progress.next else "·"
        style = "dim" if not last else "green" if last.passed else "red"
        table.add_row(_text(f"{sign} {module.label}"), _text(progress.standing(module), style))
    return table


def _weak_spots(progress: Progress) -> Table:
    table = Table.grid(padding=(0, 2))
    for card in progress.weak:
        question = _text(one_line(card.question.question))
        question.truncate(120, overflow="ellipsis")
        table.add_row(_text(card.module, "dim"), question, _text(f"missed {card.misses}×", "red"))
    return table


def _text(words: str, style: str = "") -> Text:
    """Words from a file or a model can hold neither markup nor a terminal's escapes."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", words), style)
