from types import SimpleNamespace

import pytest
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Step
from xuexi_hookspecs.tools import Result

from tests.host.kit import bare, plugin, tool
from xuexi_core import open_session


async def look(call, arguments):
    return Result("seen")


def wrapping():
    yield


async def awaited():
    pass


def explode():
    raise RuntimeError("boom")


async def act(session):
    await session.dispatcher.guard("xuexi_before_action", action=None, call=None)


@pytest.mark.parametrize(
    ("unfit", "words"),
    [
        (SimpleNamespace(XUEXI_API=99), "hook API 99"),
        (plugin(before_acton=lambda: None), 'Did you mean "xuexi_before_action"?'),
        (plugin(before_action=lambda acton: None), 'Did you mean "action"?'),
        (plugin(before_action=lambda action=None: None), "a default"),
        (SimpleNamespace(xuexi_before_action=hookimpl(wrapper=True)(wrapping)), "wrapper"),
        (SimpleNamespace(xuexi_before_action=lambda: None), "not marked"),
        (plugin(on_record=awaited), "async"),
        (plugin(start=explode), "RuntimeError: boom"),
        (plugin(start=lambda register: register(plugin(stpo=lambda: None))), "xuexi_stpo"),
        (plugin(tool(look)), 'already a tool "look"'),
    ],
)
async def test_an_unfit_plugin_blocks_every_act_and_no_look(unfit, words):
    async with bare(eye=plugin(tool(look)), unfit=unfit) as session:
        assert (await session.call("look")).text == "seen"
        with pytest.raises(XuexiError) as caught:
            await act(session)
    assert caught.value.code == "PLUGIN_NOT_LOADED"
    assert '"unfit"' in caught.value.message
    assert words in caught.value.message


async def test_a_named_plugin_that_is_absent_blocks_acts_until_it_is_disabled():
    preset = {"plugins": ["watchdog"], "watchdog": {"bark": True}}
    async with open_session(preset) as session:
        with pytest.raises(XuexiError, match="not installed"):
            await act(session)
    async with open_session(preset, overrides=["disable=watchdog"]) as session:
        await act(session)


async def test_plugins_start_and_are_asked_in_order_and_stop_in_reverse():
    log = []

    def logging(name):
        state = plugin(
            before_step=lambda: log.append(f"step {name}"), stop=lambda: log.append(f"stop {name}")
        )
        return plugin(start=lambda register: (log.append(f"start {name}"), register(state)))

    async with bare(a=logging("a"), rude=plugin(stop=explode), b=logging("b")) as session:
        await session.before_step(Step("agent", "go"))
    assert log == ["start a", "start b", "step a", "step b", "stop b", "stop a"]


async def test_a_guard_that_breaks_refuses_and_later_ones_are_not_asked():
    asked = []
    later = plugin(before_action=lambda: asked.append(1))
    async with bare(first=plugin(before_action=explode), later=later) as session:
        with pytest.raises(XuexiError) as caught:
            await act(session)
    assert (caught.value.code, asked) == ("GUARD_FAILED", [])


async def test_an_async_none_does_not_hide_later_answers():
    async def silent():
        return None

    async with bare(a=plugin(tabs=silent), b=plugin(tabs=lambda: "b")) as session:
        assert await session.dispatcher.each("xuexi_tabs") == ["b"]


async def test_the_presets_model_is_asked_of_the_plugins():
    offering = plugin(get_model=lambda spec: SimpleNamespace(id=spec.id))
    async with open_session({"model": "mine"}, plugins={"p": offering}) as session:
        assert session.model().id == "mine"
