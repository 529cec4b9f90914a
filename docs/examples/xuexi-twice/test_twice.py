import json
import sys

import pytest

QUIZ = """<form method=post action=/sent><p>Which is a prime number?</p>
<label><input type=radio name=q value=7>7</label> <label><input type=radio name=q value=8>8</label>
<p><button>Submit</button></form>"""
REVIEWER = """import json, sys
questions = json.load(sys.stdin)["questions"]
print(json.dumps({"verdicts": [{"n": q["n"], "choose": [%s]} for q in questions]}))"""


@pytest.mark.parametrize(("choice", "agreed"), [("'7'", True), ("q['options'][0]", False)])
async def test_a_reviewer_who_always_takes_the_first_gives_no_ticket(
    open_xuexi, tab, choice, agreed
):
    ask = {"policy": "command", "argv": [sys.executable, "-c", REVIEWER % choice]}
    reviewers = json.dumps([{"policy": "twice", "ask": ask}] * 2)
    session = await open_xuexi(overrides=["plugins=[twice]", f"gate.reviewers={reviewers}"])
    await tab.show(QUIZ)
    question, submit = (await session.call("eye_see")).data["areas"]
    await session.call("hand_pick", {"picks": [{"i": question["i"], "choose": ["7"]}]})
    reply = await session.call("eye_check", {"submit": submit["i"]})
    assert reply.ok is agreed, reply.text
    assert agreed or reply.error.code == "HAS_UNCERTAIN"
