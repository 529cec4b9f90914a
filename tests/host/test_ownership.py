import asyncio
import subprocess

import pytest
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Result

from tests.host.kit import bare, plugin, python, tool
from xuexi_core import ownership
from xuexi_core.ownership import Ownership
from xuexi_core.store import Store, home_folder

HOLDER = """
    import asyncio, os
    from xuexi_core.ownership import Ownership
    from xuexi_core.store import Store, home_folder

    async def main():
        async with Ownership(Store(home_folder()), lambda: "browser").hold():
            print(os.getpid(), flush=True)
            input()

    asyncio.run(main())
"""


def owner(browser="browser"):
    return Ownership(Store(home_folder()), lambda: browser)


async def use(owned):
    async with owned.hold():
        return True


async def test_holders_take_turns_and_may_nest():
    owned, log = owner(), []

    async def work(name):
        async with owned.hold():
            log.append(name)
            await asyncio.gather(use(owned), use(owned))
            log.append(name)

    await asyncio.gather(*map(work, "abc"))
    assert "".join(log) == "aabbcc"


async def test_a_task_that_outlives_its_turn_must_queue_again():
    owned, go = owner(), asyncio.Event()

    async def late():
        await go.wait()
        await use(owned)

    async with owned.hold():
        straggler = asyncio.create_task(late())
    async with owned.hold():
        go.set()
        await asyncio.wait([straggler], timeout=0.05)
        assert not straggler.done()
    await straggler


async def test_a_waiter_whose_time_is_up_gets_busy_and_a_cancelled_holder_lets_go():
    owned, held = owner(), asyncio.Event()

    async def watch(call, arguments):
        async with owned.hold():
            held.set()
            await asyncio.Event().wait()

    async def look(call, arguments):
        return Result(str(await use(owned)))

    async with bare(p=plugin(tool(watch), tool(look))) as session:
        watching = asyncio.create_task(session.call("watch"))
        await held.wait()
        reply = await session.call("look", limit_s=0.02)
        assert reply.text.startswith("USAGE BUSY: The browser is still busy with watch.")
        watching.cancel()
        assert (await session.call("look")).ok


async def test_another_process_is_named_until_it_is_killed():
    with python(HOLDER, "--lesson", stdin=subprocess.PIPE) as other:
        pid = other.stdout.readline().strip()
        with pytest.raises(XuexiError, match=rf"Process {pid} \(.*--lesson\)") as caught:
            await use(owner())
        assert caught.value.code == "BUSY"
        assert await use(owner("another browser"))
        other.kill()
    assert await use(owner())


async def test_the_browser_is_given_up_when_idle_and_never_while_held(monkeypatch):
    monkeypatch.setattr(ownership, "IDLE_S", 0.02)
    first, second = owner(), owner()
    await use(first)
    async with first.hold():
        await asyncio.sleep(0.06)
        with pytest.raises(XuexiError, match="using this browser"):
            await use(second)
    await asyncio.sleep(0.06)
    assert await use(second)
