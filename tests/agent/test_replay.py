import asyncio
import re
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest
from click.testing import CliRunner
from xuexi_agent._commands import demo

from fixtures.model_server import ModelServer, call, in_order
from tests.agent import learner
from xuexi_core.cli.program import program

RECORD_DEMO = Path(__file__).parents[2] / "scripts" / "record_demo.py"


def quiz(*, before="", question="Where does the energy come from?", other="The Moon"):
    return f"""<title>Quiz</title>{before}<form method=post action=/sent>
    <fieldset><legend>{question}</legend>
    <label><input type=radio name=q value=other> {other}</label>
    <label><input type=radio name=q value=sun> The Sun</label></fieldset>
    <button>Submit</button></form>"""


@pytest.fixture
async def replay(xuexi, tab, site):
    """Records a scripted run of the quiz, and replays it on a page of another site."""

    def lead():
        yield from learner.quiz((yield call("eye_see")), "Submit")
        yield "Done."

    with ModelServer(learner.script(lead())) as model:
        url = site.add("/quiz", quiz())
        _, output = await asyncio.to_thread(xuexi, "run", "finish", "--url", url, env=model.env)
    assert site.posts == [("/sent", "q=sun")], output
    site.posts.clear()
    (journal,) = Path(".xuexi/journal").iterdir()

    async def replay_on(html):
        site.add("/again", html)
        url = site.url("/again", host="localhost")
        return await asyncio.to_thread(xuexi, "replay", str(journal), "--url", url)

    return replay_on


async def test_a_replay_finds_things_by_label_and_passes_the_gate_with_no_model(replay, site):
    status, output = await replay(quiz(before="<button>Help</button><button>Print</button>"))
    assert (status, site.posts) == (0, [("/sent", "q=sun")]), output


@pytest.mark.parametrize(
    ("change", "where"),
    [({"question": "What is hottest?"}, "hand_pick"), ({"other": "Fusion"}, "eye_check")],
    ids=["another question", "other options"],
)
async def test_a_replay_stops_where_the_page_differs(replay, site, change, where):
    status, output = await replay(quiz(**change))
    assert (status, site.posts) == (1, [])
    assert re.search(rf"DIVERGED: Step \d of \d, {where}", output), output


def test_a_file_that_is_no_journal_is_refused(xuexi):
    Path("notes.txt").write_text("Hello\n", encoding="utf-8")
    status, output = xuexi("replay", "notes.txt")
    assert (status, "no recorded calls" in output) == (1, True)


@pytest.mark.browser
def test_a_demo_with_a_model_can_be_recorded_and_replayed_with_none(
    xuexi, xuexi_home, tmp_path, monkeypatch
):
    def both():
        yield from learner.chinese()
        yield from learner.english()

    with ModelServer(learner.script(both())) as model:
        status, output = xuexi("demo", env=model.env)
    assert (status, output.count("left to you")) == (0, 2), output

    assert "任务点已完成" in output.partition("\nReport\n")[2]

    options = ["--model", "a script", "--output", tmp_path]
    subprocess.run([sys.executable, RECORD_DEMO, ".", *options], check=True)
    recorded = "".join(file.read_text(encoding="utf-8") for file in tmp_path.glob("*.jsonl"))
    assert not re.search(r"127\.0\.0\.1|localhost|\.xuexi", recorded)

    monkeypatch.setattr(demo, "SHIPPED", tmp_path)
    replayed = CliRunner().invoke(program, ["--set", "cdp.headless=true", "demo"])
    assert replayed.exit_code == 0, replayed.output
    assert "No model is set up" in replayed.output
    assert len(re.findall(r"^ +credited", replayed.output, re.MULTILINE)) == 6
    assert not list(chain(xuexi_home.glob("*profile*"), xuexi_home.glob("throwaway*")))
    assert xuexi("todo")[1] == "Nothing is waiting for you.\n"


async def test_a_replay_waits_for_what_appears_late_and_turns_a_point_into_a_label(
    xuexi, tab, site
):
    def page(style, delay):
        button = (
            f"<button style='{style}' onclick=fetch('/pressed',{{method:'POST'}})>Open</button>"
        )
        show = f'document.body.innerHTML = "{button}"'
        return f"<body><script>setTimeout(() => {show}, {delay})</script>"

    await tab.show(page("position:fixed;left:0;top:0;width:99px;height:99px", 0))
    with ModelServer(in_order(call("hand_click", x=50, y=50), "Done.")) as model:
        await asyncio.to_thread(xuexi, "run", "open it", env=model.env)
    (journal,) = Path(".xuexi/journal").iterdir()
    url = site.add("/moved", page("margin:300px", 1500))
    status, output = await asyncio.to_thread(xuexi, "replay", str(journal), "--url", url)
    assert (status, site.posts) == (0, [("/pressed", "")] * 2), output
