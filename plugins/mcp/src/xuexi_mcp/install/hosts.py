"""The hosts: where each keeps its settings, and the entry that it needs."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs
from attrs import frozen
from xuexi_hookspecs.commands import Launcher
from xuexi_hookspecs.services import Session

from xuexi_mcp.install import dsh, jsonc, skill, toml
from xuexi_mcp.install.entry import Format, ServerTable
from xuexi_mcp.names import preset_name

HOST_LIMIT_S = 4 * 3600
"""What a host's limit on one call is raised to, so that a long video costs one turn."""
MARGIN_S = 60

_OURS = re.compile(r"XUEXI_\w+|DSH_(BROWSER|CDP)_\w+|LLM_USER_PATH")
_SECRET = re.compile(r"KEY|PASSWORD|SECRET|TOKEN")
_DESKTOP = (
    *("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS"),
    *("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"),
)


@frozen
class Wish:
    """What the user asked to install."""

    launcher: Launcher
    name: str
    profile: str | None = None

    def server(self, limit_s: int | None = None, *, has_project: bool = True) -> dict[str, Any]:
        """How to start the server. A host without a project folder may start it in the root."""
        options = self.launcher.options
        if limit_s:
            options = ["--set", f"call_limit_s={limit_s - MARGIN_S}", *options]
        if not has_project and "--workspace" not in options:
            options = ["--workspace", str(Path.home()), *options]
        command, *arguments = skill.PROGRAM
        server = {"command": command, "args": [*arguments, *options, "mcp"]}
        return server | ({"env": carried} if (carried := _carried_variables()) else {})


@frozen
class Target:
    """A file, the place of our entry in it, and what the user does once it is there."""

    file: Path
    format: Format
    entry: Callable[[Session], Any]
    next_step: str


def _claude_code(wish: Wish) -> Target:
    file = _folder("CLAUDE_CONFIG_DIR", "~") / ".claude.json"
    entry = {"type": "stdio", **wish.server(HOST_LIMIT_S), "timeout": HOST_LIMIT_S * 1000}
    prompt = f"/mcp__{wish.name}__{preset_name(wish.launcher)}"
    step = f"Restart Claude Code and begin with {prompt}."
    return Target(file, _json("mcpServers", wish), lambda _: entry, step)


def _claude_desktop(wish: Wish) -> Target:
    file = _application_folder("Claude") / "claude_desktop_config.json"
    entry = wish.server(has_project=False)
    return Target(file, _json("mcpServers", wish), lambda _: entry, "Restart Claude Desktop.")


def _cursor(wish: Wish) -> Target:
    file = Path.home() / ".cursor" / "mcp.json"
    entry = {"type": "stdio", **wish.server(has_project=False)}
    return Target(file, _json("mcpServers", wish), lambda _: entry, "Restart Cursor.")


def _vscode(wish: Wish) -> Target:
    file = _application_folder("Code") / "User" / "mcp.json"
    entry = {"type": "stdio", **wish.server()}
    step = f"In VS Code, run MCP: List Servers and start {wish.name}."
    return Target(file, _json("servers", wish), lambda _: entry, step)


def _codex(wish: Wish) -> Target:
    file = _folder("CODEX_HOME", "~/.codex") / "config.toml"
    # Codex passes on few variables, and without the desktop's the browser would have no window.
    limits = {"startup_timeout_sec": 30, "tool_timeout_sec": HOST_LIMIT_S}
    entry = wish.server(HOST_LIMIT_S) | limits | {"env_vars": list(_DESKTOP)}
    table = ServerTable("mcp_servers", wish.name, toml.loads, toml.assign, toml.delete)
    return Target(file, table, lambda _: entry, "Restart Codex.")


def _dsh(wish: Wish) -> Target:
    folder = _folder("DSH_HOME", "~/.dsh")
    if wish.profile:
        folder = folder / "profiles" / wish.profile
    headless = wish.profile == "headless"  # which has one agent, and no presets
    server = wish.server(HOST_LIMIT_S, has_project=headless)
    server["toolCallTimeoutMs"] = HOST_LIMIT_S * 1000
    if headless:
        row, step = dsh.client_row(wish.name, server), 'Run dsh headless "finish this page".'
    else:
        row = dsh.preset_row(wish.name, server)
        step = f"Restart DeepSeek Harness and choose the agent preset {row['config']['name']}."
    return Target(folder / "cordis.patch.yml", dsh.PatchList(row["id"]), lambda _: row, step)


def _skill(wish: Wish) -> Target:
    def entry(session: Session) -> str:
        return skill.build(wish.name, preset_name(wish.launcher), wish.launcher.options, session)

    file = Path.home() / ".agents" / "skills" / wish.name / "SKILL.md"
    step = f"For Claude Code, add --file ~/.claude/skills/{wish.name}/SKILL.md."
    return Target(file, skill.WholeFile(), entry, f"Restart your agent. {step}")


HOSTS: dict[str, Callable[[Wish], Target]] = {
    "claude-code": _claude_code,
    "claude-desktop": _claude_desktop,
    "codex": _codex,
    "cursor": _cursor,
    "dsh": _dsh,
    "skill": _skill,
    "vscode": _vscode,
}


def _json(table: str, wish: Wish) -> Format:
    return ServerTable(table, wish.name, jsonc.loads, jsonc.assign, jsonc.delete)


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()


def _application_folder(name: str) -> Path:
    return platformdirs.user_config_path(name, appauthor=False, roaming=True)


def _carried_variables() -> dict[str, str]:
    """Our settings in this shell, which a host would strip or never see. Never a secret."""
    return {
        name: value
        for name, value in sorted(os.environ.items())
        if value and _OURS.fullmatch(name) and not _SECRET.search(name)
    }
