"""A user at a shell, with a home and a workspace of their own and the toy plugin installed."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

XUEXI = [sys.executable, "-m", "xuexi_core"]
TOY = "driver: null\ndisable: [rules, gate, notebook]\nplugins: [toy]\nprompt: toy.md\n"
PROMPT = "Play with the toy. 玩具 costs $5."
_KEPT = ("PATH", "SYSTEMROOT", "TEMP", "TMP", "PROGRAMFILES", "XUEXI_BROWSER_PATH")


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class User:
    def __init__(self, root):
        self.root, self.home, self.workspace = root, root / "home", root / "work"
        self.home.mkdir()
        self.workspace.mkdir()
        self.preset = root / "toy.yaml"
        self.preset.write_text(TOY, encoding="utf-8")
        (root / "toy.md").write_text(PROMPT, encoding="utf-8")
        self.options = ["--preset", str(self.preset)]
        self.install("toy", "[xuexi]\ntoy = tests.daemon.toy\n")
        self.env = {name: os.environ[name] for name in _KEPT if name in os.environ} | {
            **dict.fromkeys(("HOME", "USERPROFILE"), str(self.home)),
            "XUEXI_HOME": str(root / "state"),
            "PYTHONPATH": os.pathsep.join([str(root / "site"), str(Path(__file__).parents[2])]),
        }

    def install(self, name, entry_points=""):
        folder = self.root / "site" / f"{name}-1.dist-info"
        folder.mkdir(parents=True)
        (folder / "METADATA").write_text(f"Name: {name}\nVersion: 1\n", encoding="utf-8")
        (folder / "entry_points.txt").write_text(entry_points, encoding="utf-8")

    def start(self, *words, env=None, cwd=None):
        return subprocess.Popen(
            [*XUEXI, *self.options, *map(str, words)],
            env=self.env | (env or {}),
            cwd=cwd or self.workspace,
            encoding="utf-8",
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )

    def run(self, *words, input=None, **how):
        with self.start(*words, **how) as process:
            out, err = process.communicate(input, timeout=120)
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def reply(self, *words, **how):
        done = self.run("call", *words, "--json", **how)
        reply = json.loads(done.stdout)
        assert done.returncode == (0 if reply["ok"] else 1)
        return reply

    def data(self, *words, **how):
        reply = self.reply(*words, **how)
        assert reply["ok"], reply["text"]
        return reply["data"]

    def saw(self, evidence):
        return until((self.workspace / evidence).exists)


@contextmanager
def logged_in(root):
    user = User(root)
    try:
        yield user
    finally:
        if (Path(user.env["XUEXI_HOME"]) / "daemon").exists():
            user.run("stop")
