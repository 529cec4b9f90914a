import asyncio
import math

import pytest
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Progress, Result

from tests.host.kit import bare, plugin, tool
from xuexi_core import calls, open_session
from xuexi_core.host import pipeline


async def inner(call, arguments):
    call.progress(Progress("half", 1, 2))
    return Result("inner", {"parent": call.parent and call.parent.tool.name})


async def outer(call, arguments):
    return await call.host.use("inner", {})


async def refuse(call, arguments):
    raise XuexiError("USAGE", "NOT_NOW", "Not now.", "Try later.", why=1)


async def test_an_error_is_terse_text_and_json():
    async with bare(p=plugin(tool(refuse))) as session:
        reply = await session.call("refuse")
    assert reply.text == "USAGE NOT_NOW: Not now. Try later."
    error = {"category": "USAGE", "code": "NOT_NOW", "message": "Not now.", "hint": "Try later."}
    assert reply == {"ok": False, "error": {**error, "why": 1}}


async def test_an_unknown_tool_names_the_nearest():
    async with bare(p=plugin(tool(inner))) as session:
        reply = await session.call("iner")
    assert reply.text == 'ARG UNKNOWN_TOOL: There is no tool "iner". Did you mean "inner"?'


@pytest.mark.parametrize("fault", [KeyError("k"), SystemExit(3), TimeoutError(), None])
async def test_a_tool_that_breaks_is_a_tool_error_and_the_next_call_works(fault):
    async def broken(call, arguments):
        if fault:
            raise fault

    async with bare(p=plugin(tool(broken), tool(inner))) as session:
        assert (await session.call("broken")).text.startswith("TOOL TOOL_FAILED: broken failed")
        assert (await session.call("inner")).ok


async def test_a_cancellation_inside_a_tool_does_not_cancel_its_caller():
    async def stray(call, arguments):
        raise asyncio.CancelledError

    async with bare(p=plugin(tool(stray))) as session:
        assert (await session.call("stray")).error.code == "CANCELLED"


async def test_roles_are_checked_before_arguments():
    async with bare(p=plugin(tool(inner, role="reviewer"), tool(outer))) as session:
        assert (await session.call("inner", {"junk": 1})).error.code == "LEAD_CANNOT_JUDGE"
        assert (await session.call("outer")).error.code == "LEAD_CANNOT_JUDGE"
        assert (await session.call("outer", role="reviewer")).error.code == "NOT_THE_LEAD"
        assert (await session.call("inner", role="reviewer")).ok


async def test_a_hidden_tool_is_reached_only_from_other_tools():
    told = []
    tools = {"p": plugin(tool(inner), tool(outer))}
    async with open_session({"hide": ["in*"]}, plugins=tools) as session:
        assert [schema.name for schema in session.tools] == ["outer"]
        assert (await session.call("inner")).error.code == "UNKNOWN_TOOL"
        assert (await session.call("outer", progress=told.append)).data == {"parent": "outer"}
    assert told == [Progress("half", 1, 2)]


async def test_a_refusal_after_a_nested_call_touched_the_page_is_a_world_error():
    async def touch(call, arguments):
        calls.current().touch()
        return Result("")

    async def both(call, arguments):
        await call.host.use("touch", {})
        return await call.host.use("refuse", {})

    async with bare(p=plugin(tool(touch), tool(both), tool(refuse))) as session:
        assert (await session.call("both")).text.startswith("WORLD NOT_NOW")
        assert (await session.call("refuse")).text.startswith("USAGE NOT_NOW")


async def test_guards_replace_a_result_in_turn_and_cannot_undo_it():
    shout = plugin(after_result=lambda result: Result(result.text.upper()))
    broken = plugin(after_result=lambda: 1 / 0)
    sign = plugin(after_result=lambda result: Result(f"{result.text}!"))
    async with bare(p=plugin(tool(inner)), shout=shout, broken=broken, sign=sign) as session:
        reply = await session.call("inner")
    assert reply.ok
    assert reply.text.startswith('INNER\nAfterwards: TOOL GUARD_FAILED: The plugin "broken"')
    assert reply.text.endswith("!")


class Slow:
    """A tool that waits for work which ends when told."""

    def __init__(self):
        self.starts = 0
        self.begun, self.finish, self.withdrawn = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def work(self):
        self.starts += 1
        self.begun.set()
        assert math.isinf(calls.current().seconds_left)
        try:
            await self.finish.wait()
        except asyncio.CancelledError:
            self.withdrawn.set()
            raise
        return "done"

    async def slow(self, call, arguments):
        return Result(await call.wait("key", self.work, "the reviewers"))


async def test_the_same_call_picks_pending_work_up_once():
    slow = Slow()
    async with bare(p=plugin(tool(slow.slow))) as session:
        for _ in range(2):
            reply = await session.call("slow", limit_s=0.02)
            assert "PENDING: Still waiting for the reviewers." in reply.text
        slow.finish.set()
        assert ((await session.call("slow")).text, slow.starts) == ("done", 1)
        assert ((await session.call("slow")).text, slow.starts) == ("done", 2)


async def test_finished_work_that_nobody_fetches_expires(monkeypatch):
    monkeypatch.setattr(calls, "UNCLAIMED_S", 0)
    slow = Slow()
    async with bare(p=plugin(tool(slow.slow))) as session:
        await session.call("slow", limit_s=0.02)
        slow.finish.set()
        for _ in range(5):
            await asyncio.sleep(0.005)
        await session.call("slow")
    assert slow.starts == 2


async def test_cancelling_a_call_withdraws_its_work_and_is_told_to_the_guards():
    slow, codes = Slow(), []
    journal = plugin(after_result=lambda result: codes.append(result.error and result.error.code))
    async with bare(p=plugin(tool(slow.slow)), journal=journal) as session:
        call = asyncio.create_task(session.call("slow", limit_s=math.inf))
        await slow.begun.wait()
        call.cancel()
        await slow.withdrawn.wait()
        slow.finish.set()
        assert (await session.call("slow")).ok
    assert call.cancelled()
    assert codes == ["CANCELLED", None]


async def test_closing_the_session_ends_pending_work():
    slow = Slow()
    async with bare(p=plugin(tool(slow.slow))) as session:
        await session.call("slow", limit_s=0.02)
    assert slow.withdrawn.is_set()


async def test_a_tool_that_ignores_its_limit_is_cut_off(monkeypatch):
    monkeypatch.setattr(pipeline, "OVERRUN_S", 0)
    monkeypatch.setattr(pipeline, "SHORTEST_CUTOFF_S", 0)

    async def endless(call, arguments):
        await asyncio.Event().wait()

    async with bare(p=plugin(tool(endless))) as session:
        assert (await session.call("endless", limit_s=0.02)).text.startswith("TOOL TIMEOUT")
