"""Every documented way to install, from outside the checkout, with an index that keeps a record.

The index has nothing. Third parties' wheels come from a folder, filled once from the real index.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import threading
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from packaging.requirements import Requirement

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
UV = shutil.which("uv", path=sysconfig.get_path("scripts")) or "uv"


def run(*command, cwd, env=None):
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def projects(root):
    files = [root / "pyproject.toml", root / "hookspecs/pyproject.toml"]
    files += [root / "testing/pyproject.toml", *root.glob("plugins/*/pyproject.toml")]
    return [tomllib.loads(file.read_text(encoding="utf-8"))["project"] for file in files]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The work tree as it stands, as a repository whose path has a space and Chinese in it."""
    folder = tmp_path_factory.mktemp("source") / "my 网课"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def third_party(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("third-party")
    ours = {project["name"] for project in projects(clone)}
    needed = {text for project in projects(clone) for text in project["dependencies"]}
    needed = [text for text in needed if Requirement(text).name not in ours]
    run(sys.executable, "-m", "pip", "wheel", "hatchling", "editables", *needed, cwd=folder)
    return folder


class EmptyIndex(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture
def shell(third_party, tmp_path):
    """Runs a command as a user would, in an empty folder."""
    index = ThreadingHTTPServer(("127.0.0.1", 0), EmptyIndex)
    index.asked = []
    threading.Thread(target=index.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{index.server_port}/simple"
    dropped = ("PIP_", "UV_", "PYTHON", "VIRTUAL_ENV", "DEEPSEEK_", "DISPLAY")
    env = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    env |= {"PIP_INDEX_URL": url, "PIP_CONFIG_FILE": os.devnull, "UV_DEFAULT_INDEX": url}
    env |= dict.fromkeys(["PIP_FIND_LINKS", "UV_FIND_LINKS"], str(third_party))
    env |= {"UV_PYTHON": sys.executable, "PIP_NO_COMPILE": "0", "PYTHONIOENCODING": "utf-8"}
    for name in ("UV_CACHE_DIR", "UV_TOOL_DIR", "UV_TOOL_BIN_DIR", "XUEXI_HOME", "LLM_USER_PATH"):
        env[name] = str(tmp_path / name)
    yield lambda *command: run(*command, cwd=tmp_path, env=env)
    index.shutdown()
    index.server_close()
    assert index.asked, "the installer went round the recording index"
    assert [path for path in index.asked if "xuexi" in path] == []


@pytest.fixture
def scripts(shell, tmp_path):
    """The programs' folder of a new virtual environment, with the pip that Python ships."""
    shell(sys.executable, "-m", "venv", "venv")
    return tmp_path / "venv" / SCRIPTS


@pytest.fixture
def wheels(shell, clone, tmp_path):
    shell(UV, "build", "--all-packages", "--wheel", "--out-dir", "dist", clone)
    return sorted(tmp_path.glob("dist/*.whl"))


@pytest.fixture(params=["path", "git"])
def source(request, clone):
    return str(clone) if request.param == "path" else f"git+{clone.as_uri()}"


def assert_demo_works(shell, xuexi):
    score = shell(xuexi, "demo", "--skin", "en").partition("server's own score")[2]
    assert score.count("credited") == 3 and "not credited" not in score, score


def test_uv_tool_install_gives_a_working_demo(shell, source, tmp_path):
    shell(UV, "tool", "install", source)
    assert_demo_works(shell, tmp_path / "UV_TOOL_BIN_DIR" / "xuexi")


def test_pip_install_gives_a_working_demo(shell, source, scripts):
    shell(scripts / "pip", "install", source)
    assert_demo_works(shell, scripts / "xuexi")


def test_built_wheels_hold_no_local_path_and_give_a_working_demo(shell, clone, wheels, scripts):
    assert len(wheels) == len(projects(clone))
    paths = [str(clone.parent).encode(), str(ROOT).encode() + b"/", b"@ file:"]
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                assert not any(path in archive.read(name) for path in paths), f"{wheel}: {name}"
    shell(scripts / "pip", "install", *wheels)
    assert_demo_works(shell, scripts / "xuexi")


USE_THE_CORE = """
import asyncio, json, xuexi_core

async def main():
    async with xuexi_core.open_session({"extends": None, "driver": "cdp"}) as session:
        print(json.dumps(await session.call("eye_see", {})))

asyncio.run(main())
"""


def test_the_core_runs_with_one_driver_and_no_other_plugin(shell, clone, wheels, scripts):
    shell(scripts / "pip", "install", *wheels)
    kept = {"xuexi", "xuexi-hookspecs", "xuexi-cdp"}
    removed = {project["name"] for project in projects(clone)} - kept
    shell(scripts / "pip", "uninstall", "--yes", *removed)
    assert '"ok": true' in shell(scripts / "python", "-c", USE_THE_CORE)
    assert "cdp" in shell(scripts / "xuexi", "plugins")
