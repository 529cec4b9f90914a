"""A skill that teaches a shell agent ``xuexi call``."""

import json
import shlex
import shutil
import sys
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from xuexi_hookspecs.services import Session
from xuexi_hookspecs.tools import ToolSchema

PROGRAM = (sys.executable, "-P", "-m", "xuexi_core")
"""This installation's ``xuexi``, whatever the search path and the working folder hold."""


class WholeFile:
    """A ``Format`` whose entry is all of its text."""

    def split(self, text: str) -> tuple[Any, Any]:
        return text or None, None

    def put(self, text: str, entry: Any) -> str:
        return str(entry)

    def remove(self, text: str) -> str:
        return ""

    def server(self, entry: Any) -> Any:
        return None


def build(name: str, preset: str, options: list[str], session: Session) -> str:
    """The text of ``SKILL.md``, with the session's tools and prompt."""
    description = (
        f"See and operate pages in the user's own browser with xuexi ({preset} preset). Use when "
        "the user names xuexi, or asks for help with the videos, readings or quizzes of an online "
        "course."
    )
    template = files(__package__).joinpath("SKILL.md").read_text(encoding="utf-8")
    return Template(template).substitute(
        name=name,
        description=json.dumps(description, ensure_ascii=False),
        xuexi=shlex.join([*_program(), *options]),
        tools="\n".join(_line(tool) for tool in session.tools if tool.role == "lead"),
        prompt=session.prompt.strip(),
    )


def _program() -> tuple[str, ...]:
    """Plain ``xuexi`` where it is on the path for good, which an activated environment is not."""
    found = shutil.which("xuexi")
    if found and Path(found).parent != Path(sys.executable).parent:
        return ("xuexi",)
    return PROGRAM


def _line(tool: ToolSchema) -> str:
    required = tool.parameters.get("required", ())
    keys = [key if key in required else f"[{key}]" for key in tool.parameters.get("properties", ())]
    return f"- `{' '.join([tool.name, *keys])}`: {tool.description}"
