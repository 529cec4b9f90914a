"""`xuexi run`."""

from __future__ import annotations

import asyncio

import attrs
import click
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.errors import XuexiError

from xuexi_agent import _journal
from xuexi_agent._commands._options import allowing, model_option, naming, web_address
from xuexi_agent._run import FINISHED, Run

LAST_RUN = "last-run.json"
VERSION = 1
RESUMED = (
    "You were stopped part-way and are now carrying on. Look at the page first: "
    "it may have changed, and what was under way may be half done."
)


@attrs.frozen
class Plan:
    """All that `--resume` needs beside the journal.

    The conversation is not kept: its numbers die with the process, and it may hold a secret.
    """

    id: str
    goal: str
    url: str | None = None
    model: str | None = None


@click.command()
@click.argument("goal", nargs=-1)
@click.option("--url", type=web_address, metavar="URL", help="Go there first.")
@model_option
@click.option("--resume", is_flag=True, help="Carry on this workspace's last run.")
@click.pass_obj
def run(
    launcher: Launcher, goal: tuple[str, ...], url: str | None, model: str | None, resume: bool
) -> None:
    """Have the model work towards GOAL, from the page that is open in xuexi's browser.

    \b
      xuexi run "finish this page"
      xuexi run --resume

    Ctrl-C stops it cleanly. With --resume, GOAL adds to the earlier one.
    """
    wanted = " ".join(goal).strip()
    if not (wanted or resume):
        raise click.UsageError('Say what to do, as in: xuexi run "finish this page"')
    plan = Plan(_journal.new_run_id(), wanted, url, model)
    if resume:
        last = asyncio.run(_last_plan(launcher))
        plan = Plan(last.id, f"{last.goal}\n{wanted}".strip(), url or last.url, model or last.model)
    click.get_current_context().exit(asyncio.run(_run(launcher, plan, url, resume)))


async def _last_plan(launcher: Launcher) -> Plan:
    async with launcher.open() as session:
        saved = session.store.load(LAST_RUN, VERSION)
        if saved is None:
            problem = f"There is no run to resume in {session.workspace}."
            raise XuexiError("USAGE", "NO_RUN", problem, "Start one with `xuexi run GOAL`.")
        return session.structure(saved, Plan, LAST_RUN)


async def _run(launcher: Launcher, plan: Plan, url: str | None, resumed: bool) -> int:
    overrides = [*naming(plan.model), *await allowing(launcher, plan.url)]
    async with launcher.open(overrides=overrides) as session:
        model = session.model()
        session.store.save(LAST_RUN, VERSION, attrs.asdict(plan))
        run = Run(session, launcher.options, plan.id)

        async def work() -> str:
            if url:
                await run.visit(url)
            background = f"{RESUMED}\n{await _journal.so_far(session)}" if resumed else ""
            return await run.pursue(plan.goal, background)

        run.display.heading(plan.goal)
        status = await run.conduct(plan.goal, work, model=model.id)
        if status != FINISHED:
            run.display.hint(f"To carry on: {run.command('run', '--resume')}")
        return status
