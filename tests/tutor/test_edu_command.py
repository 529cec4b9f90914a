"""`xuexi edu`, MCP and `llm`, as real programs. The model is a script, so this proves plumbing."""

import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters, stdio_client

from fixtures.model_server import ModelServer, call, in_order
from tests.llm.test_llm_program import run_llm
from tests.tutor.kit import EVEN, HALF, MODULES, XUEXI, ok, quiz, read

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def edu(*words, status=0):
    done = subprocess.run(
        [*XUEXI, "edu", *words], stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@contextmanager
def in_terminal(*words, env=None):
    """Gives a function that waits for a text and then for the prompt, and types a line."""
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = {**os.environ, "TERM": "xterm", **(env or {})}
    with subprocess.Popen([*XUEXI, "edu", *words], env=environment, **streams) as process:
        os.close(theirs)
        unread = b""

        def reply(after, line=None):
            nonlocal unread
            for awaited in (after.encode(), b"" if line is None else b"\x1b[?2004h"):
                while awaited not in unread:
                    unread += os.read(ours, 4096)
                unread = unread[unread.index(awaited) + len(awaited) :]
            if line is not None:
                os.write(ours, (line if line == "\x03" else f"{line}\r").encode())

        try:
            yield reply
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)


@posix
def test_a_course_is_taught_in_the_terminal_across_a_restart():
    def test_on(module, question):
        return call("edu_quiz", topic="Check", module=module, questions=[question])

    def complete(module):
        return call("edu_course", action="complete", module=module)

    script = in_order(
        call("edu_course", action="open", course="Fractions", modules=MODULES),
        call("edu_notes", lesson="Halves", markdown="Two equal parts."),
        test_on("m1", HALF),
        complete("m1"),
        "Let us look again.",
        test_on("m1", EVEN),
        complete("m1"),
        test_on("m2", HALF),
        complete("m2"),
        "All done.",
    )
    with ModelServer(script) as server:
        with in_terminal("fractions,", "slowly", env=server.env) as reply:
            reply("Half of 8?", "1")
            reply("NOT_MASTERED")
            reply("Let us look again.", "exit")
        with in_terminal(env=server.env) as reply:
            reply("Which are even?", "2 3")
            reply("Half of 8?", "2")
            reply("All done.", "off")
            reply("Tutoring is off.")
    assert server.requests[0].texts("user") == ["Teach me: fractions, slowly"]
    assert server.requests[-1].texts("user") == ["Carry on with my course: Fractions"]
    assert read("syllabus.md").count("[x]") == 2
    assert json.loads(edu("status", "--json"))["active"] is None


@posix
async def test_a_quiz_can_be_interrupted_and_asked_again(tutor):
    asking = call("edu_quiz", topic="Check", questions=[HALF])
    script = in_order(asking, asking, "Well done.")
    with ModelServer(script) as server, in_terminal(env=server.env) as reply:
        reply("Half of 8?", "\x03")
        reply("Interrupted.", "ask me again")
        reply("Half of 8?", "2")
        reply("Well done.", "exit")
    assert "passed" in read("quizzes.md") and "dismissed" not in read("quizzes.md")


@posix
async def test_review_needs_no_model(tutor):
    await quiz(tutor, [HALF, EVEN], [(), ()])
    assert "no terminal or screen" in edu("review", status=1)
    with in_terminal("review") as reply:
        reply("Half of 8?", "2")
        reply("Two fours make eight.")
        reply("Which are even?", "1")
        reply("1 of 2 right.")
    weak = (await ok(tutor, "edu_course", action="status"))["weak_spots"]
    assert [(spot["question"], spot["misses"]) for spot in weak] == [("Which are even?", 2)]


async def test_status_shows_progress_weak_spots_and_reviews_as_plain_text(tutor):
    assert "→ m1 · Halves" in edu("status")
    await quiz(tutor, [{**HALF, "question": "[red]Half\x1b[2J of 8?"}], [("2",)], module="m2")
    await quiz(tutor, [EVEN], [("2", "4")], module="m1")
    await ok(tutor, "edu_course", action="complete", module="m1")
    shown = edu("status")
    for text in ("(active)", "1/2 modules", "✓ m1", "needs review", "[red]Half", "Reviews due: 1"):
        assert text in shown
    assert "\x1b" not in shown
    edu("off")
    assert "(active)" not in edu("status", "fractions")
    assert "Name one of: Fractions" in edu("status", "physics", status=1)


async def test_export_writes_a_package_whose_notes_keep_their_identity(tutor):
    assert "no cards yet" in edu("export", status=1)
    await quiz(
        tutor, [{**HALF, "question": "Is <b>$x<1$</b> for $5 or $6?"}], [("2",)], module="m1"
    )
    notes = []
    for name in ("a", "b"):
        edu("export", "-o", f"{name}.apkg")
        with zipfile.ZipFile(f"{name}.apkg") as package:
            database = package.extract("collection.anki2", name)
        with closing(sqlite3.connect(database)) as collection:
            notes += collection.execute("select guid, flds, tags from notes")
    assert notes[0] == notes[1]
    front, back = notes[0][1].split("\x1f")
    assert r"Is &lt;b&gt;\(x&lt;1\)&lt;/b&gt; for $5 or $6?" in front
    assert "B. 4" in back and "Two fours" in back


async def test_an_export_that_is_cut_off_leaves_the_earlier_package(tutor):
    await quiz(tutor, [HALF], [("2",)], module="m1")
    edu("export")
    earlier = Path("xuexi-cards.apkg").read_bytes()
    dying = (
        "import os, zipfile, xuexi_core.__main__ as xuexi\n"
        "zipfile.ZipFile.write = lambda *_: os._exit(9)\n"
        "xuexi.main()"
    )
    assert subprocess.run([sys.executable, "-c", dying, "edu", "export"]).returncode == 9
    assert Path("xuexi-cards.apkg").read_bytes() == earlier


@pytest.mark.parametrize("preset", ["tutor", "study"])
async def test_an_mcp_client_gets_the_prompt_and_the_tools(preset):
    command, *args = [*XUEXI, "--preset", preset, "mcp"]
    server = StdioServerParameters(command=command, args=args, env=dict(os.environ), cwd=Path.cwd())
    async with Client(stdio_client(server, sys.__stderr__)) as client:
        prompt = await client.get_prompt(preset, {"request": "fractions"})
        tools = {tool.name for tool in (await client.list_tools()).tools}
        await client.call_tool("edu_course", {"action": "open", "course": "Fractions"})
        asked = await client.call_tool("edu_quiz", {"topic": "Check", "questions": [HALF]})
    assert ["edu_quiz" in message.content.text for message in prompt.messages] == [True, False]
    assert ("eye_open" in tools, "edu_fetch" in tools) == (preset == "study", preset == "tutor")
    assert "ask these in chat" in asked.content[0].text


def test_the_llm_template_brings_the_prompt_and_the_tools():
    script = in_order(call("edu_course", action="open", course="Fractions", modules=MODULES), "Hi.")
    with ModelServer(script) as server:
        done = run_llm("-t", "xuexi:tutor", "fractions", env=server.env)
    assert "Hi." in done.stdout, done.stderr
    assert server.requests[0].system.startswith("You are a tutor.")
    assert "- [ ] m2 · Thirds" in read("syllabus.md")
