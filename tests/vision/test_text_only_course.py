"""The course job with models that cannot see.

The browser, the OCR and `xuexi run` are real. The models are scripted, and know only how to add and
multiply: every number comes from the text that they are sent. The server refuses them any picture.
"""

import asyncio
import json
import os
import random
import re
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from fixtures.model_server import ModelServer, call
from xuexi_core import open_session

DRAW = """<script>for (const [n, words] of {}.entries()) {{
  const pen = document.querySelectorAll("canvas")[n].getContext("2d");
  pen.font = "22px sans-serif"; pen.fillText(words, 12, 40);
}}</script>"""
QUESTION = """<fieldset><legend>Question {n}</legend><canvas width=520 height=64></canvas><br>
{options}</fieldset>"""
OPTION = "<label><input type=radio name=q{n} value={value}> {value}</label> "
BUTTON = """<canvas width=600 height=300 onclick="if (Math.hypot(event.offsetX - 440,
event.offsetY - 232) < 30) document.title = 'Started'"></canvas><script>
const pen = document.querySelector("canvas").getContext("2d");
pen.font = "22px sans-serif"; pen.fillText("Start", 415, 240);</script>"""


def make_quiz(seed):
    """The page, and the right answers, which the page does not hold."""
    dice = random.Random(seed)
    a, b, c, d = dice.sample(range(12, 99), 4)
    asked = {f"What is the sum of {a} and {b}?": a + b, f"请问{c}与{d}的乘积是多少？": c * d}
    fields = []
    for n, right in enumerate(asked.values(), 1):
        values = dice.sample([right, right + 1, right - 2, right + 10], 4)
        options = "".join(OPTION.format(n=n, value=value) for value in values)
        fields.append(QUESTION.format(n=n, options=options))
    form = f"<form method=post action=/grade>{''.join(fields)}<button>Submit</button></form>"
    key = {f"q{n}": str(right) for n, right in enumerate(asked.values(), 1)}
    return f"<title>Quiz</title>{form}{DRAW.format(json.dumps(list(asked)))}", key


def solve(text):
    if found := re.search(r"sum of (\d+) and (\d+)", text):
        return str(int(found[1]) + int(found[2]))
    if found := re.search(r"请问\s*(\d+)\s*与\s*(\d+)\s*的乘积是多少", text):
        return str(int(found[1]) * int(found[2]))
    return None


def lead():
    (page,) = yield [call("eye_see")]
    numbers = [int(i) for i in re.findall(r"\[(\d+)\] pick one, needs a picture", page)]
    assert (len(numbers), solve(page)) == (2, None), page
    shots = yield [call("eye_shot", i=i) for i in numbers]
    if not all(answers := [solve(shot) for shot in shots]):
        yield "I cannot read the questions."
    picks = [{"i": i, "choose": [answer]} for i, answer in zip(numbers, answers, strict=True)]
    submit = int(re.search(r"\[(\d+)\] button: Submit", page)[1])
    _, checked = yield [call("hand_pick", picks=picks), call("eye_check", submit=submit)]
    yield [call("hand_submit", ticket=re.search(r'"ticket": "(.+?)"', checked)[1])]
    yield "Handed in."


def text_only_models():
    turns, heard = lead(), 0

    def script(request):
        nonlocal heard
        if "hand_verdict" in request.tools:
            questions = json.loads(request.texts("user")[0].splitlines()[1])["questions"]
            verdicts = [{"n": q["n"], "choose": [solve(q["text"])]} for q in questions]
            return call("hand_verdict", verdicts=verdicts)
        new, heard = request.results[heard:], len(request.results)
        return turns.send(new or None)

    return ModelServer(script)


async def run(chromium, url, server, preset):
    Path("mine.yaml").write_text(f"extends: course\n{preset}", encoding="utf-8")
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "xuexi_core", "--preset", "mine.yaml"),
        *("--set", f"cdp.endpoint={chromium.endpoint}"),
        *("run", "do the quiz", "--url", url, "-m", "deepseek-v4-pro"),
        env=os.environ | server.env,
        stdin=asyncio.subprocess.DEVNULL,
    )
    return await process.wait()


async def test_a_text_only_lead_and_reviewers_pass_a_quiz_drawn_on_canvas(chromium, tab, site):
    page, key = make_quiz(seed=7)
    with text_only_models() as server:
        assert await run(chromium, site.add("quiz", page), server, "plugins: [vision]") == 0
    assert [(path, dict(parse_qsl(body))) for path, body in site.posts] == [("/grade", key)]
    assert sum("hand_verdict" in request.tools for request in server.requests) == 2
    assert not any(request.images for request in server.requests)


async def test_without_the_plugin_the_same_models_cannot(chromium, tab, site):
    with text_only_models() as server:
        await run(chromium, site.add("quiz", make_quiz(seed=7)[0]), server, "")
    assert (len(server.requests), site.posts) == (3, [])
    assert "`vision` plugin" in server.requests[-1].results[-1]


async def test_eyes_for_the_course_bring_no_desktop_tools():
    async with (
        open_session("course") as plain,
        open_session({"extends": "course", "plugins": ["vision"]}) as seeing,
    ):
        before, after = ({tool.name for tool in each.tools} for each in (plain, seeing))
        assert after - before == {"analyze_image"}
        for tool in ("take_screenshot", "list_windows", "view_image"):
            assert (await seeing.call(tool)).error.code == "UNKNOWN_TOOL"


async def test_a_word_that_ocr_placed_can_be_clicked(open_xuexi, tab):
    await tab.show(BUTTON)
    session = await open_xuexi(overrides=["plugins=[vision]"])
    shot = await session.call("eye_shot", limit_s=150)
    x, y = map(int, re.search(r"Start @\((\d+),(\d+)\)", shot.text).groups())
    await session.call("hand_click", {"x": x, "y": y})
    assert await tab.evaluate("document.title") == "Started"


@pytest.fixture
def open_witnessed(open_xuexi, tab, witness):
    async def open_one(*overrides):
        await tab.show(BUTTON)
        overrides = ["plugins=[vision]", "vision.channel=witness", *overrides]
        return await open_xuexi(overrides=overrides, plugins={"witness": witness})

    return open_one


@pytest.mark.parametrize(
    ("gets", "told", "pictures"), [("text", True, 0), ("both", True, 1), ("picture", False, 1)]
)
async def test_the_lead_gets_what_the_preset_says(open_witnessed, gets, told, pictures):
    shot = await (await open_witnessed(f"vision.lead_gets={gets}")).call("eye_shot")
    assert ("A teapot." in shot.text, len(shot.images)) == (told, pictures)


async def test_a_reading_that_failed_or_was_slow_is_not_lost_as_unchanged(open_witnessed, witness):
    session = await open_witnessed()
    witness.says = RuntimeError("Out of tea")
    assert (await session.call("eye_shot")).error.code == "CHANNEL_FAILED"
    witness.says = "A teapot."
    witness.free.clear()
    assert (await session.call("eye_shot", limit_s=2)).error.code == "PENDING"
    witness.free.set()
    told = await session.call("eye_shot")
    assert ("A teapot." in told.text, "Unchanged" in told.text) == (True, False)
    assert "Unchanged" in (await session.call("eye_shot")).text
    assert len(witness.shown) == 2
