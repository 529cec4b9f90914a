"""What needs no browser: settings, finding one, and the key table."""

import sys
from pathlib import Path

import pytest
from pytest_xuexi.rig import failing
from xuexi_cdp.keys import key_events
from xuexi_cdp.locate import everyday_profiles, find_browser
from xuexi_cdp.settings import Settings
from xuexi_hookspecs.driver import Chord


@pytest.fixture(autouse=True)
def _no_override(monkeypatch):
    monkeypatch.delenv("XUEXI_BROWSER_PATH", raising=False)


@pytest.mark.parametrize("name", ["XUEXI_BROWSER_PATH", "DSH_BROWSER_PATH"])
def test_a_named_browser_is_used_or_is_an_error(monkeypatch, tmp_path, name):
    monkeypatch.setenv(name, f' "{sys.executable}" ')
    assert find_browser() == Path(sys.executable)
    for wrong in (tmp_path / "missing", tmp_path):
        monkeypatch.setenv(name, str(wrong))
        with failing("NO_BROWSER") as caught:
            find_browser()
        assert name in caught.value.message


def test_xuexis_own_variable_overrides_the_preset(monkeypatch):
    monkeypatch.setenv("XUEXI_BROWSER_PATH", sys.executable)
    assert find_browser("/no/such/browser") == Path(sys.executable)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it is found without PATH")
def test_having_no_browser_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with failing("NO_BROWSER") as caught:
        find_browser()
    assert "XUEXI_BROWSER_PATH" in caught.value.hint


def test_everyday_profiles_follow_each_platform(monkeypatch, tmp_path):
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    assert everyday_profiles("win32")[1] == tmp_path / "Microsoft" / "Edge" / "User Data"
    assert everyday_profiles("darwin")[0].parts[-3:] == ("Application Support", "Google", "Chrome")


def test_the_timeout_comes_from_the_preset_then_the_environment(monkeypatch):
    assert Settings().timeout() == 30
    monkeypatch.setenv("DSH_CDP_TIMEOUT_MS", "1500")
    assert (Settings().timeout(), Settings(timeout_s=4).timeout()) == (1.5, 4)
    for wrong in ("soon", "0", "-5"):
        monkeypatch.setenv("DSH_CDP_TIMEOUT_MS", wrong)
        with failing("BAD_SETTING"):
            Settings().timeout()


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "9222"},
        {"endpoint": "localhost:9222"},
        {"endpoint": "http://127.0.0.1:port"},
        {"endpoint": "http://127.0.0.1:9222", "everyday": True},
        {"timeout_s": 0},
        {"timeout_s": float("nan")},
    ],
)
def test_a_wrong_cdp_setting_is_refused_by_name(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Settings(**wrong)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_headless_is_the_default_only_without_a_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert Settings().runs_headless()
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert (Settings().runs_headless(), Settings(headless=True).runs_headless()) == (False, True)


def test_select_all_uses_the_command_key_on_macos():
    events = key_events(Chord("a", frozenset({"Control"})), "darwin")
    assert [event["key"] for event in events] == ["Meta", "a", "a", "Meta"]
    assert (events[1]["commands"], events[1]["text"]) == (["selectAll"], "")


@pytest.mark.parametrize("key", ["Retrun", "", "\n", "\r"])
def test_an_unknown_key_is_refused(key):
    with failing("BAD_KEY"):
        key_events(Chord(key))
