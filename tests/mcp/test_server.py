import asyncio
import base64
import json
import sys

import pytest
from mcp import MCPError

from tests.daemon.user import PROMPT
from tests.mcp.client import connect

both_revisions = pytest.mark.parametrize("mode", ["auto", "legacy"])


@both_revisions
async def test_a_client_gets_the_prompt_the_tools_and_their_results(user, mode):
    async with connect(user, mode=mode) as client:
        assert client.instructions == PROMPT
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(tools) == ["count", "echo", "fail", "draw", "wait"]
        assert tools["count"].annotations.read_only_hint
        assert tools["echo"].annotations.destructive_hint is False
        assert tools["fail"].annotations.destructive_hint
        assert tools["echo"].input_schema["properties"]["i"]["type"] == "integer"

        echoed = await client.call_tool("echo", {"text": "月"})
        assert (echoed.content[0].text, echoed.is_error) == ("月", False)
        assert echoed.structured_content is None
        _, picture = (await client.call_tool("draw")).content
        assert picture.mime_type == "image/png"
        assert base64.b64decode(picture.data).startswith(b"\x89PNG")
        for name, arguments in [("echo", {"i": "many"}), ("nothing", {})]:
            refused = await client.call_tool(name, arguments)
            assert (refused.is_error, refused.content[0].text[:4]) == (True, "ARG ")
    assert (user.workspace / "closed").exists()


async def test_structured_replies_keep_the_contract_and_a_hosts_usual_limit(user):
    async with connect(user, "--structured") as client:
        echoed = await client.call_tool("echo", {"i": 3})
        assert echoed.structured_content == {"ok": True, "data": {"i": 3}}
        failed = (await client.call_tool("fail")).structured_content
        assert (failed["ok"], failed["error"]["code"]) == (False, "NO_LUCK")
        assert (await client.call_tool("count")).structured_content["data"]["seconds"] < 60


async def test_half_an_emoji_does_not_end_the_server(user):
    user.options += ["--set", r'toy.greeting="hi \ud83d"']
    async with connect(user, "--structured") as client:
        assert (await client.call_tool("echo")).content[0].text == "hi ?"
        assert (await client.call_tool("count")).structured_content["data"]["greeting"] == "hi ?"


async def test_the_prompt_is_named_after_the_preset_and_takes_a_request(user):
    async with connect(user) as client:
        (prompt,) = (await client.list_prompts()).prompts
        assert (prompt.name, prompt.arguments[0].required) == ("toy", False)
        for arguments, texts in [(None, [PROMPT]), ({"request": "go"}, [PROMPT, "go"])]:
            messages = (await client.get_prompt("toy", arguments)).messages
            assert [message.content.text for message in messages] == texts
        with pytest.raises(MCPError, match="use 'toy'"):
            await client.get_prompt("other")


@both_revisions
async def test_progress_only_rises_and_a_cancelled_call_tidies_up(user, mode):
    seen, enough = [], asyncio.Event()

    async def note(done, total, message):
        seen.append((done, total, message))
        if len(seen) == 5:
            enough.set()

    async with connect(user, mode=mode) as client:
        waiting = asyncio.create_task(client.call_tool("wait", progress_callback=note))
        await enough.wait()
        waiting.cancel()
        await asyncio.to_thread(user.saw, "tidied")
        assert not (await client.call_tool("count")).is_error
    figures = [done for done, _, _ in seen]
    assert figures == sorted(set(figures))
    assert all(done <= total and message == "Waiting" for done, total, message in seen)


def send(server, method, params, **extra):
    print(
        json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **extra}),
        file=server.stdin,
    )
    server.stdin.flush()


@pytest.mark.parametrize("ending", ["input closes", "terminated"])
def test_output_is_only_protocol_and_the_session_closes_in_mid_call(user, ending):
    if ending == "terminated" and sys.platform == "win32":
        pytest.skip("Windows ends a process without a signal")
    with user.start("mcp") as server:
        who = {"name": "test", "version": "1"}
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": who}
        send(server, "initialize", hello, id=1)
        assert json.loads(server.stdout.readline())["id"] == 1
        send(server, "notifications/initialized", {})
        send(server, "tools/call", {"name": "count"}, id=2)
        assert json.loads(server.stdout.readline())["id"] == 2
        send(server, "tools/call", {"name": "wait"}, id=3)
        user.saw("waiting")
        if ending == "terminated":
            server.terminate()
            server.wait()
        out, err = server.communicate()
    assert server.returncode == (143 if ending == "terminated" else 0)
    assert all(json.loads(line)["jsonrpc"] == "2.0" for line in out.splitlines())
    assert "Traceback" not in err
    assert {"tidied", "closed"} <= {path.name for path in user.workspace.iterdir()}


def test_a_faulty_preset_is_told_on_standard_error(user):
    done = user.run("--set", "toy.greting=hi", "mcp")
    assert (done.returncode, done.stdout) == (1, "")
    assert 'Did you mean "greeting"' in done.stderr


async def test_launching_and_listing_need_no_browser_and_leave_nothing_behind(user):
    user.options = []
    user.env["XUEXI_BROWSER_PATH"] = str(user.root / "no-such-browser")
    async with connect(user) as client:
        listed = await client.list_tools()
        assert [prompt.name for prompt in (await client.list_prompts()).prompts] == ["course"]
        assert 0 < len(client.instructions.encode()) < 32 * 1024  # DSH's limit
    assert {"eye_see", "hand_submit", "hand_note"} <= {tool.name for tool in listed.tools}
    assert not list(user.workspace.iterdir())
    assert not (user.root / "state").exists()
