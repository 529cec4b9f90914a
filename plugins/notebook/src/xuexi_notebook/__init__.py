"""Notes, the person's list, the journal of what happened, and the report made from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.commands import Command

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Host

XUEXI_API = 1


@hookimpl
def xuexi_add_commands(register: Callable[[Command], None]) -> None:
    register(Command("report", "Write a run's report as one HTML file.", f"{__name__}._cli:report"))
    register(Command("todo", "Show or clear what was left for you.", f"{__name__}._cli:todo"))


@hookimpl
def xuexi_start(host: Host, register: Callable[[object], None]) -> None:
    from xuexi_notebook._journal import Journal
    from xuexi_notebook._notes import Notebook

    register(Journal(host.store))
    register(Notebook(host.store))
