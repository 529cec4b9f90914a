"""The life of the background process."""

import asyncio
import json
import socket
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.daemon.user import TOY, ended, until
from xuexi_core.daemon import link, listener

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix sockets")


def address_file(user):
    return Path(user.env["XUEXI_HOME"], "daemon", link.ADDRESS_FILE)


def test_clients_that_start_at_once_share_one_process(user):
    clients = [user.start("call", "count", "--json") for _ in range(4)]
    replies = [json.loads(client.communicate()[0])["data"] for client in clients]
    assert sorted(reply["n"] for reply in replies) == [1, 2, 3, 4]


def test_a_killed_process_fails_its_call_and_is_replaced(user):
    pid = user.data("count")["pid"]
    waiting = user.start("call", "wait")
    user.saw("waiting")
    psutil.Process(pid).kill()
    assert "DAEMON_FAILED" in waiting.communicate()[0]
    assert address_file(user).exists()
    assert user.data("count")["pid"] != pid


def test_a_call_is_cancelled_when_its_client_goes_away(user):
    user.data("count")
    with user.start("call", "wait") as waiting:
        user.saw("waiting")
        assert user.reply("count", env={"XUEXI_TOY": "1"})["error"]["code"] == "BUSY"
        waiting.kill()
    user.saw("tidied")
    assert user.data("count")["n"] == 2


def test_stop_cancels_calls_and_closes_sessions_before_it_returns(user):
    assert user.run("stop").stdout == "Nothing was running.\n"
    pid = user.data("count")["pid"]
    waiting = user.start("call", "wait")
    user.saw("waiting")
    assert user.run("stop").stdout == "Stopped.\n"
    assert {"tidied", "closed"} <= {path.name for path in user.workspace.iterdir()}
    assert "CANCELLED" in waiting.communicate()[0]
    until(lambda: ended(pid))
    assert not address_file(user).exists()


def test_it_exits_when_idle_but_not_during_a_long_call(user):
    assert "XUEXI_IDLE_S" in user.reply("count", env={"XUEXI_IDLE_S": "soon"})["text"]
    user.env["XUEXI_IDLE_S"] = "1"
    assert user.reply("wait", "steps=15")["text"] == "waited"
    user.saw("closed")
    until(lambda: not address_file(user).exists())


def test_a_process_that_nobody_calls_leaves_soon(user):
    subprocess.run(
        [sys.executable, "-m", "xuexi_core.daemon"], env=user.env, timeout=60, check=True
    )
    assert not address_file(user).exists()


def test_an_edited_preset_takes_effect_and_a_broken_one_loses_nothing(user):
    base = user.root / "base.yaml"
    base.write_text(TOY, encoding="utf-8")
    user.preset.write_text("extends: base.yaml", encoding="utf-8")
    user.data("count")
    base.write_text(TOY + "toy: {greting: hi}", encoding="utf-8")
    assert user.reply("count")["error"]["code"] == "BAD_PRESET"
    base.write_text(TOY, encoding="utf-8")
    assert user.data("count")["n"] == 2

    base.write_text(TOY + "toy: {greeting: hi}", encoding="utf-8")
    reply = user.reply("count")
    assert (reply["data"]["n"], reply["data"]["greeting"]) == (1, "hi")
    assert reply["text"].startswith(f"{base} changed")
    assert (user.workspace / "closed").exists()


def test_a_changed_variable_takes_effect_and_only_a_relevant_one_costs_the_session(user):
    user.options += ["--set", "model={id: m, key_env: MY_SECRET}"]
    user.data("count")
    unrelated = user.data("count", env={"OTHER": "x"})
    assert (unrelated["n"], unrelated["other"]) == (2, "x")
    assert user.data("count")["other"] is None

    user.env["XUEXI_TOY"] = "new"
    reply = user.reply("count")
    assert (reply["data"]["toy"], reply["text"].split()[0]) == ("new", "XUEXI_TOY")
    told = user.reply("count", env={"MY_SECRET": "hush"})["text"]
    assert told.startswith("MY_SECRET changed")
    assert "hush" not in told


def test_installing_a_package_replaces_the_process(user):
    pid = user.data("count")["pid"]
    user.install("another")
    done = user.run("call", "count", "--json")
    assert "installation changed" in done.stderr
    assert json.loads(done.stdout)["data"]["pid"] != pid


@posix
@pytest.mark.parametrize("folder", ["s", "很长" * 30])
def test_only_its_user_can_reach_it_however_long_the_path(user, folder):
    user.env["XUEXI_HOME"] = str(user.root / folder)
    user.data("count")
    path = Path(json.loads(address_file(user).read_text(encoding="utf-8"))["address"])
    for private in (path.parent, address_file(user).parent, address_file(user)):
        assert stat.S_IMODE(private.stat().st_mode) & 0o077 == 0
    user.run("stop")
    assert not path.exists()


@pytest.fixture
async def port(tmp_path, monkeypatch):
    """The door as it is on Windows. Gives what it published, and the requests that got in."""
    admitted = []

    async def serve(reader, writer):
        admitted.append(await reader.readline())
        writer.write(link.encode({"ok": True}))

    monkeypatch.setenv("XUEXI_HOME", str(tmp_path))
    monkeypatch.setattr(listener, "_bind", lambda admit, *_: listener.bind_port(admit))
    (folder := tmp_path / "daemon").mkdir()
    async with listener.listening(folder, serve):
        yield folder / link.ADDRESS_FILE, admitted


async def test_a_port_admits_only_a_client_that_knows_the_secret(port):
    file, admitted = port

    def both():
        number = json.loads(file.read_text(encoding="utf-8"))["address"]
        with socket.create_connection(("127.0.0.1", number)) as stranger:
            stranger.sendall(b"0" * 32 + b"\n")
            assert stranger.recv(100) == b""
        with closing(link.connect()) as connection:
            connection.send(b"hello\n")
            return connection.receive()

    assert await asyncio.to_thread(both) == {"ok": True}
    assert admitted == [b"hello\n"]


async def test_a_client_tells_nothing_to_a_process_that_lacks_the_answer(port):
    file, admitted = port
    published = json.loads(file.read_text(encoding="utf-8"))
    file.write_text(json.dumps(published | {"answer": "0" * 32}), encoding="utf-8")
    assert await asyncio.to_thread(link.connect) is None
    assert not any(admitted)
