"""The built-in reviewers. The model here is scripted, which proves the plumbing only."""

import json
import sys

import psutil
import pytest
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.models import Message, ToolCall

from tests.gate.kit import CITY, FRANCE, Q1, quiz, radios

PARIS = json.dumps({"verdicts": [{"n": 1, "choose": ["Paris"], "uncertain": False}]})
PICTURED = radios("q1", f"{FRANCE}<canvas></canvas>", ["Lyon", "Paris"])


def commands(code):
    reviewer = {"policy": "command", "argv": [sys.executable, "-c", code]}
    return f"gate.reviewers={json.dumps([reviewer, reviewer])}"


async def test_a_command_reads_questions_and_prints_verdicts(open_lead, tab, site, tmp_path):
    code = (
        f"import os, sys; open(os.path.join({str(tmp_path)!r}, str(os.getpid())), 'w')"
        f".write(sys.stdin.read()); print('```json', {PARIS!r}, '```')"
    )
    await tab.show(quiz(PICTURED))
    lead = await open_lead(commands(code))
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris")]
    first, second = (json.loads(file.read_bytes()) for file in tmp_path.iterdir())
    assert first == second
    assert first["questions"][0]["options"] == ["Lyon", "Paris"]
    assert (tmp_path / first["images"][0]).stat().st_size > 100


@pytest.mark.parametrize(
    "code", [f"print({PARIS!r}); exit(3)", "print('Paris')", "import time; time.sleep(99.5)"]
)
async def test_a_command_that_fails_rambles_or_hangs_is_absent(open_lead, tab, code):
    await tab.show(quiz())
    lead = await open_lead(commands(code), "gate.review_limit_s=2")
    await lead.pick(FRANCE, "Paris")
    assert "Paris" not in (await lead.no_ticket("NEED_TWO_REVIEWERS")).text
    assert not [child for child in psutil.Process().children() if code in child.cmdline()]


class Models:
    XUEXI_API = 1
    id = "scripted"

    def __init__(self, vision=True):
        self.vision, self.requests, self.specs = vision, [], set()

    @hookimpl
    def xuexi_get_model(self, spec):
        self.specs.add(spec and spec.id)
        return self

    async def reply(self, system, messages, tools=()):
        self.requests.append((list(messages), [tool.name for tool in tools]))
        script = [("eye_see", "{}"), ("read_image", '{"n": 1}'), ("hand_verdict", "{oops")]
        name, arguments = [*script, ("hand_verdict", PARIS)][len(messages) // 2]
        return Message("assistant", calls=(ToolCall("1", name, arguments),), input_tokens=10)


async def test_each_model_has_a_fresh_context_and_only_its_two_tools(open_lead, tab, site, bench):
    models = Models()
    await tab.show(quiz(PICTURED))
    reviewers = "gate.reviewers=[{policy: model}, {policy: model, model: {id: another}}]"
    lead = await open_lead(reviewers, models=models)
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris")]
    assert models.specs == {None, "another"}
    assert sorted(len(messages) for messages, _ in models.requests) == [1, 1, 3, 3, 5, 5, 7, 7]
    messages, tools = models.requests[-1]
    assert tools == ["hand_verdict", "read_image"]
    assert "Only the lead" in messages[2].text
    assert messages[4].images == messages[0].images != ()
    assert sum(facts["input"] for facts in bench.facts("tokens")) == 80


async def test_a_model_that_cannot_see_does_not_guess_at_a_picture(open_lead, tab):
    models = Models(vision=False)
    await tab.show(quiz(PICTURED))
    lead = await open_lead("gate.reviewers=[{policy: model}, {policy: model}]", models=models)
    await lead.pick(FRANCE, "Paris")
    assert "cannot read pictures" in (await lead.no_ticket("NEED_TWO_REVIEWERS")).text
    assert models.requests == []


class Person:
    reachable = True

    def __init__(self, approves):
        self.approves, self.shown = approves, []

    async def ask(self, title, prompts, intro=""):
        self.shown += [prompt.text for prompt in prompts]
        return [prompt.options[:1] for prompt in prompts] if self.approves else None


async def test_the_person_alone_sees_the_answers_and_approves(open_lead, tab, site):
    await tab.show(quiz(Q1 + CITY))
    lead = await open_lead("gate.reviewers=[{policy: person}]")
    person = lead.session.person = Person(approves=True)
    await lead.pick(FRANCE, "Lyon")
    await lead.write("Japan", "Tokyo")
    assert await lead.ticket()
    await lead.pick(FRANCE, "Paris")
    await lead.submit()
    assert site.posts == [("/handin", "q1=Paris&q3=Tokyo")]
    assert ["[x] Lyon" in person.shown[0], "Tokyo" in person.shown[1]] == [True, True]
    assert ["[x] Paris" in text for text in person.shown[2:]] == [True]


async def test_the_person_comes_after_the_models_and_is_not_nagged(open_lead, tab, site):
    await tab.show(quiz())
    reviewers = "[{policy: scripted, name: a}, {policy: scripted, name: b}, {policy: person}]"
    lead = await open_lead(f"gate.reviewers={reviewers}")
    person = lead.session.person = Person(approves=False)
    await lead.pick(FRANCE, "Lyon")
    await lead.no_ticket("REVIEWERS_DISSENT")
    assert person.shown == []
    await lead.pick(FRANCE, "Paris")
    await lead.no_ticket("LEFT_TO_PERSON")
    await lead.no_ticket("LEFT_TO_PERSON")
    assert (len(person.shown), site.posts) == (1, [])
