"""A whole lesson under ``xuexi run``: a video, a document, ten questions, review and hand-in.

The model is a script, so the count of turns is what the tools allow, not what a model would take.
"""

from __future__ import annotations

import base64
import json
import os
import re
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchmarks import pages
from benchmarks.driving import command, free_port, run, workspace
from benchmarks.targets import markdown
from benchmarks.wire import chromium
from fixtures import libraries
from fixtures.model_server import ModelServer, call

QUIZ = pages.questions(10)
SCRIPT = """<script>
  const state = {};
  const video = document.querySelector('video');
  video.onplay = () => state.began ??= Date.now() / 1000;
  video.onended = () => state.ended = Date.now() / 1000;
  reading.onscroll = () =>
    state.read ||= reading.scrollTop + reading.clientHeight >= reading.scrollHeight - 2;
  document.querySelector('form button').onclick = async event => {
    state.answers = (await readAnswers()).answers;
    event.target.replaceWith('Submitted');
  };
</script>"""


def html() -> str:
    clip = Path(libraries.__file__).parent / "assets" / "clip.webm"
    source = f"data:video/webm;base64,{base64.b64encode(clip.read_bytes()).decode()}"
    text = "".join(f"<p>{n}. {' '.join(pages.WORDS)}.</p>" for n in range(1, 13))
    return pages.course_page(
        "Lesson",
        f'<h2>Watch</h2><video controls width="480" src="{source}"></video>'
        f'<h2>Read</h2><div id="reading" style="height:320px;overflow:auto">{text}</div>'
        f"<h2>Quiz</h2>{pages.quiz_form(QUIZ)}{pages.QUIZ_SCRIPT}{SCRIPT}",
    )


def lead(request: Any) -> Any:
    """The next turn, from the text of the results so far. It follows the course prompt."""
    seen = "\n".join(request.results)

    def number(words: str) -> int:
        return int(re.findall(rf"^\[(\d+)\].*{re.escape(words)}", seen, re.MULTILINE)[0])

    match len(request.texts("assistant")):
        case 0:
            return call("eye_open")
        case 1:
            reading = number("document")
            play = call("hand_play", i=number("media"))
            return [play, call("hand_read", i=reading), call("eye_text", i=reading)]
        case 2:
            picks = [{"i": number(q.prompt), "choose": q.answer} for q in QUIZ if q.options]
            writes = [{"i": number(q.prompt), "text": q.answer[0]} for q in QUIZ if not q.options]
            check = call("eye_check", submit=number("Submit"))
            return [call("hand_pick", picks=picks), call("hand_write", writes=writes), check]
        case 3:
            return call("hand_submit", ticket=re.findall(r'"ticket": "([^"]+)"', seen)[-1])
    return "Done."


def review(request: Any) -> Any:
    asked = json.loads(request.texts("user")[0].splitlines()[1])["questions"]
    verdicts = [
        {"n": each["n"], "choose": q.answer}
        for each in asked
        for q in QUIZ
        if q.prompt.partition(": ")[2] in each["text"]
    ]
    return call("hand_verdict", verdicts=verdicts)


def report(root: Path) -> str:
    asked_at = []

    def script(request: Any) -> Any:
        asked_at.append(time.time())
        return review(request) if "hand_verdict" in request.tools else lead(request)

    port = free_port()
    folder = workspace(root, cdp={"endpoint": f"http://127.0.0.1:{port}"}, gate={})
    with (
        pages.serve(free_port(), {"lesson": html()}) as base,
        chromium(port, folder / "profile", f"{base}/lesson") as cdp,
        ModelServer(script) as model,
    ):
        run([*command(folder), "run", "Finish this page"], env=os.environ | model.env)
        state = cdp.evaluate("state")
    wanted = {str(q.number): list(q.answer) for q in QUIZ}
    if not (state.get("ended") and state.get("read") and state.get("answers") == wanted):
        raise RuntimeError(f"the lesson was not finished: {state}")
    turns = [request for request in model.requests if "hand_verdict" not in request.tools]
    stable = all(
        a.body["tools"] == b.body["tools"] and a.messages == b.messages[: len(a.messages)]
        for a, b in pairwise(turns)
    )
    during = sum(state["began"] < at < state["ended"] for at in asked_at)
    return markdown(
        [
            ["A whole lesson, with a scripted model", "Count", "Target"],
            ["Lead turns", str(len(turns)), "≤ 12"],
            ["Reviewers' model calls", str(len(model.requests) - len(turns)), ""],
            ["Model calls during the video", str(during), "0"],
            ["Each request begins with the one before", "yes" if stable else "**no**", "yes"],
        ]
    )
