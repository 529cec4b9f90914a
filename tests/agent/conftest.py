import os
import subprocess
import sys

import pytest


@pytest.fixture
def command(request):
    """The command line of the real program, attached to the test's tab if the test has one."""
    words = [sys.executable, "-m", "xuexi_core"]
    if "tab" in request.fixturenames:
        words += ["--set", f"cdp.endpoint={request.getfixturevalue('chromium').endpoint}"]
    return words


@pytest.fixture
def start(command):
    """Starts the program with no terminal and no screen, and with its output merged."""
    started = []

    def start_one(*words, env=None):
        screenless = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY")}
        process = subprocess.Popen(
            [*command, *words],
            env=screenless | {"COLUMNS": "200", "PYTHONUTF8": "1"} | (env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        started.append(process)
        return process

    yield start_one
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def xuexi(start):
    """Runs the program to its end, and gives its exit status and output."""

    def run(*words, env=None, typed=""):
        process = start(*words, env=env)
        output, _ = process.communicate(typed)
        return process.returncode, output

    return run
