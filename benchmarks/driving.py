"""Driving xuexi's default preset, by whichever way in, in a throwaway home and workspace."""

from __future__ import annotations

import itertools
import json
import math
import os
import socket
import subprocess
import sysconfig
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.reviewer import REVIEWERS, WRITTEN
from benchmarks.wire import Json
from xuexi_core import open_session

Call = Callable[..., Awaitable[Json]]
"""Takes a tool's name and its arguments by keyword. Gives the data, or raises RuntimeError."""

XUEXI = os.environ.get("XUEXI_BIN") or str(Path(sysconfig.get_path("scripts"), "xuexi"))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that holds XUEXI_HOME meanwhile."""
    with (
        tempfile.TemporaryDirectory(prefix="xb-", ignore_cleanup_errors=True) as folder,
        patch.dict(os.environ, XUEXI_HOME=str(Path(folder, "home"))),
    ):
        yield Path(folder)


def workspace(root: Path, **settings: object) -> Path:
    """A new workspace. Its ``preset.yaml`` is the default one with scripted reviewers."""
    folder = Path(tempfile.mkdtemp(dir=root))
    preset = {"extends": "course", "gate": {"reviewers": REVIEWERS}, **settings}
    (folder / "preset.yaml").write_text(json.dumps(preset), encoding="utf-8")
    return folder


@asynccontextmanager
async def python(folder: Path) -> AsyncIterator[Call]:
    async with open_session(folder / "preset.yaml", workspace=folder) as session:

        async def call(tool: str, /, **arguments: Any) -> Json:
            reply = await session.call(tool, arguments, limit_s=math.inf)
            if not reply.ok:
                raise RuntimeError(f"{tool}: {reply.text[-300:]}")
            return dict(reply.data)

        yield call


async def see_all(call: Call) -> list[Json]:
    """The areas of every page of eye_see."""
    areas: list[Json] = []
    for page in itertools.count(1):
        data = await call("eye_see", page=page)
        areas += data["areas"]
        if not data["more"]:
            break
    return areas


async def answer_all(call: Call, areas: list[Json]) -> None:
    """Give every question the answer that the scripted reviewers will."""
    picks = [{"i": a["i"], "choose": a["options"][:1]} for a in areas if a["kind"] == "pick"]
    writes = [{"i": a["i"], "text": WRITTEN} for a in areas if a["kind"] == "write"]
    for tool, name, entries in (("hand_pick", "picks", picks), ("hand_write", "writes", writes)):
        if entries:
            await call(tool, **{name: entries})


def number(areas: list[Json], kind: str, label: str = "") -> int:
    return next(int(a["i"]) for a in areas if a["kind"] == kind and label in a["label"])


def command(folder: Path) -> list[str]:
    """The program, on a workspace and its preset."""
    return [XUEXI, "--preset", str(folder / "preset.yaml"), "--workspace", str(folder)]


def run(words: list[str], env: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        words, env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise RuntimeError((done.stdout + done.stderr)[-600:])
    return done.stdout
