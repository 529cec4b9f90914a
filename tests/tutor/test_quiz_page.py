"""A quiz on the local page, in real Chromium."""

import asyncio
import json

from tests.host.test_ask_page import press
from tests.tutor.kit import EVEN, HALF, MODULES, WHY, ok, read
from xuexi_core import open_session

SPY = """window.received = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); this.addEventListener("message", (e) => received.push(e.data)); }
};"""


async def test_the_page_gets_no_key_and_its_answers_are_graded(tab, monkeypatch):
    urls = asyncio.Queue()
    monkeypatch.setenv("BROWSER", "stand-in")
    monkeypatch.setattr("xuexi_core.person.person._has_terminal", lambda: False)
    monkeypatch.setattr("xuexi_core.person.screen.show", urls.put_nowait)
    await tab.send("Page.enable")
    await tab.send("Page.addScriptToEvaluateOnNewDocument", source=SPY)
    half = {**HALF, "question": r"What is $\frac{8}{2}$?"}
    rekeyed = [
        {**half, "answer": ["6"], "explanation": "Other."},
        {**EVEN, "answer": ["1"]},
        {**WHY, "answer": []},
    ]
    received, scores = [], []
    async with open_session("tutor") as session:
        await ok(session, "edu_course", action="open", course="Fractions", modules=MODULES)
        for questions in (rekeyed, [half, EVEN, WHY]):
            asking = ok(session, "edu_quiz", topic="Halves", module="m1", questions=questions)
            graded = asyncio.create_task(asking)
            await tab.goto(url := await urls.get())
            await tab.until("document.querySelector('.card mfrac')?.checkVisibility()")
            received.append(json.dumps(await tab.evaluate("received")))
            loaded = await tab.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
            assert all(name.startswith(url.rpartition("/")[0]) for name in loaded)
            await press(tab, "2", "Tab", "2", "3", "Tab")
            await tab.send("Input.insertText", text="为了分享")
            await press(tab, "Enter", modifiers=2)
            scores.append((await graded)["score"])
        await ok(session, "edu_course", action="complete", module="m1")
    assert received[0] == received[1] and "Which are even?" in received[0]
    assert scores == [0, 1]
    assert "answered: 为了分享" in read("quizzes.md")
