"""Whatever cuts a hand-in off, it is called unknown, and the server gets it once at most."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from pytest_xuexi import until

from tests.gate.kit import FRANCE, SEND, Lead, quiz

ROOT = Path(__file__).parents[2]
PAGE = quiz(button=f'<button type=button onclick="{SEND}">Submit</button>')
SENT = [("/handin", "q1=Paris")]


class Remote:
    """A session in another process."""

    def __init__(self, process):
        self.process = process

    async def call(self, tool, arguments):
        self.process.stdin.write(json.dumps([tool, arguments]).encode() + b"\n")
        reply = json.loads(await self.process.stdout.readline())
        error = reply.get("error") and SimpleNamespace(**reply["error"])
        return SimpleNamespace(**{**reply, "error": error})


@pytest.fixture
async def remote(chromium, tab):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-B", "-m", "tests.faults.host", chromium.endpoint),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
    )
    yield Lead(Remote(process))
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()


async def in_flight(lead, tab, site):
    site.add("/handin", "Received", delay=30)
    await tab.show(PAGE)
    await lead.pick(FRANCE, "Paris")
    call = asyncio.create_task(lead.call("hand_submit", ticket=await lead.ticket()))
    await until(lambda: site.posts)
    return call


async def test_after_kill_9_the_next_process_knows_and_does_not_retry(remote, open_lead, tab, site):
    await remote.do("hand_note", tag="general", text="Acknowledged")
    call = await in_flight(remote, tab, site)
    remote.session.process.kill()
    await asyncio.gather(call, return_exceptions=True)

    lead = await open_lead()
    opened = await lead.do("eye_open")
    assert "outcome is unknown" in opened.text
    assert "Acknowledged" in opened.text
    await lead.no_ticket("OUTCOME_UNKNOWN")
    await lead.no_click("Submit")
    await lead.do("hand_goto", action="reload")
    await lead.pick(FRANCE, "Paris")
    await lead.no_ticket("OUTCOME_UNKNOWN")
    assert site.posts == SENT


@pytest.mark.parametrize("fault", ["killed browser", "dropped socket", "closed tab"])
async def test_losing_the_page_in_mid_submit_is_unknown(world, site, fault):
    lead, tab = world.lead, world.tab
    call = await in_flight(lead, tab, site)
    if fault == "killed browser":
        world.chromium.process.kill()
    elif fault == "dropped socket":
        world.relay.cut()
    else:
        await tab.browser.send("Target.closeTarget", targetId=tab.id)
    reply = await call
    assert reply.error and reply.error.code == "OUTCOME_UNKNOWN", reply.text
    assert world.bench.facts("submitted") == []
    assert "cut off" in world.bench.facts("pending")[0]["text"]
    await world.new_tab()
    await lead.do("hand_goto", url=site.add("/again", PAGE))
    await lead.pick(FRANCE, "Paris")
    await lead.no_ticket("OUTCOME_UNKNOWN")
    assert site.posts == SENT


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="limits another process's files")
async def test_with_a_full_disk_nothing_is_sent_and_work_goes_on_after(remote, tab, site):
    """The kernel refuses every write to a file, as it does when there is no space."""
    await tab.show(PAGE)
    await remote.pick(FRANCE, "Paris")
    ticket = await remote.ticket()
    process = psutil.Process(remote.session.process.pid)
    room = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
    await remote.refused("DISK_FAILED", "hand_submit", ticket=ticket)
    await remote.refused("DISK_FAILED", "hand_note", tag="general", text="Refused")
    assert (await remote.area(FRANCE))["chosen"] == ["Paris"]
    assert not (await remote.call("hand_click", text="Submit")).ok
    assert site.posts == []

    process.rlimit(psutil.RLIMIT_FSIZE, room)
    await remote.do("hand_note", tag="general", text="Kept")
    notes = (await remote.do("eye_open")).text
    assert "Kept" in notes and "Refused" not in notes and "unknown" not in notes
    await remote.submit()
    assert site.posts == SENT
