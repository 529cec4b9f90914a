"""A scripted learner for the practice course, behind the scripted model server.

It proves plumbing only: it knows the answers, and reads each result's data from the journal.
"""

import json
from pathlib import Path

from fixtures.model_server import call

ANSWERS = {
    "energy": ["The Sun"],
    "precipitation?": ["Rain", "Snow", "Hail"],
    "fresh water": ["False"],
    "leaves": ["Transpiration"],
    "In one word": "condensation",
    "天然卫星": ["地球"],
    "朔望月": ["29.5 天"],
    "月食": ["满月"],
    "名称": ["新月", "上弦月", "满月"],
    "影子": ["错"],
    "反射": "太阳",
}


def journal():
    files = sorted(Path(".xuexi/journal").glob("*.jsonl"), key=lambda file: file.stat().st_mtime)
    return [json.loads(line) for line in files[-1].read_bytes().splitlines()]


def calls():
    return [entry for entry in journal() if entry["kind"] == "call" and not entry["nested"]]


def answer(question):
    return next((answer for cue, answer in ANSWERS.items() if cue in question), None)


def right_options(question, options):
    return [option for option in options if option.endswith(tuple(answer(question)))]


def script(lead):
    """Plays the reviewers, and the lead by a generator that is sent each last result's data."""
    started = False

    def reply(request):
        nonlocal started
        if "hand_verdict" in request.tools:
            return review(request)
        if not started:
            started = True
            return next(lead)
        if not request.results:
            return next(lead)
        failures = [entry["error"] for entry in calls() if entry["error"]]
        assert all(error["code"] == "CANCELLED" for error in failures), failures
        return lead.send(calls()[-1]["data"])

    return reply


def review(request):
    questions = json.loads(request.texts("user")[0].splitlines()[1])["questions"]
    verdicts = [{"n": q["n"], "choose": right_options(q["text"], q["options"])} for q in questions]
    return call("hand_verdict", verdicts=verdicts)


def find(page, kind, label=""):
    return next(a["i"] for a in page["areas"] if a["kind"] == kind and a["label"].endswith(label))


def quiz(page, button, only=""):
    asked = [a for a in page["areas"] if a["kind"] in ("pick", "write") and only in a["label"]]
    asked = [area for area in asked if answer(area["label"]) and not area.get("locked")]
    picks = [
        {"i": area["i"], "choose": right_options(area["label"], area["options"])}
        for area in asked
        if area["kind"] == "pick"
    ]
    writes = [{"i": a["i"], "text": answer(a["label"])} for a in asked if a["kind"] == "write"]
    checked = yield [
        call("hand_pick", picks=picks),
        *([call("hand_write", writes=writes)] if writes else []),
        call("eye_check", submit=find(page, "button", button)),
    ]
    handed = yield call("hand_submit", ticket=checked["ticket"])
    if handed["confirm"]:
        yield call("hand_click", i=handed["confirm"])


def english():
    def turn_to(task):
        return [call("hand_click", text=task), call("eye_see")]

    page = yield [call("eye_open"), call("eye_see")]
    page = yield [call("hand_play", i=find(page, "media")), *turn_to("Read: How water moves")]
    page = yield [call("hand_read", i=find(page, "document")), *turn_to("Quiz: The water cycle")]
    yield from quiz(page, "Submit quiz")
    yield [
        call("hand_note", tag="pending", text="Write the discussion post."),
        call("hand_goto", action="reload"),
        call("eye_see"),
    ]
    yield "All done but the discussion."


def chinese():
    page = yield [call("eye_open"), call("eye_see")]
    video = find(page, "media")
    interrupted = yield [call("hand_play", i=video), call("eye_see")]
    yield from quiz(interrupted, "提交答案", only="天然卫星")
    page = yield [
        call("hand_play", i=video),
        call("hand_read", i=find(page, "document")),
        call("eye_see"),
    ]
    yield from quiz(page, "提交")
    yield [
        call("hand_note", tag="pending", text="讨论帖请你自己写。"),
        call("hand_goto", action="reload"),
        call("eye_see"),
    ]
    yield "除讨论外都已完成。"
