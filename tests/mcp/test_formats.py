"""Our entry goes into a settings file and out again, and the user's text stays as it was."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xuexi_hookspecs.errors import XuexiError
from xuexi_mcp.install import dsh, jsonc, toml
from xuexi_mcp.install.entry import ServerTable
from xuexi_mcp.install.files import SettingsFile

JSON = ServerTable("servers", "xuexi", jsonc.loads, jsonc.assign, jsonc.delete)
TOML = ServerTable("mcp_servers", "xuexi", toml.loads, toml.assign, toml.delete)
YAML = dsh.PatchList("preset-xuexi")
SERVER = {"command": "C:\\用户\\a b\\python.exe", "args": ['"', "// no"], "env": {"A": "1"}}

SAMPLES = [
    (JSON, '{\n  "servers": {\n    "a": {"url": "http://x/*"}\n  }\n}\n'),
    (JSON, '// top\n{\n\t"servers": {\n\t\t"a": {} // mine, }\n\t},\n\t/* "b": [ */\n}'),
    (JSON, '{\n    "servers": {\n        "a": {"args": [1,],},\n    },\n    "inputs": [],\n}\n'),
    (JSON, '{\n  "x": {"servers": {"xuexi": 1}},\n  "servers": {\n    // none yet\n  }\n}\n'),
    (TOML, '# mine\nmodel = "o"  # quick\n'),
    (TOML, '[mcp_servers.a]\ncommand = "a"\n\n# about the terminal\n[tui]\nx = 1\n'),
    (TOML, '[mcp_servers.a]\ncommand = "a"\n\n[tui]\nx = 1\n\n[mcp_servers.b]\ncommand = "b"\n'),
    (TOML, 'mcp_servers = { a = { command = "a" } }\n'),
    (YAML, "# Your patch layer\n[]\n"),
    (YAML, "# 我的\n- id: a  # off\n  disabled: !!js process.platform === 'win32'\n# end\n"),
    (YAML, "---\n  - id: a\n    config:\n      text: |\n        two\n        lines\n...\n"),
]


def entry_for(format, server=SERVER):
    return dsh.preset_row("xuexi", server) if format is YAML else server


def put(file, format, server=SERVER):
    return file.edited(format, lambda text: format.put(text, entry_for(format, server)))


def words(content):
    return content.split()


@pytest.mark.parametrize(("format", "text"), SAMPLES)
@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_adding_updating_and_removing_leaves_the_users_text(tmp_path, format, text, bom, newline):
    original = SettingsFile(tmp_path / "f", (bom + text.replace("\n", newline)).encode())
    added = put(original, format)
    assert added.entry(format) == entry_for(format)
    assert added.content.startswith(b"\xef\xbb\xbf") == bool(bom)
    assert added.content.count(b"\n") == added.content.count(newline.encode())
    assert put(added, format) == added

    updated = put(added, format, {"command": "new", "args": [], "env": {"B": "2"}})
    server = format.server(updated.entry(format))
    assert (server["command"], server["env"]) == ("new", {"A": "1", "B": "2"})

    removed = updated.edited(format, format.remove)
    if format is TOML:
        assert tomllib.loads(updated.text)["mcp_servers"]["xuexi"] == server
        assert words(removed.content) == words(original.content)
    else:
        assert removed == original


@pytest.mark.parametrize(
    ("format", "text"),
    [
        (JSON, ""),
        (JSON, "{}"),
        (JSON, "// nothing yet"),
        (JSON, '{"a":1}'),
        (TOML, ""),
        (TOML, "a = 1"),
        (YAML, ""),
        (YAML, "# nothing yet"),
        (YAML, "[]  # nothing yet\n"),
        (YAML, "- id: a"),
    ],
)
def test_a_bare_file_takes_the_entry(tmp_path, format, text):
    added = put(SettingsFile(tmp_path / "f", text.encode()), format)
    assert added.entry(format) == entry_for(format)
    assert ("nothing yet" in added.text) == ("nothing yet" in text)
    assert added.edited(format, format.remove).entry(format) is None


@pytest.mark.parametrize(
    ("format", "after"),
    [(YAML, "# about a\n- id: a\n"), (TOML, "\n# about a\n[a]\nb = 1\n"), (TOML, "# the end\n")],
)
def test_a_comment_written_below_our_entry_outlives_it(format, after):
    text = format.put("", entry_for(format)) + after
    text = format.put(text, entry_for(format, {"command": "new", "env": {"B": "2"}}))
    assert format.remove(text).strip() == after.strip()


@pytest.mark.parametrize(
    ("format", "content", "cause"),
    [
        (JSON, b'{\n"servers": {\n', "line 3"),
        (JSON, b"[]", "one JSON object"),
        (JSON, b'{"servers": []}', "servers by name"),
        (JSON, "{}".encode("utf-16"), "UTF-8"),
        (TOML, b"[a\n", "line 1"),
        (TOML, b"[a]\nb = 1\nb = 2\n", "already exists"),
        (TOML, b'mcp_servers.a.command = "a"\nmodel = "o"\n', "entry alone"),
        (YAML, b"a: 1\n", "list of patches"),
        (YAML, b"- a: [\n", "line 2"),
        (YAML, b"[{id: a}]\n", "in brackets"),
        (YAML, b"- insert:\n  - id: preset-xuexi\n  - id: mine\n", "of its own"),
    ],
)
def test_a_file_that_cannot_be_edited_safely_is_refused_by_cause(tmp_path, format, content, cause):
    with pytest.raises(XuexiError, match=cause):
        put(SettingsFile(tmp_path / "f", content), format)


def test_an_edit_that_touches_anything_else_is_refused(tmp_path):
    file = SettingsFile(tmp_path / "f", b'{"theme": "dark"}')
    with pytest.raises(XuexiError, match="entry alone"):
        file.edited(JSON, lambda text: text.replace("dark", "light"))


AWKWARD = st.text('"\\/*,}{] \n学', max_size=6)
VALUES = st.recursive(
    st.none() | st.integers() | AWKWARD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(AWKWARD, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.dictionaries(AWKWARD, VALUES, max_size=3), st.sampled_from([None, 1, "\t"]), st.booleans()
)
def test_plain_json_stays_plain_json(others, indent, first):
    servers = {"xuexi": 0, **others} if first else others
    text = JSON.put(json.dumps({"servers": servers}, indent=indent), SERVER)
    assert json.loads(text) == {"servers": {**others, "xuexi": SERVER}}
    assert json.loads(JSON.remove(text)) == {"servers": others}
