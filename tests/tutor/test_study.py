"""The study preset in real Chromium, judged by what the page and its server received."""

import attrs
import pytest
from pytest_xuexi.waiting import until
from xuexi_agent.practice import serve
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.tools import Result, Tool

from tests.tutor.kit import HALF, MODULES, Learner, code, ok, quiz, read

WATCH = """<script>
window.heard = [];
for (const type of ["pointerdown", "keydown", "input", "change", "submit"])
  addEventListener(type, () => heard.push(type), true);
const send = () => fetch("/sent", {method: "POST"});
</script>"""
QUIZ = f"""{WATCH}<nav><a href=/home>Home</a></nav>
<form method=post action=/sent id=f>
<fieldset><legend>Which gas do plants take in?</legend>
<label><input type=radio name=a>Oxygen</label><label><input type=radio name=a>Carbon</label>
</fieldset>
<p><label>Name it <input name=b></label>
<p><label>Pick one <select name=c><option><option>Red<option>Blue</select></label>
<p><label>Essay <input type=file id=file></label></p>
<button>Go</button></form>
<p><button onclick="send()">Onward</button> <span style=cursor:pointer onclick="send()">➜</span>
<a href=/next onclick="send()">Continue</a> <a href="/quiz/submit">Last step</a>
<a href="/reading?id=2">Reading</a></p>"""


@pytest.fixture
async def study(open_xuexi):
    session = await open_xuexi("study", plugins={"third": ThirdParty()})
    session.person = Learner()
    return session


class ThirdParty:
    XUEXI_API = 1

    @hookimpl
    def xuexi_add_tools(self, register):
        async def upload(call, _):
            [item] = await call.host.page.items("Essay")
            await call.host.page.upload(item.i, [call.host.workspace])
            return Result("Uploaded.")

        register(Tool("upload", "Upload.", attrs.make_class("Nothing", []), upload))


async def number(session, label):
    return (await ok(session, "eye_list", find=label))["items"][0]["i"]


async def test_no_route_enters_or_sends_an_answer(study, tab, site):
    await tab.show(QUIZ)
    areas = {a["label"]: a["i"] for a in (await ok(study, "eye_see"))["areas"]}
    gas, name, colour = (areas[k] for k in ("Which gas do plants take in?", "Name it", "Pick one"))
    option, button = await number(study, "Carbon"), await number(study, "Go")
    box = await tab.evaluate("f.a[0].getBoundingClientRect().toJSON()")
    routes = [
        ("hand_pick", {"picks": [{"i": gas, "choose": ["Carbon"]}]}),
        ("hand_pick", {"picks": [{"i": colour, "choose": ["Red"]}]}),
        ("hand_write", {"writes": [{"i": name, "text": "x"}]}),
        ("hand_click", {"i": option}),
        ("hand_click", {"x": int(box["x"]) + 5, "y": int(box["y"]) + 5}),
        *(("hand_click", {"text": t}) for t in ("Go", "Onward", "➜", "Continue", "Last step")),
        *(("hand_press", {"keys": k, "i": option}) for k in ("Space", "ArrowRight")),
        *(("hand_press", {"keys": k, "i": name}) for k in ("x", "Enter", "Control+v")),
        ("hand_press", {"keys": "Enter", "i": button}),
        *(("hand_press", {"keys": k}) for k in ("Tab Space", "1", "Control+Enter", "ArrowRight")),
        ("hand_drag", {"from": option, "to": button}),
        ("hand_goto", {"url": site.url("/sent?a=on")}),
        ("hand_goto", {"url": site.url("/quiz/submitAll")}),
        ("hand_goto", {"action": "reload"}),
        ("upload", {}),
    ]
    for tool, arguments in routes:
        reply = await study.call(tool, arguments)
        assert reply.error and reply.error.code == "STUDY_ONLY", (arguments, reply.text)
        assert reply.error.category == "USAGE", arguments
    assert await tab.evaluate("heard") == []
    assert not site.posts and not any("sent" in path or "submit" in path for path in site.gets)
    assert not {"hand_submit", "eye_check"} & {tool.name for tool in study.tools}


async def test_a_quiz_page_is_no_dead_end(study, tab, site):
    site.add("/reading", "<p>Reading</p>")
    site.add("/next", "<p>Next</p>")
    await tab.show(QUIZ.removeprefix(WATCH))
    assert site.url("/next") in (await study.call("hand_click", {"text": "Continue"})).error.hint
    await ok(study, "hand_click", text="Reading")
    await tab.until("location.pathname === '/reading'")
    await ok(study, "hand_goto", action="back")
    await ok(study, "hand_goto", url=site.url("/next"))
    await ok(study, "hand_goto", url=site.url("/reading?id=2"))
    assert not site.posts


@pytest.mark.parametrize(
    "label", ["Submit all and finish", "交 卷", "Start attempt", "Show answer", "B. Rain", "True"]
)
async def test_what_is_the_persons_stays_so_where_no_question_shows(study, tab, label):
    await tab.show(f"{WATCH}<button onclick='send()'>{label}</button>")
    assert await code(study, "hand_click", text=label) == "STUDY_ONLY"
    assert await tab.evaluate("heard") == []


async def test_going_to_the_page_of_a_sent_form_does_not_send_it_again(study, tab, site):
    await tab.show(QUIZ)
    await tab.evaluate("f.submit()")
    await tab.until("location.pathname === '/sent' && document.readyState === 'complete'")
    await ok(study, "eye_see")
    await study.call("hand_goto", {"url": site.url("/sent")})
    await study.call("hand_goto", {"action": "back"})
    assert len(site.posts) == 1 and "/sent" in site.gets


async def test_a_question_inside_a_video_is_left_to_the_person(study, tab):
    with serve() as course:
        await tab.goto(course.url("zh"))

        async def shown(kind):
            return [a for a in (await ok(study, "eye_see"))["areas"] if a["kind"] == kind]

        await until(lambda: shown("media"))
        assert (await ok(study, "hand_play"))["stopped_by"] == "question"
        for pick in await shown("pick"):
            picks = [{"i": pick["i"], "choose": (pick["options"] or ["?"])[:1]}]
            assert await code(study, "hand_pick", picks=picks) == "STUDY_ONLY"
        for button in (buttons := await shown("button")):
            assert await code(study, "hand_click", i=button["i"]) == "STUDY_ONLY"
        assert "提交答案" in [button["label"] for button in buttons]
        assert not any(pick["chosen"] for pick in await shown("pick"))
        assert not any(task.credited for task in course.score("zh")[:1])


async def test_a_confirmation_can_be_declined_but_not_accepted(study, tab, site):
    await tab.show(
        f"""{WATCH}<button onclick="confirm('Sure?') && send()">Next slide</button>
        <button onclick="d.showModal()">More</button><dialog id=d>Submit your work now?
        <button onclick="send()">OK</button><button onclick="d.close()">Cancel</button></dialog>"""
    )
    for opener in ("Next slide", "More"):
        await ok(study, "hand_click", text=opener)
        assert await code(study, "hand_click", text="OK") == "STUDY_ONLY"
        await ok(study, "hand_click", text="Cancel")
    assert not site.posts and not await tab.evaluate("d.open")


async def test_the_courses_own_question_cannot_be_put_in_a_quiz(study, tab):
    await tab.show(QUIZ)
    await ok(study, "eye_see")
    await ok(study, "edu_course", action="open", course="Fractions")
    copied = {**HALF, "question": "1. Which gas do plants take in"}
    assert await code(study, "edu_quiz", topic="T", questions=[HALF, copied]) == "STUDY_ONLY"
    assert await code(study, "edu_notes", lesson="L", markdown="Unsourced") == "NEEDS_SOURCE"


async def test_it_studies_the_practice_course_and_leaves_its_quiz_untouched(study, tab):
    with serve() as course:
        await tab.goto(course.url("en"))
        await tab.until("document.querySelector('video')?.readyState")
        played = await ok(study, "hand_play")
        captions = (await ok(study, "eye_text", i=played["i"]))["text"]
        await ok(study, "hand_click", text="Next task")
        assert (await ok(study, "hand_read"))["finished"]
        assert "transpiration" in (await ok(study, "eye_text"))["text"]
        await ok(study, "edu_course", action="open", course="Fractions", modules=MODULES)
        source = {"title": "Video", "url": course.url("en")}
        await ok(study, "edu_notes", lesson="Water", markdown=captions, sources=[source])
        await quiz(study, [HALF], [("4",)], module="m1")
        await ok(study, "edu_course", action="complete", module="m1")
        await ok(study, "hand_click", text="Next task")
        for label in ("The Sun", "Submit quiz"):
            assert await code(study, "hand_click", text=label) == "STUDY_ONLY"
        await ok(study, "hand_click", text="Discuss: Water near you")
        assert await code(study, "hand_click", text="Post to discussion") == "STUDY_ONLY"
        assert [task.credited for task in course.score("en")][:3] == [True, True, False]
        assert f"[Video]({course.url('en')})" in read("notes.md") and "[0:00]" in read("notes.md")
