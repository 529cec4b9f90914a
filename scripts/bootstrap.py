"""Install what is missing, then run the demo or the tests. It needs nothing but Python.

    python scripts/bootstrap.py demo [ARGUMENTS OF xuexi demo]
    python scripts/bootstrap.py test [ARGUMENTS OF tox]

Python tools and interpreters go into the checkout's .bootstrap folder. Programs come from the
system's package manager: the commands are shown first, and at a terminal you are asked.
"""

from __future__ import annotations

import argparse
import configparser
import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Callable, NamedTuple, Sequence  # noqa: UP035 (this runs on Python 3.8)

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".bootstrap"
UV = "uv==0.14.0"
TOX = ["tox==4.71.1", "tox-uv==1.40.1"]
OLDEST_NODE = (18, 18)
WINDOWS = os.name == "nt"

INSTALL_COMMANDS = {
    "apt-get": ["install", "--yes", "--no-install-recommends"],
    "dnf": ["install", "--assumeyes"],
    "pacman": ["--sync", "--needed", "--noconfirm"],
    "brew": ["install"],
    "winget": ["install", "--exact", "--accept-package-agreements", "--accept-source-agreements"],
}


class Need(NamedTuple):
    name: str
    present: Callable[[], bool]
    packages: dict[str, str]
    """By package manager; under "ubuntu" where it differs from Debian."""


def output_of(*command: str | Path) -> str:
    """What a command prints, or "" if it is missing or fails."""
    try:
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    except OSError:
        return ""
    return done.stdout.strip() if done.returncode == 0 else ""


def has_program(names: str, mac_apps: Sequence[str] = (), windows: Sequence[str] = ()) -> bool:
    folders = [
        os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ]
    places = [Path(folder, path) for folder in folders if folder for path in windows]
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        places += [folder / f"{app}.app" for app in mac_apps]
    return any(map(shutil.which, names.split())) or any(place.exists() for place in places)


def has_browser() -> bool:
    if os.environ.get("XUEXI_BROWSER_PATH") or os.environ.get("DSH_BROWSER_PATH"):
        return True
    return has_program(
        "google-chrome google-chrome-stable microsoft-edge chromium chromium-browser",
        ["Google Chrome", "Microsoft Edge", "Chromium"],
        ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"],
    )


def has_node() -> bool:
    version = tuple(map(int, re.findall(r"\d+", output_of("node", "--version"))))
    return version >= OLDEST_NODE and has_program("npm")


def everywhere(package: str, **differing: str) -> dict[str, str]:
    return {**dict.fromkeys(("apt-get", "dnf", "pacman", "brew"), package), **differing}


def needs(goal: str) -> list[Need]:
    linux = sys.platform.startswith("linux")
    browser = everywhere(
        "chromium", ubuntu="chromium-browser", brew="google-chrome", winget="Google.Chrome"
    )
    fonts = everywhere(
        "fontconfig fonts-noto-cjk",
        dnf="fontconfig google-noto-sans-cjk-fonts",
        pacman="fontconfig noto-fonts-cjk",
    )
    found = [
        Need(
            "Python's venv module",
            lambda: importlib.util.find_spec("ensurepip") is not None,
            {"apt-get": "python3-venv"},
        ),
        Need("Chrome, Edge or Chromium", has_browser, browser),
        Need("Chinese fonts", lambda: not linux or bool(output_of("fc-list", ":lang=zh")), fonts),
    ]
    return found if goal == "demo" else found + needs_of_tests(linux)


def needs_of_tests(linux: bool) -> list[Need]:
    desktop = everywhere(
        "xvfb openbox xdotool",
        dnf="xorg-x11-server-Xvfb openbox xdotool",
        pacman="xorg-server-xvfb openbox xdotool",
    )
    return [
        Need("git", lambda: has_program("git"), everywhere("git", winget="Git.Git")),
        Need(
            "Node.js {}.{} or later, with npm".format(*OLDEST_NODE),
            has_node,
            everywhere("nodejs npm", brew="node", winget="OpenJS.NodeJS.LTS"),
        ),
        Need(
            "Firefox",
            lambda: has_program(
                "firefox-esr firefox", ["Firefox"], ["Mozilla Firefox/firefox.exe"]
            ),
            {
                **everywhere("firefox", ubuntu="firefox", winget="Mozilla.Firefox"),
                "apt-get": "firefox-esr",
            },
        ),
        Need(
            "Xvfb, openbox and xdotool",
            lambda: not linux or all(map(has_program, ("Xvfb", "openbox", "xdotool"))),
            desktop,
        ),
    ]


def is_ubuntu() -> bool:
    release = Path("/etc/os-release")
    return release.exists() and "ID=ubuntu" in release.read_text(encoding="utf-8").splitlines()


def install_commands(missing: Sequence[Need], manager: str) -> list[list[str]]:
    keys = ["ubuntu", manager] if manager == "apt-get" and is_ubuntu() else [manager]
    packages = [
        package
        for need in missing
        for package in next((need.packages[k] for k in keys if k in need.packages), "").split()
    ]
    install = [manager, *INSTALL_COMMANDS[manager]]
    if manager == "winget":
        return [[*install, "--id", package] for package in packages]
    commands = [["apt-get", "update"]] if manager == "apt-get" else []
    commands.append([*install, *packages])
    as_user = manager == "brew" or not hasattr(os, "geteuid") or os.geteuid() == 0
    return commands if as_user else [["sudo", *command] for command in commands]


def install_programs(goal: str, ask: bool) -> None:
    missing = [need for need in needs(goal) if not need.present()]
    if not missing:
        return
    print("Missing: " + "; ".join(need.name for need in missing))
    manager = next(filter(shutil.which, INSTALL_COMMANDS), None)
    if manager is None:
        sys.exit(f"Found none of {', '.join(INSTALL_COMMANDS)}. Install those, and run this again.")
    commands = install_commands(missing, manager)
    print("This will run:", *(f"  {shlex.join(command)}" for command in commands), sep="\n")
    if ask and input("Go ahead? [Y/n] ").strip().lower() not in ("", "y", "yes"):
        sys.exit("Nothing was installed. Install those your own way, and run this again.")
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    for command in commands:
        run(*command)
    if left := [need.name for need in missing if not need.present()]:
        sys.exit(f"Still missing: {'; '.join(left)}. Try a new terminal, or install it by hand.")


def run(*command: str | Path) -> None:
    words = [str(word) for word in command]
    print(f"$ {shlex.join(words)}", flush=True)
    try:
        status = subprocess.call(words)
    except OSError as error:
        sys.exit(f"Could not run {words[0]}: {error.strerror}.")
    if status:
        sys.exit(status)


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if WINDOWS else environment / "bin" / name


def add_to_path(folder: Path) -> None:
    os.environ["PATH"] += os.pathsep + str(folder)


def install_uv() -> Path:
    tools = HOME / "uv"
    uv = program(tools, "uv")
    if output_of(uv, "--version").split()[:2] != UV.split("=="):
        run(sys.executable, "-m", "venv", "--clear", tools)
        run(program(tools, "python"), "-m", "pip", "install", "--quiet", UV)
    os.environ.setdefault("UV_PYTHON_INSTALL_DIR", str(HOME / "pythons"))
    return uv


def install_python(uv: Path, version: str) -> None:
    """Make a Python findable by uv. Where there is a conda client, it comes from conda-forge."""
    prefix = HOME / f"python{version}"
    add_to_path(prefix if WINDOWS else prefix / "bin")
    if output_of(uv, "python", "find", "--no-project", "--system", version):
        return
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        channel = ["--override-channels", "--channel", "conda-forge"]
        run(conda, "create", "--yes", "--quiet", "--prefix", prefix, *channel, f"python={version}")
    else:
        run(uv, "python", "install", "--no-bin", "--no-registry", version)


def install_environment(uv: Path, name: str, *requirements: str) -> Path:
    environment = HOME / name
    python = program(environment, "python")
    if not output_of(python, "--version"):
        wanted = sys.executable if sys.version_info[:2] >= (3, 11) else "3.13"
        run(uv, "venv", "--quiet", "--clear", "--no-project", "--python", wanted, environment)
    run(uv, "pip", "install", "--quiet", "--python", python, *requirements)
    return environment


def tested_pythons(tox_arguments: Sequence[str]) -> list[str]:
    """The versions that the chosen tox environments, or else the default ones, are named for."""
    config = configparser.ConfigParser(interpolation=None)
    config.read(ROOT / "tox.ini", encoding="utf-8")
    chosen = " ".join(tox_arguments)
    names = chosen if re.search(r"(^| )-e", chosen) else config["tox"]["env_list"]
    return sorted({f"3.{minor}" for minor in re.findall(r"\bpy3(\d+)", names)})


def demo(uv: Path, arguments: Sequence[str]) -> None:
    xuexi = program(install_environment(uv, "demo", "--editable", str(ROOT)), "xuexi")
    run(xuexi, "demo", *arguments)
    print(f"The xuexi command is {xuexi}")


def test(uv: Path, arguments: Sequence[str]) -> None:
    for version in tested_pythons(arguments):
        install_python(uv, version)
    tox = program(install_environment(uv, "tox", UV, *TOX), "tox")
    run(tox, "run", "-c", ROOT / "tox.ini", *arguments)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("-y", "--yes", action="store_true", help="install without asking")
    parser.add_argument("goal", choices=["demo", "test"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on")
    options = parser.parse_args()
    install_programs(options.goal, ask=sys.stdin.isatty() and not options.yes)
    {"demo": demo, "test": test}[options.goal](install_uv(), options.arguments)


if __name__ == "__main__":
    try:
        main()
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)
