"""A run: work that has a journal of its own, stops cleanly and ends with one report."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Session

from xuexi_agent import _journal
from xuexi_agent._agent import Agent, shown_call
from xuexi_agent._display import Display
from xuexi_agent._interrupt import Interrupted, interruptible

FINISHED, STOPPED, INTERRUPTED = 0, 1, 130
"""Exit statuses."""

Work = Callable[[], Coroutine[Any, Any, str]]


class Run:
    def __init__(self, session: Session, options: Sequence[str], name: str | None = None) -> None:
        self.session = session
        self.name = name or _journal.new_run_id()
        self.display = Display()
        self._options = options

    def command(self, *words: str) -> str:
        """A command line that has this run's global options."""
        return shlex.join(["xuexi", *self._options, *words])

    async def conduct(self, goal: str, work: Work, **facts: Any) -> int:
        """Do the work, which gives the model's last words, and report however it ends."""
        self.session.record("run", id=self.name, goal=goal, **facts)
        try:
            status, why, said = FINISHED, "Finished.", await interruptible(work())
        except Interrupted:
            status, why, said = INTERRUPTED, "Stopped with Ctrl-C.", ""
        except XuexiError as error:
            status, why, said = STOPPED, f"{error.code}: {error}", ""
        self.display.say(said)
        if status != FINISHED:
            self.display.notice(why)
        self.session.record("run_ended", why=why, said=said)
        if summary := await _journal.summary(self.session):
            self.display.heading("Report")
            self.display.report(summary)
            self.display.hint(f"With every step and picture: {self.command('report', '--open')}")
        return status

    async def visit(self, url: str) -> None:
        if all(tool.name != "hand_goto" for tool in self.session.tools):  # the preset hides it
            await self.session.use("hand_goto", {"url": url})
            return
        reply = await shown_call(self.session, self.display, "hand_goto", {"url": url})
        if reply.error:
            raise reply.error

    async def pursue(self, goal: str, background: str = "") -> str:
        """Give a goal to a model with a fresh context."""
        agent = Agent(self.session, self.session.model(), self.display, self.name)
        said = await agent.work(goal, background, past_logins=True)
        await self.picture()
        return said

    async def picture(self) -> None:
        """Keep the page as the work left it, for the report."""
        await self.session.call("eye_shot", {"embed": False})
