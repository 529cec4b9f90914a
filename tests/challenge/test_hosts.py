"""The real programs, each held until a quiz is won or lost. The models are scripts."""

import asyncio
import json
import re
import sys
import uuid
from contextlib import asynccontextmanager, suppress

import psutil
import pytest
from mcp import Client, StdioServerParameters, stdio_client
from pytest_xuexi import until

from fixtures.model_server import ModelServer, Reply, call, in_order
from tests.challenge.kit import playing
from tests.daemon.user import XUEXI
from tests.daemon.user import until as wait_for
from tests.mcp.messages_server import messages_server
from tests.mcp.test_dsh import OWN_SETTINGS, web_api

LONG = "if a:\n    b()\n" * 40
HEADLESS = "headless", "make the files"


class Program:
    def __init__(self, process, log):
        self.process, self.log = process, log

    @property
    def said(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    async def ended(self):
        await self.process.wait()
        return " ".join(self.said.split())


async def page_of(log):
    def address():
        return re.search(r"http://\S+index\.html", log.read_text(encoding="utf-8"))

    return playing((await until(address, 100))[0])


@asynccontextmanager
async def running(user, *words, env=None):
    """Gives the program, and a person at the page whose address it prints."""
    log = user.root / "said.txt"
    with log.open("wb") as file:
        process = await asyncio.create_subprocess_exec(
            *words,
            env=user.env | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            cwd=user.workspace,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    try:
        async with await page_of(log) as player:
            yield Program(process, log), player
    finally:
        print(log.read_text(encoding="utf-8"))
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def test_practice_needs_no_model_and_rises_with_each_win(user):
    async with running(user, *XUEXI, *user.options, "challenge") as (program, player):
        rounds = [await player.win(), await player.lose(), await player.fresh_round()]
        await player.send("switch", on=False)
        assert "0.10: passed Difficulty 0.20: failed" in await program.ended()
    assert [round_["difficulty"] for round_ in rounds] == pytest.approx([0.1, 0.2, 0.2])
    assert program.process.returncode == 0


async def test_a_run_asks_no_model_before_a_pass_and_drops_output_after_a_loss(user):
    script = in_order(call("count"), Reply("held back\n" + LONG, (call("draw"),)))
    words = [*XUEXI, *user.options, "run", "go"]
    with ModelServer(script) as server:
        async with running(user, *words, env=server.env) as (program, player):
            await player.fresh_round()
            assert server.requests == []
            await player.win()
            assert (await player.lose())["occasion"] == "more"
            said = await program.ended()
    assert "count" in said and "held back" not in said and "draw" not in said
    assert "CHALLENGE_FAILED: Not this time!" in said
    assert (program.process.returncode, len(server.requests)) == (1, 2)


async def test_calls_are_held_under_mcp(user):
    command, *args = [*XUEXI, *user.options, "mcp"]
    server = StdioServerParameters(command=command, args=args, env=user.env, cwd=user.workspace)
    log = user.root / "said.txt"
    with log.open("w", encoding="utf-8") as file:
        async with Client(stdio_client(server, file)) as client:
            held = asyncio.create_task(client.call_tool("count", {}))
            async with await page_of(log) as player:
                await player.fresh_round()
                assert not held.done()
                await player.win()
                assert not (await held).is_error
                held = asyncio.create_task(client.call_tool("echo", {"text": LONG}))
                await player.lose()
                assert "CHALLENGE_FAILED" in (await held).content[0].text


@pytest.mark.slow
async def test_calls_are_held_under_llm(user):
    section = {"enabled": True, "open": False, "banks": ["known.yaml"]}
    preset = {"extends": str(user.preset), "plugins": ["challenge"], "challenge": section}
    (user.workspace / "p.yaml").write_text(json.dumps(preset), encoding="utf-8")
    script = in_order(call("echo", text="small step"), call("echo", text=LONG), "Stopping.")
    words = [sys.executable, "-m", "llm", "-t", "xuexi:p.yaml", "go"]
    with ModelServer(script) as server:
        async with running(user, *words, env=server.env) as (program, player):
            await player.win()
            await player.lose()
            await program.ended()
    first, second = server.requests[-1].results
    assert "small step" in first and "CHALLENGE_FAILED" in second


def test_the_dsh_patch_replaces_only_its_own_file(user):
    (user.workspace / "mine.yml").write_text("- {id: tool-web}\n", encoding="utf-8")
    assert "holds something else" in user.run("challenge", "dsh", "mine.yml").stderr
    assert [user.run("challenge", "dsh").returncode for _ in range(2)] == [0, 0]


@pytest.fixture
def dsh(user):
    """Runs `dsh` with our patch, on a script of replies. Needs the group ``dsh``."""
    runtime = pytest.importorskip("deepseek_harness_runtime")

    @asynccontextmanager
    async def run_dsh(*replies, setting="challenge.enabled=true", app=HEADLESS):
        def script(request):
            reply = replies[len(request.results)]
            return reply(request) if callable(reply) else reply

        (user.root / "dsh").mkdir()
        (user.root / "dsh" / "cordis.patch.yml").write_text(OWN_SETTINGS, encoding="utf-8")
        assert user.run("--set", setting, "challenge", "dsh").returncode == 0
        words = [sys.executable, "-c", f"from {runtime.__name__} import main; main()"]
        words += [app[0], "--patch", "challenge-dsh.yml", *app[1:]]
        env = {"DSH_HOME": str(user.root / "dsh"), "DSH_TELEMETRY_DISABLED": "1"}
        with messages_server(script) as (origin, requests):
            env |= {"DEEPSEEK_API_KEY": "mock", "DEEPSEEK_BASE_URL": origin}
            async with running(user, *words, env=env) as (program, player):
                yield program, player, requests

    return run_dsh


def write(name, content="x"):
    return "write", {"file_path": name, "content": content}


def made(user):
    return sorted(path.stem for path in user.workspace.glob("*.txt"))


def kill_the_bridge(program):
    for child in psutil.Process(program.process.pid).children(recursive=True):
        if "bridge" in child.cmdline():
            child.kill()


@pytest.mark.slow
async def test_dsh_holds_each_step_and_runs_nothing_that_was_lost(user, dsh):
    script = write("one.txt"), write("two.txt", LONG), write("three.txt", LONG * 3), "Done."
    async with dsh(*script) as (program, player, requests):
        assert (await player.fresh_round())["request"] == "make the files"
        assert requests == []
        await player.win()
        await player.fresh_round()
        assert made(user) == ["one"]
        await player.win()
        await player.lose()
        assert "CHALLENGE_FAILED: Not this time!" in await program.ended()
    assert (made(user), len(requests)) == (["one", "two"], 3)


@pytest.mark.slow
async def test_dsh_runs_no_step_when_xuexi_is_lost_while_the_switch_is_on(user, dsh):
    async with dsh(write("one.txt", LONG), "Done.") as (program, player, _):
        await player.win()
        await player.fresh_round()
        kill_the_bridge(program)
        assert "CHALLENGE_UNREACHABLE" in await program.ended()
    assert made(user) == []


@pytest.mark.slow
async def test_dsh_goes_on_while_the_switch_is_off_even_without_xuexi(user, dsh):
    seated = []

    def first(request):
        wait_for(lambda: seated)
        kill_the_bridge(*seated)
        return write("one.txt", LONG)

    async with dsh(first, "Done.", setting="challenge.enabled=false") as (program, _, _):
        seated.append(program)
        assert (await program.ended()).endswith("Done.")
    assert made(user) == ["one"]


@pytest.mark.slow
async def test_dsh_stops_at_a_full_buffer(user, dsh):
    setting = "challenge.max_buffered_bytes=100"
    async with dsh(write("one.txt", "x" * 200), setting=setting) as (program, player, _):
        await player.win()
        assert "CHALLENGE_BUFFER_FULL" in await program.ended()
    assert made(user) == []


@pytest.mark.slow
async def test_dsh_challenges_a_subagent_on_its_own_account(user, dsh):
    def first(request):
        if request.holds("make the files"):
            return "subagent", {"description": "Help", "prompt": "make one file"}
        return write("one.txt")

    async with dsh(first, "Done.") as (program, player, requests):
        await player.win()
        assert "make one file" in (await player.lose())["request"]
        await program.ended()  # the parent, woken by the news, still has its credit
    assert requests[-1].holds("CHALLENGE_FAILED") and made(user) == []


@pytest.mark.slow
async def test_dsh_web_queues_its_tasks_and_withdraws_one_that_is_cancelled(user, dsh):
    app = "web", "--no-open", "--port", "0"
    async with dsh("Done.", app=app) as (program, player, requests):
        address = await until(lambda: re.search(r"http://[\d.:]+/\?\S+", program.said), 100)
        api = web_api(address[0])

        def begin(text, session=None):
            wish = {"cwd": str(user.workspace)}
            session = session or api("session/create", request=wish)["sessionId"]
            content = [{"type": "text", "text": text}]
            task = {"requestId": str(uuid.uuid4()), "mode": "queue", "content": content}
            api("session/prompt", request=task | {"sessionId": session})
            return session

        first = begin("the first")
        await player.fresh_round()
        second = begin("the second")
        await until(lambda: player.state["waiting"] == 1, 60)
        api("session/cancel", request={"sessionId": first})
        await until(lambda: player.state["waiting"] == 0)
        assert (await player.lose())["request"] == "the second"
        begin("the second", second)  # asked again in the same words, it is a new task
        await player.win()
        await until(lambda: requests, 60)
    assert [request.holds("the second") for request in requests] == [True]
    assert program.said.count("index.html") == 1
