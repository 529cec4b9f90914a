import pytest
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Tool

from tests.daemon.toy import Echo
from xuexi_core.daemon import client, link
from xuexi_core.daemon.words import parse, usage
from xuexi_core.store import home_folder
from xuexi_core.values.schema import tool_schema

ECHO = tool_schema(Tool("echo", "Give the arguments back.", Echo, None))


@pytest.mark.parametrize("text", ["123", "true", "null", "[1]", '"a"', "{", "a=b", "", " 7 ", "月"])
def test_a_text_argument_stays_as_it_was_typed(text):
    assert parse(ECHO, [f"text={text}"]) == {"text": text}


@pytest.mark.parametrize(
    ("word", "value"),
    [
        ("i=7", 7),
        ("rate=1.5", 1.5),
        ("rate=2", 2),
        ("force=true", True),
        ("force=False", False),
        ('picks=[{"i": 1, "choose": ["2"]}]', [{"i": 1, "choose": ["2"]}]),
        ("to=3", 3),
        ("to=3.5", "3.5"),
        ("to=top", "top"),
        ("rate=NaN", "NaN"),
        ("unknown=1", "1"),
    ],
)
def test_other_arguments_take_the_type_of_their_schema(word, value):
    (parsed,) = parse(ECHO, [word]).values()
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Next"], "not KEY=VALUE"),
        (["--i=3"], "not KEY=VALUE"),
        (["{}", "i=1"], "on its own"),
        (["i=1", "i=2"], "twice"),
        (["{i: 1}"], "not valid JSON"),
        (["picks=[{i:1}]"], "picks is not valid JSON"),
        (["picks=" + "[" * 10**5], "JSON"),
    ],
)
def test_a_malformed_command_line_names_its_fault(words, cause):
    with pytest.raises(XuexiError, match=f"{cause}.*xuexi call echo --help"):
        parse(ECHO, words)


def test_help_shows_nested_arguments():
    shown = usage(ECHO)
    assert "  rate=NUMBER (default 1.0)  A rate\n" in shown
    assert "      choose=[STRING, ...] (required)  Its labels\n" in shown


@pytest.mark.parametrize(
    "argv", [[], ["mcp"], ["call"], ["call", "--help"], ["--preset", "call", "tools"], ["--set"]]
)
def test_other_command_lines_are_left_to_the_full_parser(argv):
    assert client.fast_call(argv) is None


@pytest.mark.parametrize("home", ["", "~/state", "state"])
def test_the_client_and_the_host_agree_on_where_state_is_kept(monkeypatch, home):
    monkeypatch.setenv("XUEXI_HOME", home)
    assert link.folder() == str(home_folder() / "daemon")
