"""The loop on its own: a scripted model and toy tools, with no browser."""

import asyncio
import json
import signal
from contextlib import asynccontextmanager
from itertools import count, pairwise

import pytest
from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message, ToolCall
from xuexi_hookspecs.tools import Image, Result, Tool, arg

from xuexi_core import open_session

IDS = count()


@frozen
class Order:
    size: int = arg("", 1)
    picture: bool = arg("", False)
    fail: str = arg("", "")
    hang: bool = arg("", False)


def calling(*orders, text=""):
    written = [order if isinstance(order, str) else json.dumps(order) for order in orders]
    calls = tuple(ToolCall(f"c{next(IDS)}", "toy", arguments) for arguments in written)
    return Message("assistant", text, calls=calls, input_tokens=100, output_tokens=10)


class Toy:
    """The model, a tool, a guard and the person, all in one plugin."""

    XUEXI_API = 1
    id, vision, reachable = "scripted", True, True

    def __init__(self, *turns, answers=(), guard=lambda step: None):
        self.turns, self.answers, self.guard = iter(turns), iter(answers), guard
        self.sent, self.orders, self.asked = [], [], []

    async def reply(self, system, messages, tools=()):
        self.sent.append(list(messages))
        return next(self.turns, Message("assistant", "Done."))

    async def ask(self, title, prompts, intro=""):
        self.asked.append(prompts[0].text)
        return next(self.answers, None)

    async def run(self, call, order):
        self.orders.append(order)
        assert call.seconds_left == float("inf")
        if order.hang:
            signal.raise_signal(signal.SIGINT)
            await asyncio.Future()
        if order.fail:
            raise XuexiError("USAGE", order.fail, f"Refused as {order.fail}.")
        return Result("x" * order.size, images=(Image(b"png", "image/png", 1, 1),) * order.picture)

    @hookimpl
    def xuexi_get_model(self):
        return self

    @hookimpl
    def xuexi_add_tools(self, register):
        register(Tool("toy", "A toy", Order, self.run, browser=False))

    @hookimpl
    def xuexi_before_step(self, step):
        self.guard(step)


@asynccontextmanager
async def opened(toy, plugins=("notebook",), **settings):
    preset = {"driver": None, "plugins": list(plugins), "agent": settings}
    async with open_session(preset, plugins={"toy": toy}) as session:
        session.person = toy
        yield session


async def converse(toy, interactive=False, **settings):
    async with opened(toy, **settings) as session:
        await session.converse("The goal", interactive=interactive)


def breaks_in_prefix(sent):
    return sum(after[: len(before)] != before for before, after in pairwise(sent))


def assert_well_formed(messages):
    assert messages[0].role == "user"
    owed = []
    for message in messages:
        if message.role == "tool":
            assert message.answers == owed.pop(0)
        else:
            assert not owed
            owed = list(message.calls)
    assert not owed


async def test_old_pictures_go_in_rare_batches_and_the_newest_is_always_sent():
    toy = Toy(*(calling({"picture": True}) for _ in range(60)))
    await converse(toy)
    assert max(sum(len(m.images) for m in sent) for sent in toy.sent) == 12
    assert all(sent[-1].images for sent in toy.sent[1:])
    assert breaks_in_prefix(toy.sent) <= 6


@pytest.mark.parametrize("plugins", [["notebook"], []], ids=["journal", "no journal"])
async def test_a_long_course_fits_the_context_and_keeps_its_goal_and_mostly_its_prefix(plugins):
    toy = Toy(*(calling({"size": 2000}, {"size": 1000}) for _ in range(300)))
    await converse(toy, plugins=plugins)
    for sent in toy.sent:
        assert_well_formed(sent)
        assert sent[0].text.startswith("The goal")
        assert sum(len(message.text) for message in sent) < 48_000 * 3
    assert 1 <= breaks_in_prefix(toy.sent) <= 10
    assert ("<untrusted journal>" in toy.sent[-1][0].text) == bool(plugins)


@pytest.mark.parametrize("written", ['{"size": 1,', "[1]", '{"sise": 1}'])
async def test_bad_arguments_go_back_to_the_model_and_hold_up_the_turns_later_acts(written):
    toy = Toy(calling(written, {}), calling({}))
    await converse(toy)
    refusal, skipped = (message.text for message in toy.sent[1][-2:])
    assert refusal.startswith("ARG")
    assert skipped.startswith("Not run")
    assert len(toy.orders) == 1


@pytest.mark.parametrize(
    ("setting", "code"), [({"max_steps": 3}, "STEP_BUDGET"), ({"max_tokens": 250}, "TOKEN_BUDGET")]
)
async def test_a_spent_budget_stops_the_run(setting, code):
    toy = Toy(*(calling({}) for _ in range(9)))
    with pytest.raises(XuexiError) as stop:
        await converse(toy, **setting)
    assert (stop.value.code, len(toy.sent)) == (code, 3)


async def test_output_that_a_guard_refuses_is_neither_shown_nor_run(capsys):
    def guard(step):
        if step.output:
            raise XuexiError("USAGE", "CHALLENGE_FAILED", "You lost.")

    toy = Toy(calling({}, text="The answer is B"), guard=guard)
    with pytest.raises(XuexiError, match="You lost"):
        await converse(toy, interactive=True)
    assert (toy.orders, toy.asked) == ([], [])
    assert "answer is B" not in capsys.readouterr().out


async def test_a_challenge_that_refuses_a_call_ends_the_run():
    toy = Toy(calling({"fail": "CHALLENGE_FAILED"}))
    with pytest.raises(XuexiError, match="CHALLENGE_FAILED"):
        await converse(toy)
    assert len(toy.sent) == 1


async def test_an_ordinary_refusal_does_not_disturb_the_person():
    toy = Toy(calling({"fail": "NEEDS_TICKET"}))
    await converse(toy)
    assert (toy.asked, len(toy.sent)) == ([], 2)


async def test_ctrl_c_ends_one_turn_of_a_conversation_and_not_the_conversation():
    toy = Toy(calling({"hang": True}, {}), answers=[[("",)], [("Try again",)], [("exit",)]])
    await converse(toy, interactive=True)
    assert_well_formed(toy.sent[-1])
    assert [message.text[:11] for message in toy.sent[-1][-3:]] == [
        "Interrupted",
        "Interrupted",
        "Try again",
    ]
    assert len(toy.orders) == 1


async def test_what_a_model_writes_cannot_drive_the_terminal(capsys):
    await converse(Toy(Message("assistant", "[red]A[/red] \x1b]0;title\x07\x1b[2J")))
    assert capsys.readouterr().out == "[red]A[/red] ]0;title[2J\n"


@pytest.mark.parametrize("code", ["CIRCUIT_OPEN", "DAILY_QUOTA"])
async def test_at_a_limit_the_person_decides_whether_to_go_on(code):
    toy = Toy(calling({"fail": code}), calling({"fail": code}), answers=[[("Go on",)]])
    with pytest.raises(XuexiError) as stop:
        await converse(toy)
    assert (stop.value.code, len(toy.asked), len(toy.sent)) == (code, 2, 2)
    assert "The person has dealt with that" in toy.sent[1][-1].text


async def test_guards_learn_how_many_steps_the_budgets_still_allow():
    left = []
    toy = Toy(calling({}), calling({}), guard=lambda step: left.append(step.steps_left))
    await converse(toy, max_steps=50, max_tokens=1100)
    assert left == [50, 50, 9, 9, 8, 8]
