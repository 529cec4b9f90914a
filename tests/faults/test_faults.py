"""Each fault, in mid-call and through a whole session: a clear error, soon, and then work again."""

import asyncio
import time

import psutil
import pytest
from pytest_xuexi import until

from tests.faults.world import FAULTS, TIMEOUT_S, WELL, cause, using
from tests.gate.kit import Q1, Lead, radios
from tests.host.kit import install
from xuexi_core import open_session

SOON_S = 4
"""Twice the promise, for a loaded machine, and under every timeout that could end the wait."""


@pytest.mark.parametrize(("fault", "during", "code"), FAULTS)
async def test_a_fault_is_a_clear_error_and_the_next_call_works(world, fault, during, code):
    reply = await getattr(world, fault)(during)
    assert cause(reply) == code, reply.text
    if reply and reply.error:
        assert reply.error.hint
    assert world.took < SOON_S + (TIMEOUT_S if code == "TIMEOUT" else 0)
    await world.works()


@pytest.mark.parametrize(
    "leave", ["frameElement.remove()", "location = '/well.html'", "top.location = '/well.html'"]
)
async def test_a_page_that_goes_in_mid_batch_is_accounted_for(world, site, leave):
    questions = Q1.replace("<fieldset", f'<fieldset onchange="{leave}"')
    questions += "".join(radios(f"r{n}", f"Is {n} even?", ["Yes", "No"]) for n in range(30))
    await world.tab.show(f"<iframe src={site.add('/inner', questions)} height=400></iframe>")
    picks = [{"i": a["i"], "choose": a["options"][:1]} for a in await world.lead.areas()]
    start = time.monotonic()
    reply = await world.lead.call("hand_pick", picks=picks)
    assert time.monotonic() - start < SOON_S
    assert reply.error.category == "WORLD", reply.text
    assert picks[-1]["i"] in reply.error.details["untried"]
    await world.works()


async def test_a_page_that_froze_between_calls_times_out_once(world, site):
    await world.lead.do("hand_goto", url=site.url("/well.html"))
    await world.tab.evaluate("setTimeout(() => { navigator.sendBeacon('/begun'); for (;;); })")
    await until(lambda: site.posts)
    await world.lead.refused("TIMEOUT", "eye_see")
    await world.lead.do("eye_see")
    await world.works()


@pytest.mark.parametrize("by_the_person", [False, True])
async def test_cancelling_pauses_only_a_video_that_xuexi_started(world, site, by_the_person):
    await world.lead.do("hand_goto", url=site.url("/trouble"))
    video = "document.querySelector('video')"
    if by_the_person:
        await world.tab.send("Runtime.evaluate", expression=f"{video}.play()", userGesture=True)
    call = asyncio.create_task(world.lead.call("hand_play"))
    await world.tab.until(f"{video}.currentTime > 1")
    call.cancel()
    await asyncio.wait([call])
    assert await world.tab.evaluate(f"{video}.paused") is not by_the_person


async def test_a_plugin_that_fails_to_import_stops_acts_and_says_why(
    open_xuexi, tab, site, tmp_path, monkeypatch
):
    install(tmp_path / "packages", "cracked", "import a_module_that_is_absent")
    monkeypatch.syspath_prepend(tmp_path / "packages")
    await tab.show(WELL)
    lead = Lead(await open_xuexi("course", ["plugins=[cracked]"]))
    assert "Ring" in (await lead.do("eye_see")).text
    reply = await lead.refused("PLUGIN_NOT_LOADED", "hand_click", text="Ring")
    assert '"cracked"' in reply.text
    assert "a_module_that_is_absent" in reply.text
    assert not site.posts


@pytest.mark.browser
async def test_xuexis_own_browser_is_launched_again_and_none_is_left(site, xuexi_home):
    others = set(psutil.Process().children())
    url = site.add("/", WELL)
    async with open_session("course", overrides=["cdp.headless=true"]) as session:
        lead = Lead(session)
        await lead.do("hand_goto", url=url)
        (browser,) = set(psutil.Process().children()) - others
        site.add("/slow", "Late", delay=30)
        call = asyncio.create_task(lead.refused("BROWSER_GONE", "hand_goto", url=f"{url}slow"))
        await until(lambda: "/slow" in site.gets)
        browser.kill()
        await call
        await lead.do("hand_goto", url=url)
        await lead.do("hand_click", text="Ring")
        await until(lambda: site.posts)
    await until(lambda: not using(xuexi_home))


async def test_a_tab_that_crashes_in_mid_navigation_is_named(world):
    reply = await world.killed_renderer("hand_goto")
    assert reply.error.code == "TAB_GONE", reply.text
    assert world.took < SOON_S
    await world.works()
