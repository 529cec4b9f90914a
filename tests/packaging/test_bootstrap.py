"""What the set-up script would run, and that it asks first. Nothing is installed here."""

import pytest

from scripts import bootstrap


@pytest.fixture
def machine(monkeypatch):
    """A Linux machine with nothing but a package manager. Gives the commands that were run."""

    def make(manager, uid=1000, ubuntu=False):
        commands = []
        for name in ("XUEXI_BROWSER_PATH", "DSH_BROWSER_PATH", "DEBIAN_FRONTEND"):
            monkeypatch.setenv(name, "")
        monkeypatch.setattr(bootstrap.sys, "platform", "linux")
        monkeypatch.setattr(bootstrap.os, "geteuid", lambda: uid, raising=False)
        monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name == manager)
        monkeypatch.setattr(bootstrap, "is_ubuntu", lambda: ubuntu)
        monkeypatch.setattr(bootstrap, "has_program", lambda *_: bool(commands))
        monkeypatch.setattr(bootstrap, "output_of", lambda *_: "v22.1.0" * bool(commands))
        monkeypatch.setattr(bootstrap, "run", lambda *words: commands.append(" ".join(words)))
        return commands

    return make


def test_the_commands_are_shown_and_a_no_runs_nothing(machine, monkeypatch, capsys):
    commands = machine("apt-get")
    monkeypatch.setattr("builtins.input", lambda _: "n")
    with pytest.raises(SystemExit, match="Nothing was installed"):
        bootstrap.install_programs("demo", ask=True)
    assert commands == []
    assert "sudo apt-get install" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("manager", "options", "start", "package"),
    [
        ("apt-get", {"uid": 0}, "apt-get install", "firefox-esr"),
        ("apt-get", {"ubuntu": True}, "sudo apt-get install", "chromium-browser"),
        ("pacman", {}, "sudo pacman", "xorg-server-xvfb"),
        ("brew", {}, "brew install", "google-chrome"),
        ("winget", {}, "winget install", "Mozilla.Firefox"),
    ],
)
def test_each_package_manager_gets_its_own_names(machine, manager, options, start, package):
    commands = machine(manager, **options)
    bootstrap.install_programs("test", ask=False)
    assert commands[-1].startswith(start)
    assert package in commands[-1].split()


def test_without_a_package_manager_it_says_what_is_missing(machine, capsys):
    machine(None)
    with pytest.raises(SystemExit, match="Install those"):
        bootstrap.install_programs("demo", ask=False)
    assert "Chromium" in capsys.readouterr().out


def test_only_the_pythons_of_the_chosen_environments_are_wanted():
    assert bootstrap.tested_pythons([]) == ["3.11", "3.12", "3.13", "3.14"]
    assert bootstrap.tested_pythons(["-e", "lint,py313"]) == ["3.13"]
    assert bootstrap.tested_pythons(["-e", "browser"]) == []
