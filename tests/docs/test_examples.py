"""The guide's example plugins are built, installed into a scratch environment, and run there."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from uv import find_uv_bin

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
NAMES = sorted(folder.name.removeprefix("xuexi-") for folder in EXAMPLES.iterdir())

pytestmark = pytest.mark.browser


def run(*argv, cwd=None):
    done = subprocess.run(argv, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_examples_install_load_and_pass_their_own_tests(tmp_path):
    copies = shutil.copytree(EXAMPLES, tmp_path / "examples")
    python = tmp_path / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(find_uv_bin(), "venv", "--python", sys.executable, tmp_path / "env")
    run(find_uv_bin(), "pip", "install", "--python", python, "--no-deps", *copies.iterdir())
    # xuexi itself is borrowed from the environment that runs this test.
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    borrow = f"import site; site.addsitedir({sysconfig.get_path('purelib')!a})\n"
    Path(packages, "borrowed.pth").write_text(borrow, encoding="ascii")

    listed = run(python, "-m", "xuexi_core", "--set", "plugins=[outline]", "plugins", "--json")
    states = {row["name"]: row["state"] for row in json.loads(listed) if row["name"] in NAMES}
    assert states == {"outline": "on", "thrift": "installed", "twice": "installed"}

    for source in copies.glob("*/xuexi_*.py"):
        source.unlink()  # Only the installed copies are left to import.
    settings = copies / "xuexi-outline" / "pyproject.toml"
    assert "5 passed" in run(python, "-m", "pytest", "-q", "-c", settings, copies)
