"""Finding, launching and leaving Firefox."""

import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from pytest_xuexi import until
from pytest_xuexi.rig import failing
from xuexi_bidi.input import key_actions
from xuexi_bidi.launch import Process, advertised
from xuexi_bidi.locate import find_firefox, usual_places
from xuexi_bidi.settings import Settings
from xuexi_hookspecs.driver import Chord

HOLDER = """
import asyncio, pathlib, sys
from xuexi_bidi.driver import FirefoxDriver
from xuexi_bidi.settings import Settings

async def main():
    await FirefoxDriver(eval(sys.argv[1]), pathlib.Path(sys.argv[2])).xuexi_attach(lambda e: None)
    print("attached", flush=True)
    await asyncio.sleep(600)

asyncio.run(main())
"""


def kill_while_attached(settings, profile):
    """Returns the processes that the killed one had started."""
    argv = [sys.executable, "-c", HOLDER, repr(settings), profile]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as holder:
        try:
            assert holder.stdout.readline().strip() == b"attached"
            return psutil.Process(holder.pid).children(recursive=True)
        finally:
            holder.kill()


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def firefox_on(profile):
    children = psutil.Process().children(recursive=True)
    return [child for child in children if alive(child) and str(profile) in child.cmdline()]


@pytest.mark.slow
@pytest.mark.browser
async def test_a_login_lasts_and_a_killed_browser_is_launched_again(make_rig, site, tmp_path):
    url = site.add("/page", "page")
    first = make_rig()
    await first.attach()
    await first.goto(url)
    await first.evaluate("document.cookie = 'who=me; max-age=1000'")
    await first("stop")
    assert not firefox_on(tmp_path / "profile")

    second = make_rig()
    await second.attach()
    (browser,) = firefox_on(tmp_path / "profile")
    browser.kill()
    await second.event("disconnected")
    with failing("BROWSER_GONE"):
        await second("frames")
    await second.attach()
    await second.goto(url)
    assert await second.evaluate("document.cookie") == "who=me"


@pytest.mark.browser
async def test_a_headless_browser_does_not_outlive_a_killed_xuexi(tmp_path, prefs):
    settings = Settings(headless=True, throwaway=True, prefs=prefs)
    family = kill_while_attached(settings, tmp_path / "profile")
    assert len(family) > 2
    await until(lambda: not any(map(alive, family)), 60)
    assert not (tmp_path / "profile").exists()


async def test_a_killed_xuexi_does_not_lock_the_next_one_out(firefox, make_rig, tmp_path):
    family = kill_while_attached(Settings(endpoint=firefox), tmp_path)
    await until(lambda: not any(map(alive, family)))
    rig = make_rig(endpoint=firefox)
    await rig.attach()
    assert await rig.evaluate("1 + 1") == 2


async def test_a_second_client_is_busy_and_does_not_disturb_the_first(firefox, make_rig):
    first, second = make_rig(endpoint=firefox), make_rig(endpoint=firefox.replace("ws:", "http:"))
    await first.attach()
    with failing("BUSY"):
        await second.attach()
    assert await first.evaluate("1 + 1") == 2


async def test_the_tab_in_front_is_bound_as_it_is(firefox, make_rig):
    person = make_rig(endpoint=firefox)
    await person.attach()
    await person.show("<input>")
    await person.evaluate("document.querySelector('input').value = 'half typed'")
    await person("open_tab", isolated=False)
    await person("stop")
    rig = make_rig(endpoint=firefox)
    await rig.attach()
    assert await rig.evaluate("document.querySelector('input').value") == "half typed"


async def test_reloading_the_answer_to_a_form_does_not_send_it_again(firefox, make_rig, site):
    rig = make_rig(endpoint=firefox)
    await rig.attach()
    top = await rig.show("<form method=post action=/sent><button>Send</button></form>")
    await rig.click("button")
    await rig.event("loaded", frame=top)
    await rig("navigate", url=None, action="reload")
    assert len(site.posts) == 1
    assert "/sent" in site.gets


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.parametrize("granted", [False, True], ids=["prompt", "stream"])
async def test_camera_use_older_than_the_attachment_is_seen(granted, make_rig, prefs, tmp_path):
    chosen = {**prefs, "media.navigator.permission.disabled": granted}
    process = Process(Settings(headless=True, prefs=chosen), tmp_path / "own")
    try:
        address = process.wait_for_address()
        blind = make_rig(endpoint=address, system_access=False)
        await blind.attach()
        await blind.show(
            "<script>navigator.mediaDevices.getUserMedia({video: true})"
            ".then(stream => { window.kept = stream; document.title = 'live' })</script>"
        )
        if granted:
            await blind.until("document.title === 'live'")
        await blind.evaluate("new Promise(done => setTimeout(done, 1000))")
        await blind("stop")
        rig = make_rig(endpoint=address)
        await rig.attach()
        await until(lambda: rig("camera"))
        await rig.show("elsewhere")

        async def released():
            return not await rig("camera")

        await until(released)
    finally:
        process.kill()


@pytest.mark.browser
async def test_a_firefox_that_hides_the_camera_is_refused_every_time(make_rig, prefs, tmp_path):
    process = Process(Settings(headless=True, prefs=prefs, system_access=False), tmp_path / "own")
    try:
        rig = make_rig(endpoint=process.wait_for_address())
        for _ in range(2):
            with failing("NO_SYSTEM_ACCESS"):
                await rig.attach()
    finally:
        process.kill()


@pytest.mark.browser
async def test_the_doctor_tries_a_launch_and_leaves_the_profile_alone(make_rig, tmp_path):
    found = []
    await make_rig()("add_checks", register=found.append)
    assert [(check.name, check.ok) for check in found] == [("browser", True), ("connection", True)]
    assert not (tmp_path / "profile").exists()


async def test_an_endpoint_with_no_browser_says_how_to_start_one(make_rig):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with failing("BROWSER_GONE") as caught:
            await make_rig(endpoint=f"ws://127.0.0.1:{deaf.getsockname()[1]}").attach()
    assert "--remote-debugging-port" in caught.value.hint


async def test_a_program_that_is_not_firefox_fails_to_launch(make_rig, monkeypatch):
    monkeypatch.setenv("XUEXI_FIREFOX_PATH", sys.executable)
    with failing("LAUNCH_FAILED") as caught:
        await make_rig().attach()
    assert "exited with status 2" in caught.value.message


def test_a_named_program_that_is_missing_is_no_reason_to_fall_back(monkeypatch, tmp_path):
    monkeypatch.delenv("XUEXI_FIREFOX_PATH", raising=False)
    with failing("NO_BROWSER") as caught:
        find_firefox(str(tmp_path / "missing"))
    assert "bidi.path" in caught.value.message


def test_it_is_looked_for_where_windows_and_macos_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert next(usual_places("win32")) == tmp_path / "Mozilla Firefox" / "firefox.exe"
    on_mac = next(usual_places("darwin")).as_posix()
    assert on_mac == "/Applications/Firefox.app/Contents/MacOS/firefox"


@pytest.mark.parametrize("text", ["", "{", "[]", '{"ws_port": 1}'])
def test_a_torn_address_file_is_no_address(tmp_path, text):
    (tmp_path / "WebDriverBiDiServer.json").write_text(text, encoding="utf-8")
    assert advertised(tmp_path) is None


def test_select_all_uses_the_command_key_on_macos():
    control, command = (Chord("a", frozenset({name})) for name in ("Control", "Meta"))
    assert key_actions(control, "darwin") == key_actions(command, "darwin")
    assert key_actions(control, "darwin") != key_actions(control, "linux")
