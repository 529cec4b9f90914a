from pathlib import Path

import pytest
from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import arg

from tests.host.kit import plugin
from xuexi_core import Launcher
from xuexi_core.host.plugins import discover
from xuexi_core.presets.resolve import load_preset


@frozen
class Lamp:
    colour: str = arg("", "white")
    watts: int = arg("", 40, high=100)


def load(source, *overrides):
    lamp = plugin(add_settings=lambda register: register(Lamp))
    return load_preset(source, overrides, discover({"lamp": lamp}))


def write(name, text, encoding="utf-8"):
    path = Path(name).absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def refusal(source, *overrides):
    with pytest.raises(XuexiError) as caught:
        load(source, *overrides)
    assert caught.value.code == "BAD_PRESET"
    return str(caught.value)


def test_sections_merge_along_extends_and_then_set():
    write("base/base.yaml", "plugins: [lamp]\nprompt: words.md\nlamp: {colour: red, watts: 5}")
    write("base/words.md", "\ufeff你好\r\n")
    mine = write("mine.yaml", "extends: base/base.yaml\ndisable: [notebook]\nlamp:\n  watts: 6")
    preset = load(mine, "call_limit_s=9")
    assert preset.named == ["cdp", "rules", "gate", "lamp"]
    assert preset.sections["lamp"] == Lamp(colour="red", watts=6)
    assert (preset.core.call_limit_s, preset.read_prompt()) == (9, "你好\n")


@pytest.mark.parametrize("text", ["", "driver: cdp", "plugins: []", "plugins:\ngate:\n"])
def test_a_file_cannot_lose_the_guards_by_omission(text):
    assert load(write("p.yaml", text)).named == ["cdp", "rules", "gate", "notebook"]


def test_extends_null_starts_from_nothing():
    assert load(write("p.yaml", "extends: null")).named == []


def test_a_later_layer_can_switch_a_plugin_back_on():
    assert "gate" in load(write("p.yaml", "disable: [gate]"), "plugins=gate").named


def test_a_model_named_by_a_text_keeps_nothing_of_the_inherited_one():
    base = write("p.yaml", "model: {id: a, base_url: 'http://127.0.0.1:1'}")
    assert load(base, "model=b").core.model.base_url is None
    assert load(base, "model.id=b").core.model.base_url == "http://127.0.0.1:1"


@pytest.mark.parametrize("text", ["a: b #c", "*star", r"C:\new", "2027-01-01", "x=y"])
def test_set_keeps_a_plain_text_whole(text):
    assert load("course", f"lamp.colour={text}").sections["lamp"].colour == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(encoding):
    path = write("p.yaml", "lamp:\r\n  colour: 红\r\n", encoding)
    assert load(path).sections["lamp"].colour == "红"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("drivr: cdp", ["drivr", 'Did you mean "driver"?']),
        ("lamp: {color: red}", ["lamp.color", 'Did you mean "colour"?']),
        ("lamp: {watts: '5'}", ["lamp.watts must be a whole number"]),
        ("lamp: {watts: 500}", ["at most 100"]),
        ("lamp: {colour: no}", ["lamp.colour", "quotes"]),
        ("plugins: [lmap]", ['Did you mean "lamp"?']),
        ("disable: [gaet]", ['Did you mean "gate"?']),
        ("driver: cpd", ['Did you mean "cdp"?']),
        ("extends: cours", ['Did you mean "course"?']),
        ("extends: gone.yaml", ["There is no file"]),
        ("extends: p.yaml", ["circle"]),
        ("model: {id: m, key: sk-secret}", ["model.key", "key_env"]),
        ("lamp:\n  watts: 1\n  watts: 2", ["line 3", '"watts" was already given on line 2']),
        ("lamp:\n\twatts: 1", ["line 2", "not tabs"]),
        ("extends:\ndriver: cdp", ["line 1", "extends is empty"]),
        ("driver：cdp\nhide: []", ["half-width colon"]),
        ("- driver", ["keys and values"]),
        ("lamp: !!python/object/apply:os.getcwd []", ["line 1"]),
        pytest.param("#" * 2**20 + "\n", ["1 MiB"], id="too large"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(text, words):
    path = write("p.yaml", text)
    message = refusal(path)
    assert all(word in message for word in [path.name, *words]), message
    assert "sk-secret" not in message


def test_the_layer_that_made_the_mistake_is_blamed():
    write("base.yaml", "lamp: {wats: 1}")
    mine = write("mine.yaml", "extends: base.yaml\nlamp: {colour: red}")
    assert "base.yaml: lamp.wats" in refusal(mine, "lamp.watts=3")
    assert refusal("course", "lamp.watts=many").startswith("--set lamp.watts: ")


def test_a_plugin_can_offer_a_preset():
    offered = write("offered.yaml", "hide: [hand_*]")
    installed = discover({"p": plugin(add_presets=lambda register: register("look", offered))})
    preset = load_preset({"extends": "look"}, (), installed)
    assert (preset.named, preset.core.hide) == ([], ("hand_*",))


def test_the_launchers_options_work_from_any_folder():
    launcher = Launcher("mine.yaml", ["prompt=p.md", "hide=x"], "work")
    here = Path.cwd().resolve()
    assert launcher.options == [
        *("--preset", str(here / "mine.yaml")),
        *("--set", f"prompt={here / 'p.md'}"),
        *("--set", "hide=x"),
        *("--workspace", str(here / "work")),
    ]
    assert Launcher().options == []
