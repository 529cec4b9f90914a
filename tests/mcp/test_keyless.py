"""Handing in from an MCP host with no API key, through the real process. The lead is a script."""

import json
import re
import shlex
import sys

import pytest
from pytest_xuexi import until
from pytest_xuexi.browser import Chromium

from tests.gate.kit import FRANCE, quiz
from tests.mcp.client import connect

PARIS = json.dumps({"verdicts": [{"n": 1, "choose": ["Paris"], "uncertain": False}]})
HANDED_IN = [("/handin", "q1=Paris")]


@pytest.fixture
async def host(user, chromium, tab):
    """Starts `xuexi mcp` on a quiz, with these reviewers and nothing else set up."""
    assert not [name for name in user.env if "KEY" in name]
    await tab.show(quiz())

    def start(*reviewers):
        settings = [f"cdp.endpoint={chromium.endpoint}", f"gate.reviewers={json.dumps(reviewers)}"]
        user.options = [word for each in (*settings, "call_limit_s=4") for word in ("--set", each)]
        return connect(user)

    return start


async def say(client, tool, **arguments):
    return (await client.call_tool(tool, arguments)).content[0].text


async def answer(client, city):
    """Pick a city, and give the number of Submit."""
    seen = await say(client, "eye_open")
    i, submit = (int(re.search(rf"^\[(\d+)\].*{t}", seen, re.M)[1]) for t in (FRANCE, "Submit"))
    await say(client, "hand_pick", picks=[{"i": i, "choose": [city]}])
    return submit


async def verdict(client, submit):
    while "PENDING" in (said := await say(client, "eye_check", submit=submit)):
        pass
    return said


async def hand_in(client, checked):
    await say(client, "hand_submit", ticket=re.search(r'"ticket": "([^"]+)"', checked)[1])


async def test_command_reviewers_let_an_mcp_host_hand_in_what_they_agree_with(host, site):
    reviewer = {"policy": "command", "argv": [sys.executable, "-c", f"print({PARIS!r})"]}
    async with host(reviewer, reviewer) as client:
        submit = await answer(client, "Lyon")
        assert "REVIEWERS_DISSENT" in await verdict(client, submit)
        assert "NEEDS_TICKET" in await say(client, "hand_click", i=submit)
        assert site.posts == []
        await hand_in(client, await verdict(client, await answer(client, "Paris")))
    assert site.posts == HANDED_IN


@pytest.fixture
async def everyday_tab(site, tmp_path):
    """The person's everyday browser, which is not the one that xuexi works in."""
    browser = Chromium(tmp_path / "everyday")
    try:
        async with browser.fresh_tab(site) as tab:
            yield tab
    finally:
        browser.close()


@pytest.mark.parametrize(("choice", "posts"), [("Approve", HANDED_IN), ("Leave it to me", [])])
async def test_the_person_decides_on_a_local_page_what_an_mcp_host_hands_in(
    host, user, site, everyday_tab, choice, posts
):
    opened, opener = user.root / "opened", user.root / "opener.py"
    script = f"import pathlib, sys; pathlib.Path({str(opened)!r}).write_text(sys.argv[1], 'utf-8')"
    opener.write_text(script, encoding="utf-8")
    user.env["BROWSER"] = shlex.join([sys.executable, str(opener)]) + " %s"
    async with host({"policy": "person"}) as client:
        submit = await answer(client, "Paris")
        waiting = await say(client, "eye_check", submit=submit)
        assert "PENDING" in waiting
        assert "xuexi-local" not in waiting
        assert "NEEDS_TICKET" in await say(client, "hand_click", i=submit)

        async def address():
            return opened.exists() and opened.read_text("utf-8")

        await until(address)
        await everyday_tab.goto(await address())
        await everyday_tab.until("document.body.innerText.includes('[x] Paris')")
        assert site.posts == []
        await everyday_tab.evaluate(f"""[...document.querySelectorAll('label')]
        .find((label) => label.innerText.includes('{choice}')).click();
        document.getElementById('send').click()""")
        checked = await verdict(client, submit)
        if posts:
            await hand_in(client, checked)
        else:
            assert "LEFT_TO_PERSON" in checked
    assert site.posts == posts
