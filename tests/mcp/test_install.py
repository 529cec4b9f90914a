import json
import os
import stat
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from xuexi_mcp.install.hosts import HOSTS

from tests.daemon.user import PROMPT
from xuexi_core.cli.program import program

MINE = (
    '\ufeff{\r\n  // mine\r\n  "mcpServers": {\r\n    "a": {"env": {"K": "hush"}}\r\n  }\r\n}\r\n'
)
linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")


@pytest.fixture
def install(user, monkeypatch):
    for name in os.environ:
        if name.startswith(("XUEXI_", "DSH_", "XDG_", "CODEX_", "CLAUDE_", "LLM_")):
            monkeypatch.delenv(name)
    for name, value in user.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.syspath_prepend(user.root / "site")
    monkeypatch.chdir(user.workspace)

    def run(*words, status=0):
        result = CliRunner().invoke(program, [*user.options, "install", *map(str, words)])
        assert result.exit_code == status, result.output
        return result.output

    return run


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


@linux
@pytest.mark.parametrize(
    ("host", "file", "table", "limit"),
    [
        ("claude-code", ".claude.json", "mcpServers", ("timeout", 14_400_000)),
        ("claude-desktop", ".config/Claude/claude_desktop_config.json", "mcpServers", None),
        ("cursor", ".cursor/mcp.json", "mcpServers", None),
        ("vscode", ".config/Code/User/mcp.json", "servers", None),
        ("codex", ".codex/config.toml", "mcp_servers", ("tool_timeout_sec", 14_400)),
    ],
)
def test_our_limit_is_raised_only_with_the_hosts(install, user, host, file, table, limit):
    install(host)
    loads = tomllib.loads if file.endswith("toml") else json.loads
    entry = loads((user.home / file).read_text(encoding="utf-8"))[table]["xuexi"]
    assert entry["command"] == sys.executable
    assert entry["args"][-3:] == [*user.options, "mcp"]
    assert ("call_limit_s=14340" in entry["args"]) == bool(limit)
    assert not limit or limit in entry.items()
    assert ("--workspace" in entry["args"]) == (host in ("claude-desktop", "cursor"))


@pytest.mark.parametrize("host", HOSTS)
def test_every_host_can_be_previewed_installed_twice_and_uninstalled(install, user, host):
    file = ("--file", user.home / "settings")
    assert "xuexi" in install(host, *file, "--print")
    assert "nothing was changed" in install(host, *file, "--dry-run")
    assert "Not installed" in install(host, *file, "--uninstall")
    assert not files_in(user.home)
    assert "Installed" in install(host, *file)
    once = files_in(user.home)
    assert "Already" in install(host, *file)
    assert files_in(user.home) == once
    assert "Removed" in install(host, *file, "--uninstall")
    assert "Not installed" in install(host, *file, "--verify", status=1)


def test_rollback_restores_each_earlier_state_and_keeps_what_it_replaces(install, user):
    file = user.home / "mcp.json"
    file.write_bytes(MINE.encode())
    assert "no backup" in install("cursor", "--file", file, "--rollback", status=1)
    assert "hush" not in install("cursor", "--file", file, "--dry-run")
    install("cursor", "--file", file)
    first = file.read_bytes()
    install("cursor", "--file", file, "--name", "second")
    latest = file.read_bytes() + b"// a later edit"
    file.write_bytes(latest)
    for expected in (first, MINE.encode()):
        install("cursor", "--file", file, "--rollback")
        assert file.read_bytes() == expected
    assert latest in [path.read_bytes() for path in user.home.glob("*.undone")]


def test_rolling_back_a_first_install_removes_the_file(install, user):
    install("dsh")
    install("dsh", "--rollback")
    assert not (user.home / ".dsh" / "cordis.patch.yml").exists()


@linux
def test_a_linked_file_stays_linked_with_its_mode_and_the_backup_is_private(install, user):
    real, link = user.root / "dotfile.json", user.home / "mcp.json"
    real.write_bytes(MINE.encode())
    real.chmod(0o640)
    link.symlink_to(real)
    install("cursor", "--file", link)
    assert link.is_symlink()
    assert (b"xuexi" in real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert stat.S_IMODE(next(user.home.glob("*.bak")).stat().st_mode) == 0o600


def test_a_broken_file_or_preset_changes_nothing(install, user):
    file = user.home / "mcp.json"
    file.write_bytes(b'{"mcpServers": ')
    assert str(file) in install("cursor", "--file", file, status=1)
    user.options += ["--set", "toy.greting=hi"]
    assert "greeting" in install("codex", status=1)
    assert (files_in(user.home), file.read_bytes()) == ([file], b'{"mcpServers": ')


def test_dsh_gets_its_preset_and_the_variables_that_it_would_strip(install, user, monkeypatch):
    monkeypatch.setenv("DSH_HOME", str(user.root / "dsh"))
    monkeypatch.setenv("DSH_BROWSER_PATH", "C:\\浏览器\\chrome.exe")
    monkeypatch.setenv("DSH_CDP_TIMEOUT_MS", "5000")
    monkeypatch.setenv("XUEXI_TOKEN", "hush")
    install("dsh")
    monkeypatch.delenv("DSH_BROWSER_PATH")
    assert "Already" in install("dsh")
    text = (user.root / "dsh" / "cordis.patch.yml").read_text(encoding="utf-8")
    preset = yaml.safe_load(text)[0]["insert"][0]["config"]
    server = preset["plugins"][-1]["config"]
    assert preset["name"] == "网课模式"
    assert server["env"]["DSH_BROWSER_PATH"] == "C:\\浏览器\\chrome.exe"
    assert server["env"]["DSH_CDP_TIMEOUT_MS"] == "5000"
    assert server["toolCallTimeoutMs"] == 14_400_000
    assert "hush" not in text


def test_verify_starts_the_installed_command(user):
    user.options = []
    user.run("install", "dsh")
    assert "the server starts" in user.run("install", "dsh", "--verify").stdout
    (moved := user.root / "moved.yaml").write_text("extends: course", encoding="utf-8")
    user.run("--preset", moved, "install", "dsh")
    moved.unlink()
    done = user.run("install", "dsh", "--verify")
    assert (done.returncode, "There is no file" in done.stderr) == (1, True)


def test_the_skill_holds_the_presets_prompt_and_tools_and_can_go_stale(install, user):
    install("skill")
    text = Path(user.home, ".agents/skills/xuexi/SKILL.md").read_text(encoding="utf-8")
    assert yaml.safe_load(text.split("---")[1])["name"] == "xuexi"
    assert all(part in text for part in (PROMPT, "`wait [steps]`", str(user.preset)))
    assert "up to date" in install("skill", "--verify")
    (user.root / "toy.md").write_text("Changed.", encoding="utf-8")
    assert "out of date" in install("skill", "--verify", status=1)
