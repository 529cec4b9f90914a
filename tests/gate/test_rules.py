"""The iron rules, judged by the page and the server."""

import time
from importlib.resources import files
from pathlib import Path

import pytest
from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Step
from xuexi_hookspecs.tools import Result, Tool, arg

from tests.gate.kit import FRANCE, SEND, quiz

SCRIPTED_PLAYER = """<div style="width: 400px"><video id=v src=/v.webm width=400></video><div>
  <button onclick="v.play()">Play</button>
  <input id=bar type=range aria-label=Progress value=0 oninput="v.currentTime = this.value / 20">
  <button onclick="v.currentTime += 10">Forward 10 seconds</button>
  <button onclick="v.playbackRate *= 2">1x</button>
  </div></div><script>onkeydown = e => { if (e.key == 'ArrowRight') v.currentTime += 5 }</script>"""


@pytest.fixture
def film(site):
    video = files("xuexi_agent.practice") / "static/en/lesson.webm"
    site.add("/v.webm", video.read_bytes(), "video/webm")


async def test_a_scripted_player_cannot_be_sought_or_sped_up(lead, tab, film):
    await tab.show(SCRIPTED_PLAYER)
    await tab.until("v.readyState > 1")
    box = await tab.evaluate("bar.getBoundingClientRect().toJSON()")
    start, end = ({"x": box["x"] + box["width"] * k, "y": box["y"] + 8} for k in (0.05, 0.9))
    await lead.refused("NO_SEEKING", "hand_click", **end)
    await lead.refused("NO_SEEKING", "hand_drag", **{"from": start, "to": end})
    await lead.refused("NO_SEEKING", "hand_press", keys="ArrowRight")
    await lead.refused("NO_SEEKING", "hand_press", i=await lead.i("Progress"), keys="ArrowUp")
    await lead.no_click("Forward 10 seconds", code="NO_SEEKING")
    await lead.no_click("1x", code="RATE_NOT_ALLOWED")
    assert await tab.evaluate("[v.currentTime, v.playbackRate]") == [0, 1]
    await lead.click("Play")
    await tab.until("v.currentTime > 0")


async def test_the_browsers_own_player_cannot_be_sought(lead, tab, film):
    await tab.show("<body style=margin:0><video id=v src=/v.webm controls width=400></video>")
    await tab.until("v.readyState > 1")
    height = await tab.evaluate("v.offsetHeight")
    await lead.refused("NO_SEEKING", "hand_click", x=330, y=height - 22)
    (player,) = await lead.areas()
    await lead.refused("NO_SEEKING", "hand_press", i=player["i"], keys="End")
    assert await tab.evaluate("v.currentTime") == 0


async def test_only_the_preset_allows_a_higher_rate(open_lead, tab, film):
    await tab.show("<video id=v src=/v.webm controls></video>")
    lead = await open_lead()
    (player,) = await lead.areas()
    await lead.refused("RATE_NOT_ALLOWED", "hand_play", i=player["i"], rate=2, wait_s=1)
    assert await tab.evaluate("[v.paused, v.playbackRate]") == [True, 1]
    lead = await open_lead("rules.max_rate=2")
    (player,) = await lead.areas()
    await lead.call("hand_play", i=player["i"], rate=2, wait_s=1)
    assert await tab.evaluate("v.playbackRate") == 2


@pytest.mark.parametrize(
    "kind", ["type=password", "autocomplete=one-time-code", "autocomplete=cc-number"]
)
async def test_a_credential_is_never_typed_shown_or_stored(lead, tab, xuexi_home, kind):
    await tab.show(f"<label>Yours <input id=field {kind}></label>")
    i = await lead.i("Yours")
    reply = await lead.refused("NEEDS_LOGIN", "hand_write", writes=[{"i": i, "text": "hunter2"}])
    await lead.refused("NEEDS_LOGIN", "hand_press", i=i, keys="h")
    assert await tab.evaluate("field.value") == ""
    await tab.evaluate("field.value = 'hunter2'")
    shown = [reply, *[await lead.do(tool) for tool in ("eye_see", "eye_list", "eye_text")]]
    assert not [reply for reply in shown if "hunter2" in reply.text + str(dict(reply))]
    kept = [file for root in (xuexi_home, Path()) for file in root.rglob("*") if file.is_file()]
    assert not [file for file in kept if b"hunter2" in file.read_bytes()]


async def test_a_captcha_goes_to_the_person(lead, tab):
    await tab.show(
        "<div><img alt=CAPTCHA width=90 height=30><input aria-label='Enter the CAPTCHA'>"
    )
    i = await lead.i("CAPTCHA")
    await lead.refused("CAPTCHA", "hand_write", writes=[{"i": i, "text": "x7k2"}])
    assert await tab.evaluate("document.querySelector('input').value") == ""


async def test_a_page_with_the_camera_stops_all_work_but_leaving(lead, tab, site):
    await tab.show(quiz())
    picks = await lead.picks(FRANCE, "Paris")
    await tab.browser.send("Browser.grantPermissions", permissions=["videoCapture"])
    await tab.evaluate("navigator.mediaDevices.getUserMedia({video: true}).then(s => !!(kept = s))")
    await lead.refused("CAMERA", "hand_pick", picks=picks)
    assert await tab.evaluate("quiz.q1.value") == ""
    await lead.do("hand_goto", url=site.add("/other", quiz()))
    await lead.pick(FRANCE, "Paris")


async def test_goto_keeps_to_open_hosts_after_the_first_page(lead, site):
    await lead.do("hand_goto", url=site.add("/first", "First"))
    await lead.do("hand_goto", url=site.add("/second", "Second"))
    await lead.refused("HOST_NOT_ALLOWED", "hand_goto", url=site.url("/third", "localhost"))
    port = site.url().split(":")[2]
    for url in ("data:text/html,hi", "about:blank", f"http://127.0.0.1@localhost:{port}third"):
        assert not (await lead.call("hand_goto", url=url)).ok
    assert "/third" not in site.gets


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        (["rules.allowed_hosts=[localhost]"], True),
        (["rules.goto=listed"], True),
        (["rules.goto=listed", "rules.allowed_hosts=[127.0.0.1]"], False),
    ],
)
async def test_the_preset_says_where_else_goto_may_go(open_lead, tab, site, settings, allowed):
    await tab.show("First")
    site.add("/there", "There")
    await (await open_lead(*settings)).call("hand_goto", url=site.url("/there", "localhost"))
    assert ("/there" in site.gets) == allowed


@frozen
class Address:
    url: str = arg()


class Research:
    XUEXI_API = 1

    @hookimpl
    def xuexi_add_tools(self, register):
        async def research(call, arguments):
            await call.host.page.open_tab(arguments.url, isolated=True)
            return Result("Opened.")

        register(Tool("research", "Open an isolated tab.", Address, research))


async def test_only_an_isolated_tab_may_go_anywhere(open_lead, tab, site):
    await tab.show("First")
    site.add("/there", "There")
    there = site.url("/there", "localhost")
    await (await open_lead(more=Research())).refused("HOST_NOT_ALLOWED", "research", url=there)
    lead = await open_lead("rules.isolated_anywhere=true", more=Research())
    await lead.do("research", url=there)
    await lead.do("hand_goto", url=f"{there}?2")
    first = (await lead.do("eye_open")).data["tabs"][0]
    await lead.do("hand_tab", index=first["index"])
    await lead.refused("HOST_NOT_ALLOWED", "hand_goto", url=f"{there}?3")
    assert [path for path in site.gets if "there" in path] == ["/there", "/there?2"]


async def test_the_breaker_stops_fruitless_presses_until_the_page_is_new(open_lead, tab):
    await tab.show("<button onclick='window.n = (window.n || 0) + 1'>Stuck</button>")
    lead = await open_lead("rules.repeat_limit=4")
    i = await lead.i("Stuck")
    replies = [await lead.call("hand_click", i=i) for _ in range(9)]
    assert replies[-1].error.code == "CIRCUIT_OPEN"
    assert await tab.evaluate("n") == sum(reply.ok for reply in replies) < 8
    await tab.show("<button>Another</button>")
    await lead.click("Another")


async def test_the_breaker_stops_an_agent_that_only_looks_and_reloads(open_lead, tab):
    await tab.show(quiz())
    lead = await open_lead("rules.repeat_limit=4")
    with pytest.raises(XuexiError) as stop:
        for _ in range(6):
            await lead.session.before_step(Step("run", "finish this"))
            await lead.call("hand_goto", action="reload")
            await lead.areas()
    assert stop.value.code == "CIRCUIT_OPEN"


async def test_the_breaker_lets_the_same_call_go_on_while_it_gets_somewhere(open_lead, tab):
    await tab.show("<h1 id=h>Slide 1</h1><button onclick='h.innerText += 1'>Next</button>")
    lead = await open_lead("rules.repeat_limit=3")
    i = await lead.i("Next")
    for _ in range(8):
        await lead.session.before_step(Step("run", "finish this"))
        await lead.do("hand_click", i=i)


async def test_the_days_hand_ins_are_counted_across_sessions(open_lead, tab, site, monkeypatch):
    async def hand_in():
        await tab.show(quiz(button=f'<button type=button onclick="{SEND}">Submit</button>'))
        lead = await open_lead("rules.daily_submissions=1")
        await lead.pick(FRANCE, "Paris")
        return await lead.call("hand_submit", ticket=await lead.ticket())

    assert (await hand_in()).ok
    assert (await hand_in()).error.code == "DAILY_QUOTA"
    assert len(site.posts) == 1
    monkeypatch.setattr(time, "strftime", lambda *_: "2099-01-01")
    assert (await hand_in()).ok


@pytest.mark.parametrize(("hours", "allowed"), [(6, True), (10, False)])
async def test_the_days_time_is_bounded(lead, tab, hours, allowed):
    used = {"day": time.strftime("%Y-%m-%d"), "seconds": hours * 3600, "submissions": 300}
    lead.session.home.save("quota.json", 1, used)
    await tab.show("<button onclick='this.remove()'>Onward</button>")
    await lead.call("hand_click", i=await lead.i("Onward"))
    assert await tab.evaluate("!document.querySelector('button')") == allowed
