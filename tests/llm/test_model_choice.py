"""Which model is used, `xuexi model`, and the doctor's checks."""

import json
import os
import subprocess
import sys

import llm
import pytest
from click.testing import CliRunner
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import ModelSpec
from xuexi_llm._cli import model as model_command

from fixtures.model_server import ModelServer, call
from xuexi_core import Launcher
from xuexi_core.cli.doctor import doctor


@pytest.fixture
def launcher(tmp_path):
    preset = tmp_path / "bare.yaml"
    preset.write_text("{extends: null, driver: null}", encoding="utf-8")
    return Launcher(preset, workspace=tmp_path)


@pytest.fixture
async def session(launcher):
    async with launcher.open() as opened:
        yield opened


@pytest.fixture
def server(monkeypatch):
    with ModelServer(lambda _: call("ready")) as running:
        monkeypatch.setenv("DEEPSEEK_BASE_URL", running.url)
        yield running


@pytest.fixture
def choose(launcher):
    def run(*arguments, typed=""):
        return CliRunner().invoke(model_command, arguments, input=typed, obj=launcher)

    return run


def store_keys(text):
    (llm.user_dir() / "keys.json").write_text(text, encoding="utf-8")


def stored_keys():
    return {name: key for name, key in llm.load_keys().items() if not name.startswith("//")}


def test_with_nothing_set_up_the_error_says_how(session):
    with pytest.raises(XuexiError, match=r"xuexi model.*DEEPSEEK_API_KEY") as caught:
        session.model()
    assert caught.value.code == "NO_MODEL"


def test_a_deepseek_key_alone_selects_deepseek(session, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-from-env\r\n")
    model = session.model()
    assert (model.id, model.vision, model.key) == ("deepseek-flash", True, "sk-from-env")
    store_keys('{"deepseek": "sk-stored"}')
    assert session.model().key == "sk-stored"


def test_without_that_key_llms_own_default_is_used(session, monkeypatch):
    llm.set_default_model("gpt-4o-mini")
    with pytest.raises(XuexiError, match="OPENAI_API_KEY"):
        session.model()
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openai")
    assert (session.model().id, session.model().vision) == ("gpt-4o-mini", True)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (ModelSpec(id="deepseek_flash"), "Did you mean 'deepseek-flash'"),
        (ModelSpec(id="m", base_url="localhost:8000"), "not a web address"),
        (ModelSpec(id="m", base_url="http://127.0.0.1:80a"), "not a web address"),
        (ModelSpec(id="m", base_url="http://127.0.0.1", key_env="NOT_SET"), "set NOT_SET"),
        (ModelSpec(id="m", base_url="http://127.0.0.1", key_env="sk-secret"), "name of an env"),
        (ModelSpec(id="deepseek-flash", key_env="ODD_KEY"), "characters that no key has"),
    ],
)
def test_a_mistake_is_named_and_no_key_is_quoted(session, monkeypatch, spec, words):
    monkeypatch.setenv("ODD_KEY", "“sk-secret”")
    with pytest.raises(XuexiError, match=words) as caught:
        session.model(spec)
    assert "sk-secret" not in str(caught.value)


def test_a_broken_key_store_is_named(session):
    store_keys('{"deepseek": "sk-secret"')
    with pytest.raises(XuexiError, match=r"keys\.json is not valid JSON"):
        session.model()


def test_llm_is_not_imported_until_a_model_is_wanted():
    code = "import sys, xuexi_llm; sys.exit('llm' in sys.modules or 'openai' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_a_newcomer_presses_enter_and_pastes_a_key(choose, server, session):
    result = choose(typed=f"\n{server.key}\n")
    assert result.exit_code == 0, result.output
    assert server.key not in result.output
    assert stored_keys() == {"deepseek": server.key}
    assert session.model().id == "deepseek-flash"
    if os.name == "posix":
        assert (llm.user_dir() / "keys.json").stat().st_mode & 0o077 == 0


def test_a_chosen_server_outranks_a_deepseek_key(choose, server, session, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-other")
    result = choose(typed=f"2\nnonsense\n{server.url}\nqwen\ny\ny\n{server.key}\n")
    assert result.exit_code == 0, result.output
    model = session.model()
    assert (model.id, model.vision, model.key) == ("qwen", True, server.key)
    assert server.key not in session.home.path("model.json").read_text(encoding="utf-8")


def test_a_refused_key_does_not_replace_the_stored_one(choose, server, session):
    store_keys(json.dumps({"deepseek": server.key}))
    result = choose("deepseek-v4-pro", "--new-key", typed="sk-wrong\n")
    assert result.exception.code == "MODEL_FAILED"
    assert stored_keys() == {"deepseek": server.key}
    assert session.model().id == "deepseek-flash"


def test_the_doctor_tells_each_fault_apart(server, monkeypatch, launcher):
    def findings():
        result = CliRunner().invoke(doctor, ["--json"], obj=launcher)
        assert "sk-" not in result.output
        checks = [c for c in json.loads(result.output)["checks"] if c["name"].startswith("model")]
        assert all(check["ok"] or check["fix"] for check in checks)
        return {check["name"]: check["ok"] for check in checks}

    assert findings() == {"model": False}
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-wrong")
    assert findings() == {"model": True, "model key": False}
    monkeypatch.setenv("DEEPSEEK_API_KEY", server.key)
    assert findings() == {"model": True, "model key": True, "model reply": True}
    server.script = lambda _: "I have no tools."
    assert findings() == {"model": True, "model key": True, "model reply": False}
