"""Tiny plugins, tools and processes for testing the host without a browser."""

import os
import subprocess
import sys
import textwrap
from types import SimpleNamespace

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.tools import Tool

from xuexi_core import open_session


@frozen
class Nothing:
    pass


def tool(run, arguments=Nothing, **flags):
    return Tool(run.__name__, "A tool for a test.", arguments, run, **{"browser": False, **flags})


def plugin(*tools, **hooks):
    """A plugin of these tools, and of hooks named without their prefix."""
    if tools:
        hooks["add_tools"] = lambda register: [register(each) for each in tools]
    return SimpleNamespace(**{f"xuexi_{name}": hookimpl(impl) for name, impl in hooks.items()})


def bare(**plugins):
    """A session of these plugins alone."""
    return open_session({}, plugins=plugins)


def install(folder, name, source, distribution=None):
    """Make ``source`` an installed plugin for any process that has ``folder`` on its path."""
    distribution = distribution or f"sample_{name}"
    info = folder / f"{distribution}-1.0.dist-info"
    info.mkdir(parents=True)
    files = {
        info / "METADATA": f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n",
        info / "entry_points.txt": f"[xuexi]\n{name} = {distribution}\n",
        folder / f"{distribution}.py": textwrap.dedent(source),
    }
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")


def xuexi(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "xuexi_core", *map(str, arguments)],
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )


def python(source, *arguments, **options):
    """Start a Python process whose output is read through a pipe."""
    command = [sys.executable, "-c", textwrap.dedent(source), *map(str, arguments)]
    return subprocess.Popen(command, **{"stdout": subprocess.PIPE, "encoding": "utf-8", **options})
