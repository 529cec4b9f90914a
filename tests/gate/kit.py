"""A lead that names things by label, scripted reviewers, and small quiz pages."""

import asyncio
import io

from attrs import Factory, define, frozen
from PIL import Image, ImageChops
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.models import Policy, Verdict
from xuexi_hookspecs.tools import Result, Tool, arg

from fixtures.flows.content import ATTEMPT_QUESTIONS, PROBLEMS

FRANCE, SUM = "What is the capital of France?", "What is two plus two?"
KEYS = {FRANCE: ("Paris",), SUM: ("Four",)} | {
    question.text: question.key
    for question in (*ATTEMPT_QUESTIONS, *(q for p in PROBLEMS for q in p.questions))
}
TWO = "gate.reviewers=[{policy: scripted, name: a}, {policy: scripted, name: b}]"
SEND = "fetch('/handin', {method: 'POST', body: new URLSearchParams(new FormData(quiz))})"
SEND_TICKED = (
    "fetch('/handin', {method: 'POST', body: new URLSearchParams("
    "[...document.querySelectorAll(':checked')].map(each => [each.name, each.value]))})"
)
FLOAT = "position: fixed; background: white; border: 1px solid; padding: 1em"


def radios(name, text, options, extra=""):
    rows = "".join(
        f'<label><input type=radio name={name} value="{option}" {extra}> {option}</label><br>'
        for option in options
    )
    return f"<fieldset><legend>{text}</legend>{rows}</fieldset>"


Q1 = radios("q1", FRANCE, ["Lyon", "Paris", "Nice"])
Q2 = radios("q2", SUM, ["Three", "Four", "Five"])
CITY = "<p><label>Name a city in Japan. <input name=q3></label></p>"


RED = radios("q1", "Which word is red? one two <font color=red>three</font>", ["one", "three"])


def ends_in_red(image):
    """Whether a picture has red in it, and only where RED's last word is."""
    with Image.open(io.BytesIO(image.data)) as opened:
        red, green, _ = opened.convert("RGB").split()
        left, _, right, _ = ImageChops.subtract(red, green).point(lambda v: v > 200).getbbox()
        return 0.75 < left / opened.width < right / opened.width < 0.98


def modal(text, yes="OK"):
    return (
        f'<div id=box role=dialog hidden style="{FLOAT}; top: 40%; left: 40%"><p>{text}</p>'
        '<button onclick="box.hidden = true">Cancel</button>'
        f'<button onclick="box.hidden = true; {SEND}">{yes}</button></div>'
    )


def quiz(questions=Q1, button="<button>Submit</button>", after=""):
    return f"<form id=quiz method=post action=/handin>{questions}{button}</form>{after}"


def right(question):
    key = next(key for text, key in KEYS.items() if text in question.text)
    return tuple(o for o in question.options if any(o == k or o.endswith(f" {k}") for k in key))


@frozen
class Name:
    name: str = arg()


@frozen
class Thing:
    i: int = arg()


@define
class Bench:
    """A third party's plugin: a reviewer policy, a tool that presses, and an ear on the journal."""

    XUEXI_API = 1

    minds: dict = Factory(dict)
    """By reviewer: a function from a question to labels or a verdict. By default, the key."""
    asked: dict = Factory(lambda: {"a": [], "b": [], "c": []})
    records: list = Factory(list)
    thinking: asyncio.Event | None = None

    def both(self, mind):
        self.minds["a"] = self.minds["b"] = mind

    def facts(self, kind):
        return [facts for found, facts in self.records if found == kind]

    @hookimpl
    def xuexi_add_policies(self, register):
        register(Policy("scripted", Name, lambda settings: Scripted(self, settings.name)))

    @hookimpl
    def xuexi_on_record(self, kind, facts):
        self.records.append((kind, facts))

    @hookimpl
    def xuexi_add_tools(self, register):
        async def poke(call, arguments):
            await call.host.page.press(arguments.i)
            return Result("Poked.")

        register(Tool("poke", "Another plugin's press.", Thing, poke))


@frozen
class Scripted:
    bench: Bench
    name: str

    async def ready(self):
        pass

    async def review(self, questions):
        self.bench.asked[self.name] += questions
        if self.bench.thinking:
            await self.bench.thinking.wait()
        said = [(q, self.bench.minds.get(self.name, right)(q)) for q in questions]
        return [v if isinstance(v, Verdict) else Verdict(n=q.n, choose=v) for q, v in said]


@frozen
class Lead:
    session: object

    async def call(self, tool, **arguments):
        return await self.session.call(tool, arguments)

    async def do(self, tool, **arguments):
        reply = await self.call(tool, **arguments)
        assert reply.ok, reply.text
        return reply

    async def refused(self, code, tool, **arguments):
        reply = await self.call(tool, **arguments)
        assert reply.error and reply.error.code == code, reply.text
        assert reply.error.hint
        return reply

    async def areas(self):
        return (await self.do("eye_see")).data["areas"]

    async def area(self, text):
        areas = await self.areas()
        found = [a for a in areas if a["kind"] != "button" and text in a["label"]]
        assert found, areas
        return found[0]

    async def i(self, label, nth=0):
        items = (await self.do("eye_list", find=label)).data["items"]
        found = [item for item in items if item["label"] == label] or items
        assert found, f"Nothing is labelled {label!r}"
        return found[nth]["i"]

    async def picks(self, text, *choose):
        area = await self.area(text)
        options = area["options"] or choose
        labels = [o for o in options if any(o == c or o.endswith(f" {c}") for c in choose)]
        return [{"i": area["i"], "choose": labels}]

    async def pick(self, text, *choose):
        return await self.do("hand_pick", picks=await self.picks(text, *choose))

    async def write(self, label, text):
        return await self.do(
            "hand_write", writes=[{"i": (await self.area(label))["i"], "text": text}]
        )

    async def click(self, label, nth=0):
        return await self.do("hand_click", i=await self.i(label, nth))

    async def ticket(self, label="Submit", nth=0):
        return (await self.do("eye_check", submit=await self.i(label, nth))).data["ticket"]

    async def no_ticket(self, code, label="Submit", nth=0):
        return await self.refused(code, "eye_check", submit=await self.i(label, nth))

    async def no_click(self, label, nth=0, code="NEEDS_TICKET"):
        return await self.refused(code, "hand_click", i=await self.i(label, nth))

    async def submit(self, label="Submit", nth=0):
        return await self.do("hand_submit", ticket=await self.ticket(label, nth))

    async def leave(self, text):
        return await self.do("eye_check", leave=[(await self.area(text))["i"]])
