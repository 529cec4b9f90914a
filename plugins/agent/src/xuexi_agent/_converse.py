"""The agent on behalf of another plugin's command, such as a tutor's."""

from __future__ import annotations

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Prompt, Session

from xuexi_agent._agent import Agent
from xuexi_agent._display import Display
from xuexi_agent._interrupt import Interrupted, interruptible
from xuexi_agent._journal import new_run_id

RECOVERABLE = frozenset({"MODEL_FAILED", "STEP_BUDGET", "TOKEN_BUDGET"})
FAREWELLS = frozenset({"exit", "quit"})


async def converse(session: Session, request: str, interactive: bool) -> None:
    display, name = Display(), new_run_id()
    agent = Agent(session, session.model(), display, name)
    session.record("run", id=name, goal=request)
    said: str | None = request
    while said:
        try:
            display.say(await interruptible(agent.work(said)))
        except Interrupted:
            display.notice("Interrupted.")
        except XuexiError as error:
            if not (interactive and error.code in RECOVERABLE):
                raise
            display.notice(str(error))
        said = await _next_request(session) if interactive and session.person.reachable else None


async def _next_request(session: Session) -> str | None:
    while True:
        try:
            answers = await interruptible(session.person.ask("", [Prompt("You (exit to leave)")]))
        except Interrupted:
            return None
        if answers is None:
            return None
        if said := " ".join(answers[0]).strip():
            return None if said.lower() in FAREWELLS else said
