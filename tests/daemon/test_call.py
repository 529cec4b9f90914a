"""`xuexi call` as a shell sees it."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from tests.daemon.user import logged_in


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    with logged_in(tmp_path_factory.mktemp("call")) as user:
        yield user


def test_state_lasts_from_call_to_call_however_the_options_are_spelt(user):
    first = user.data("count")["n"]
    elsewhere = user.run(f"--workspace={user.workspace.name}", "call", "count", cwd=user.root)
    assert (elsewhere.returncode, elsewhere.stdout) == (0, f"call {first + 1}\n")
    assert json.loads(user.run("call", "--json", "count").stdout)["data"]["n"] == first + 2


def test_each_workspace_and_each_list_of_overrides_has_its_own_session(user):
    here = user.data("count")
    there = user.data("count", cwd=user.home)
    assert (there["n"], there["pid"]) == (1, here["pid"])
    greeted = json.loads(user.run("--set", "toy.greeting=hi", "call", "count", "--json").stdout)
    assert (greeted["data"]["n"], greeted["data"]["greeting"]) == (1, "hi")
    assert user.data("count")["n"] == here["n"] + 1


def test_arguments_come_as_words_as_json_or_from_standard_input(user):
    wanted = {"text": "123", "i": 4}
    assert user.data("echo", "text=123", "i=4") == wanted
    assert user.data("echo", json.dumps(wanted)) == wanted
    assert user.data("echo", "-", input=f"\ufeff{json.dumps(wanted)}\r\n") == wanted


def test_a_failure_is_told_with_its_code_and_exits_with_1(user):
    done = user.run("call", "fail")
    assert (done.returncode, done.stdout) == (1, "WORLD NO_LUCK: It failed. Try again.\n")
    assert 'Did you mean "count"' in user.reply("cuont")["error"]["hint"]
    assert user.reply("echo", "i=many")["error"]["category"] == "ARG"


def test_an_oversized_call_is_refused(user):
    assert "8 MiB" in user.reply("echo", "-", input="x" * 9 * 2**20)["error"]["message"]


def test_a_picture_is_given_as_a_file(user):
    (file,) = user.reply("draw")["images"]
    with Image.open(file) as picture:
        assert picture.size == (3, 2)
    assert user.run("call", "draw").stdout == f"drawn\nPicture: {file}\n"


def test_text_cannot_drive_the_terminal_and_needs_no_utf8_locale(user):
    text, ascii_only = "月\x1b[2J\x9b", {"PYTHONIOENCODING": "ascii"}
    assert user.run("call", "echo", f"text={text}", env=ascii_only).stdout == "月\ufffd[2J\ufffd\n"
    raw = user.run("call", "echo", f"text={text}", "--json").stdout
    assert raw.strip().isprintable()
    assert json.loads(raw)["data"] == {"text": text}


def test_help_describes_the_tool_without_calling_it(user):
    done = user.run("call", "fail", "--help")
    assert (done.returncode, "Arguments: none" in done.stdout) == (0, True)


def test_a_warm_call_imports_only_a_little_of_the_standard_library(user):
    user.data("count")
    script = (
        "import sys; before = set(sys.modules); from xuexi_core.daemon.client import fast_call;"
        f"fast_call({[*user.options, 'call', 'count']}); print(*set(sys.modules) - before)"
    )
    out = subprocess.check_output([sys.executable, "-c", script], env=user.env, cwd=user.workspace)
    loaded = {name.partition(".")[0] for name in out.decode().splitlines()[-1].split()}
    assert loaded - sys.stdlib_module_names == {"xuexi_core"}
    assert not loaded & {"asyncio", "subprocess", "typing", "pathlib"}
