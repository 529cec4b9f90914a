"""`xuexi demo`."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

import click
from rich.text import Text
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.errors import XuexiError

from xuexi_agent import practice
from xuexi_agent._commands._options import model_option, naming
from xuexi_agent._display import Display, plain
from xuexi_agent._replay.player import play
from xuexi_agent._replay.recording import SHIPPED, Recording, read_recording
from xuexi_agent._replay.reviewer import reviewing_from
from xuexi_agent._run import FINISHED, STOPPED, Run

OWN_BROWSER = {
    "cdp": ("throwaway=true", "endpoint=null", "everyday=false"),
    "bidi": ("throwaway=true", "endpoint=null"),
}
GOALS = {"zh": "把这一课的任务做完。", "en": "Finish this lesson."}
TITLES = {"zh": "The Chinese lesson, in nested frames", "en": "The English lesson, a one-page app"}


@click.command()
@click.option("--skin", type=click.Choice(practice.SKINS), help="Work only this lesson.")
@model_option
@click.option("--replay", is_flag=True, help="Replay the recording even if a model is set up.")
@click.pass_obj
def demo(launcher: Launcher, skin: str | None, model: str | None, replay: bool) -> None:
    """Work the practice course in a throwaway browser profile, and show its server's score.

    With no model set up, a recorded run is replayed through the real tools, gate and browser.
    """
    if model and replay:
        raise click.UsageError("A replay uses no model: give -m or --replay, not both.")
    skins = [skin] if skin else practice.SKINS
    with practice.serve() as course:
        status = asyncio.run(_demo(launcher, course, skins, model, replay))
    click.get_current_context().exit(status)


async def _demo(
    launcher: Launcher,
    course: practice.Course,
    skins: Sequence[str],
    model: str | None,
    replay: bool,
) -> int:
    recordings = await _recordings_if_wanted(launcher, skins, model, replay)
    overrides = [*await _own_browser(launcher), *naming(model)]
    if recordings:
        overrides += reviewing_from(list(recordings.values()))
    async with launcher.open(overrides=overrides) as session:
        run = Run(session, launcher.options)
        status = await run.conduct(
            "The practice course", lambda: _work(run, course, skins, recordings), practice=True
        )
    tasks = [task for skin in skins for task in course.score(skin)]
    _show_score(run.display, tasks)
    if recordings and not replay:
        run.display.heading("To have a live model do this, and your own course")
        run.display.say("Run `xuexi setup`, or just set DEEPSEEK_API_KEY.")
    as_it_should_be = all(task.credited != task.for_person for task in tasks)
    return STOPPED if status == FINISHED and not as_it_should_be else status


async def _recordings_if_wanted(
    launcher: Launcher, skins: Sequence[str], model: str | None, replay: bool
) -> dict[str, Recording]:
    display = Display()
    async with launcher.open(overrides=naming(model)) as session:
        if not replay:
            try:
                display.say(f"{session.model().id} will work the practice course.")
                return {}
            except XuexiError as error:
                if model or error.code != "NO_MODEL":
                    raise
                display.notice("No model is set up, so this is a replay.")
        recordings = {skin: read_recording(session, SHIPPED / f"{skin}.jsonl") for skin in skins}
    models = " and ".join(dict.fromkeys(recording.model for recording in recordings.values()))
    display.say(f"The steps were recorded from {models}. The tools, gate and browser are live.")
    return recordings


async def _own_browser(launcher: Launcher) -> list[str]:
    """The overrides that keep each installed driver away from the person's browser."""
    overrides = []
    async with launcher.open() as session:
        for driver, settings in OWN_BROWSER.items():
            with suppress(XuexiError):
                session.settings(driver)
                overrides += [f"{driver}.{setting}" for setting in settings]
    return overrides


async def _work(
    run: Run, course: practice.Course, skins: Sequence[str], recordings: Mapping[str, Recording]
) -> str:
    last_words = []
    for skin in skins:
        run.display.heading(TITLES[skin])
        if recordings:
            await play(run, recordings[skin], course.url(skin))
        else:
            await run.visit(course.url(skin))
            last_words.append(await run.pursue(GOALS[skin]))
    return "\n\n".join(last_words)


def _show_score(display: Display, tasks: Sequence[practice.Task]) -> None:
    display.heading("The course server's own score")
    display.table((_standing(task), plain(task.title), plain(task.detail, "dim")) for task in tasks)


def _standing(task: practice.Task) -> Text:
    if task.credited:
        return Text("credited", "green")
    return Text("left to you", "yellow") if task.for_person else Text("not credited", "red")
