"""The host with the real driver and real Chromium."""

import asyncio
import json
import socket
from importlib.metadata import entry_points

import pytest
from xuexi_hookspecs.tools import Result

from tests.host.kit import plugin, tool, xuexi
from xuexi_core.host import plugins

BUTTON = "<button onclick='window.presses = (window.presses ?? 0) + 1; this.append(1)'>Go</button>"
DRIVER_ALONE = {"driver": "cdp"}


async def test_the_core_runs_with_every_plugin_but_the_driver_uninstalled(
    tab, open_xuexi, monkeypatch
):
    only_cdp = entry_points(group="xuexi", name="cdp")
    monkeypatch.setattr(plugins, "entry_points", lambda group: only_cdp)
    await tab.show(BUTTON)
    session = await open_xuexi("course", ["disable=[rules, gate, notebook]"])
    assert (await session.call("hand_click", {"text": "Go"})).ok
    assert await tab.evaluate("window.presses") == 1


@pytest.mark.parametrize(
    ("guard", "code"),
    [
        (plugin(start=lambda: 1 / 0), "PLUGIN_NOT_LOADED"),
        (plugin(before_action=lambda: 1 / 0), "GUARD_FAILED"),
    ],
)
async def test_a_broken_guard_stops_the_hands_and_not_the_eyes(tab, open_xuexi, guard, code):
    await tab.show(BUTTON)
    session = await open_xuexi(DRIVER_ALONE, plugins={"guard": guard})
    assert "Go" in (await session.call("eye_list")).text
    assert (await session.call("hand_click", {"text": "Go"})).error.code == code
    assert await tab.evaluate("window.presses") is None


async def test_parallel_and_nested_calls_all_land(tab, open_xuexi):
    async def twice(call, arguments):
        for _ in range(2):
            await call.host.use("hand_click", {"i": button})
        return Result("")

    await tab.show(BUTTON)
    session = await open_xuexi(DRIVER_ALONE, plugins={"p": plugin(tool(twice, browser=True))})
    button = (await session.call("eye_list")).data["items"][0]["i"]
    replies = await asyncio.gather(*[session.call("twice") for _ in range(3)])
    assert [reply.error for reply in replies] == [None] * 3
    assert await tab.evaluate("window.presses") == 6


async def test_what_the_page_did_meanwhile_heads_the_next_result_even_an_error(tab, open_xuexi):
    await tab.show(BUTTON)
    session = await open_xuexi(DRIVER_ALONE)
    await session.call("eye_see")
    url = await tab.show("Elsewhere")
    await session.page.tabs()  # a round trip, after which the driver has heard of the navigation
    reply = await session.call("hand_click", {"text": "Go"})
    assert url in reply.text.partition(f"{reply.error.category} {reply.error.code}")[0]


def connection(endpoint):
    ran = xuexi("--set", f"cdp.endpoint={endpoint}", "doctor", "--json")
    return next(c for c in json.loads(ran.stdout)["checks"] if c["name"] == "eye_open")


async def test_the_doctor_connects_and_names_a_browsers_owner(chromium, tab, open_xuexi):
    assert (await asyncio.to_thread(connection, chromium.endpoint))["status"] == "ok"
    async with (await open_xuexi(DRIVER_ALONE)).page.hold():
        busy = await asyncio.to_thread(connection, chromium.endpoint)
    assert busy["status"] == "warn"
    assert "is using this browser" in busy["detail"]


def test_the_doctor_says_what_to_do_when_no_browser_answers():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        check = connection(f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert check["status"] == "fail"
    assert check["fix"]
