import os
from pathlib import Path

import pytest

SECRET = "hunter2-密码"
FORM = """<title>Sign in</title><form>
<label>Town <input id=town></label> <label>Password <input type=password id=word></label>
</form><button type=button>More</button> <button type=button>More</button>"""


def stored():
    return b"".join(file.read_bytes() for file in Path(".xuexi").rglob("*") if file.is_file())


async def numbers(session, label):
    items = (await session.call("eye_list")).data["items"]
    return [item["i"] for item in items if label in item["label"]]


async def summary(session):
    return (await session.use("run_summary", {})).data


async def test_a_call_is_kept_with_its_label_its_act_and_its_result(open_xuexi, tab, journal):
    await tab.show(FORM.replace("type=password", ""))
    session = await open_xuexi()
    _, second = await numbers(session, "More")
    await session.call("hand_click", {"i": second})
    entry = journal()[-1]
    assert (entry["tool"], entry["arguments"], entry["error"]) == (
        "hand_click",
        {"i": second},
        None,
    )
    name = entry["names"][str(second)]
    assert (name["label"], name["nth"]) == ("More", 1)
    assert entry["actions"] == [{"kind": "press", "label": "More"}]
    assert "changes" in entry["data"]


@pytest.mark.parametrize("overrides", [[], ["disable=[rules, gate]"]], ids=["guarded", "bare"])
async def test_a_password_reaches_no_file(open_xuexi, tab, journal, overrides):
    await tab.show(FORM)
    session = await open_xuexi(overrides=overrides)
    *_, word = await numbers(session, "Password")
    written = await session.call("hand_write", {"writes": [{"i": word, "text": SECRET}]})
    assert await tab.evaluate("word.value") == (SECRET if overrides else ""), written.text
    await session.call("hand_write", {"writes": SECRET})
    await session.call("hand_write", {"i": word, "password": SECRET})
    await session.call("hand_press", {"i": word, "keys": list("hunter2")})
    await session.call("eye_see")
    assert [entry["tool"] for entry in journal() if entry["kind"] == "call"].count(
        "hand_write"
    ) == 3
    assert b"hunter2" not in stored()
    assert b'"h", "u"' not in stored()


async def test_journalling_never_waits_for_the_disk(session, journal, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: pytest.fail("fsync"))
    session.record("tokens", model="m", input=1, output=1)
    await session.call("hand_note", {})
    assert [entry["kind"] for entry in journal()] == ["tokens", "call"]


async def test_the_model_is_not_shown_the_summary_tool(open_xuexi):
    session = await open_xuexi()
    assert "run_summary" not in [tool.name for tool in session.tools]
    assert (await summary(session))["done"] == []


async def test_the_summary_covers_its_own_run_and_ignores_what_the_model_claims(session):
    session.record("pending", text="From before")
    session.record("run", id="run-1", goal="Finish")
    await session.call("hand_note", {"tag": "general", "text": "I finished the video"})
    await session.call("hand_note", {"tag": "pending", "text": "Write the post"})
    await session.call("hand_note", {"tag": "skip", "text": "The survey"})
    for model in ("lead", "reviewer", "lead"):
        session.record("tokens", model=model, input=10, output=1)
    session.record("run_ended", why="Finished.", said="All done!")
    found = await summary(session)
    assert (found["done"], found["needs_you"]) == ([], ["Write the post"])
    assert found["skipped"] == ["The survey"]
    assert found["tokens"] == {
        "lead": {"input": 20, "output": 2},
        "reviewer": {"input": 10, "output": 1},
    }


async def test_the_reminder_for_a_model_stays_short_however_long_the_run(session):
    for n in range(300):
        session.record("tokens", model="m", input=1, output=1)
        session.record("submitted", title=f"Quiz {n} " * 50, button="Go", questions=[], keys=[n])
    text = (await session.use("run_summary", {})).text
    assert "Quiz 299" in text
    assert len(text) < 5000


async def test_an_answer_needs_the_person_until_it_is_handed_in(session):
    for key in "abc":
        session.record("entered", holds=True, title="Quiz", question=key, key=key)
    session.record("pending", text="The reviewers differ on c.", key="c")
    before = await summary(session)
    assert before["done"] == []
    assert before["needs_you"] == [
        "The reviewers differ on c.",
        "Quiz: 2 answers entered, not handed in.",
    ]
    session.record("submitted", title="Quiz", button="Go", questions=[*"abc"], keys=[*"abc"])
    after = await summary(session)
    assert (after["done"], after["needs_you"]) == (["Handed in: Quiz (3 answers)"], [])
