import json
from pathlib import Path

import pytest
import yaml

from tests.host.kit import install, python, xuexi

GREETER = """
    import attrs, click
    from xuexi_hookspecs import hookimpl
    from xuexi_hookspecs.commands import Command
    from xuexi_hookspecs.errors import XuexiError
    from xuexi_hookspecs.services import Check
    from xuexi_hookspecs.tools import Tool, arg

    XUEXI_API = 1

    @attrs.frozen
    class Words:
        to: str = arg("Whom", "世界")

    @click.command()
    @click.pass_obj
    def greet(launcher):
        raise XuexiError("USAGE", "SHY", f"Too shy for {launcher.options}\\x1b[2J.", "Try later.")

    @hookimpl
    def xuexi_add_commands(register):
        register(Command("greet", "Say hello.", __name__ + ":greet"))

    @hookimpl
    def xuexi_add_settings(register):
        register(Words)

    @hookimpl
    def xuexi_add_tools(register):
        register(Tool("hello", "你好 🙂", Words, None))

    @hookimpl
    async def xuexi_add_checks(register):
        register(Check("voice", False, "It is hoarse.", "Drink tea."))
        raise OSError("cough")
"""


@pytest.fixture(autouse=True)
def _samples(site_packages):
    install(site_packages, "greeter", GREETER)
    install(site_packages, "cracked", "import a_module_that_is_absent")
    Path("empty.yaml").write_text("extends: null", encoding="utf-8")


def empty(*arguments, **environment):
    return xuexi("--preset", "empty.yaml", *arguments, **environment)


def test_help_lists_plugins_commands_and_imports_nothing_heavy():
    source = """
        import sys
        from xuexi_core.__main__ import main
        try:
            main()
        finally:
            print("loaded:", *sys.modules)
    """
    shown, loaded = python(source, "--help").communicate()[0].split("loaded:")
    assert "Say hello." in shown
    heavy = {"aiohttp", "cattrs", "jinja2", "llm", "mcp", "PIL", "prompt_toolkit", "rich", "yaml"}
    assert heavy.isdisjoint(loaded.split())


def test_a_commands_error_is_printed_inertly_with_status_1():
    ran = xuexi("--set", "a=b", "greet", FORCE_COLOR="1")
    assert (ran.returncode, ran.stdout) == (1, "")
    assert ran.stderr == "Error: Too shy for ['--set', 'a=b']\ufffd[2J.\nTry later.\n"


def test_an_unknown_command_names_the_nearest():
    assert 'Did you mean "doctor"?' in xuexi("docter").stderr


def test_plugins_shows_each_state_and_why_one_failed(site_packages):
    install(site_packages, "ancient", "XUEXI_API = 0")
    install(site_packages, "twin", "XUEXI_API = 1", "one")
    install(site_packages, "twin", "XUEXI_API = 1", "other")
    ran = empty("--set", "plugins=greeter", "plugins", "--json")
    rows = {row["name"]: row for row in json.loads(ran.stdout)}
    assert (rows["greeter"]["state"], rows["cdp"]["state"]) == ("on", "installed")
    assert "a_module_that_is_absent" in rows["cracked"]["error"]
    assert "hook API 0" in rows["ancient"]["error"]
    assert "have this name" in rows["twin"]["error"]


def test_installing_a_plugin_does_not_switch_it_on():
    assert json.loads(empty("tools", "--json").stdout) == []


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "ascii"])
def test_piped_output_is_utf8_under_any_code_page(encoding):
    ran = empty("--set", "plugins=greeter", "tools", PYTHONIOENCODING=encoding)
    assert ran.stdout == "hello(to?)\n    你好 🙂\n"


def test_config_prints_a_preset_that_means_the_same():
    first = xuexi("--set", "driver=null", "--set", "greeter.to=朋友", "config")
    assert "to: 朋友" in first.stdout
    Path("saved.yaml").write_text(first.stdout, encoding="utf-8")
    second = xuexi("--preset", "saved.yaml", "config")
    assert yaml.safe_load(second.stdout) == yaml.safe_load(first.stdout)


def doctor(*options):
    ran = empty(*options, "doctor", "--json")
    report = json.loads(ran.stdout)
    assert ran.returncode == (0 if report["ok"] else 1)
    return report["ok"], {check["name"]: check for check in report["checks"]}


def test_the_doctor_only_warns_of_a_broken_plugin_that_is_not_named():
    ok, checks = doctor()
    assert (ok, checks["plugin cracked"]["status"]) == (True, "warn")


def test_the_doctor_gives_a_fix_for_each_fault():
    Path(".xuexi").touch()
    ok, checks = doctor("--set", "plugins=[greeter, cracked]", "--set", "model=no-such-model")
    failed = {name for name, check in checks.items() if check["status"] == "fail"}
    assert (ok, failed) == (False, {"plugin cracked", "workspace", "model", "voice", "greeter"})
    assert all(checks[name]["fix"] for name in failed)


def test_the_doctor_reports_a_bad_preset():
    ok, checks = doctor("--set", "drivr=cdp")
    assert (ok, checks["preset"]["fix"]) == (False, 'Did you mean "driver"?')
