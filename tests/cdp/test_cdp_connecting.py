"""Launching, attaching, and leaving nothing behind."""

import asyncio
import contextlib
import subprocess
import sys
from http import HTTPStatus
from urllib.parse import urlsplit

import psutil
import pytest
from pytest_xuexi import until
from pytest_xuexi.rig import failing
from pytest_xuexi.site import Site
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from xuexi_cdp.locate import everyday_profiles

HOST = """
import asyncio, pathlib, sys
from xuexi_cdp.driver import ChromeDriver
from xuexi_cdp.settings import Settings

async def main():
    driver = ChromeDriver(Settings(headless=True), pathlib.Path(sys.argv[1]))
    await driver.xuexi_attach(lambda event: None)
    print("aiohttp" in sys.modules, flush=True)
    await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""


def running(processes):
    def alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    return [process for process in processes if alive(process)]


async def checks(rig):
    found = []
    await rig("add_checks", register=found.append)
    return {check.name: check for check in found}


@pytest.fixture
def everyday(monkeypatch, tmp_path):
    """The data folders of the everyday browsers, moved to where the test can write."""
    for name in ("XDG_CONFIG_HOME", "LOCALAPPDATA", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    profiles = everyday_profiles()
    for profile in profiles:
        profile.mkdir(parents=True)
    return profiles


@pytest.fixture
async def consenting(chromium, everyday):
    """The browser as its remote-debugging switch exposes it: no HTTP, and a prompt per socket."""

    class Prompt:
        asked = 0
        allow = True
        answered = asyncio.Event()

    async def ask(connection, request):
        if request.path != "/devtools/browser/everyday":
            return connection.respond(HTTPStatus.NOT_FOUND, "")
        Prompt.asked += 1
        await Prompt.answered.wait()
        return None if Prompt.allow else connection.respond(HTTPStatus.FORBIDDEN, "")

    async def pump(source, sink):
        async for message in source:
            await sink.send(message)
        await sink.close()

    async def forward(near):
        async with connect(chromium.socket, proxy=None) as far:
            await asyncio.gather(pump(near, far), pump(far, near), return_exceptions=True)

    async with serve(forward, "127.0.0.1", 0, process_request=ask, open_timeout=60) as server:
        Prompt.port = server.sockets[0].getsockname()[1]
        announcement = f"{Prompt.port}\r\n/devtools/browser/everyday"
        (everyday[-1] / "DevToolsActivePort").write_bytes(announcement.encode())
        yield Prompt
        Prompt.answered.set()


@pytest.mark.parametrize("end", ["kill", "close input"])
async def test_a_headless_browser_does_not_outlive_its_host(tmp_path, end):
    argv = [sys.executable, "-c", HOST, str(tmp_path / "profile")]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdout.readline().strip() == b"False", "aiohttp was imported"
        family = psutil.Process(host.pid).children(recursive=True)
        assert len(family) > 2
        host.kill() if end == "kill" else host.stdin.close()
    await until(lambda: not running(family))


async def test_a_login_outlasts_the_headless_browser(make_rig, site):
    url = site.add("/page", "page", headers={"Set-Cookie": "who=me; Max-Age=999"})
    before = set(psutil.Process().children(recursive=True))
    first = make_rig(headless=True)
    await first.attach()
    await first.goto(url)
    assert await first.evaluate("[outerWidth, outerHeight]") == [1280, 900]
    family = set(psutil.Process().children(recursive=True)) - before
    await first("stop")
    await until(lambda: not running(family))
    second = make_rig(headless=True)  # The profile still announces the first one's port.
    await second.attach()
    await second.show("another page")
    assert await second.evaluate("document.cookie") == "who=me"


async def test_a_second_driver_joins_the_first_browser_and_leaves_it_open(make_rig):
    first, second = make_rig(headless=True), make_rig(headless=True)
    await first.attach()
    await first.show("page")
    await second.attach()
    assert await second("driver") == await first("driver")
    assert await second("tabs") == await first("tabs")
    assert len(await second("tabs")) == 1
    await second("stop")
    assert await first.evaluate("document.body.innerText") == "page"


async def test_a_profile_held_by_an_unreachable_browser_is_named(make_rig, tmp_path):
    first = make_rig(headless=True)
    await first.attach()
    (tmp_path / "profile" / "DevToolsActivePort").unlink()
    with failing("LAUNCH_FAILED") as caught:
        await make_rig(headless=True).attach()
    assert "Close that browser" in caught.value.hint


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
async def test_a_browser_that_fails_to_start_is_quoted(make_rig, tmp_path, monkeypatch):
    program = tmp_path / "my browser"
    program.write_text("#!/bin/sh\necho 'libnss3.so is missing' >&2\nexit 127\n", encoding="utf-8")
    program.chmod(0o755)
    monkeypatch.setenv("XUEXI_BROWSER_PATH", str(program))
    with failing("LAUNCH_FAILED") as caught:
        await make_rig(headless=True).attach()
    assert "libnss3.so is missing" in caught.value.message


async def test_stopping_leaves_an_attached_browser_as_it_was(attach, tab):
    await tab.show("<script>state = 'mine'</script>")
    rig = await attach()
    await rig("stop")
    assert not rig.seen("disconnected")
    assert await tab.evaluate("state") == "mine"


@pytest.mark.parametrize("form", ["{socket}", "ws://{place}", "http://{place}/"])
async def test_an_endpoint_is_http_or_ws(attach, chromium, tab, form):
    place = urlsplit(chromium.socket).netloc
    rig = await attach(endpoint=form.format(socket=chromium.socket, place=place))
    assert await rig.bound() == tab.id
    assert (await rig("driver")).browser == place


async def test_a_wrong_endpoint_is_an_error_and_launches_nothing(make_rig, site, tmp_path):
    site.add("/json/version", "<html>a web server")
    with contextlib.closing(Site()) as closed:
        nobody = closed.url()
    for endpoint in (nobody, site.url()):
        rig = make_rig(endpoint=endpoint)
        with failing("BROWSER_GONE") as caught:
            await rig.attach()
        assert urlsplit(endpoint).netloc in caught.value.message
        assert not (await checks(rig))["connection"].ok
    assert not (tmp_path / "profile").exists()


async def test_a_proxy_sees_no_loopback_traffic(make_rig, chromium, monkeypatch):
    requests = []

    async def refuse(reader, writer):
        requests.append(await reader.readline())
        writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    with contextlib.closing(await asyncio.start_server(refuse, "127.0.0.1", 0)) as stub:
        address = f"http://127.0.0.1:{stub.sockets[0].getsockname()[1]}"
        for name in ("http_proxy", "https_proxy", "ws_proxy", "all_proxy", "no_proxy"):
            for spelling in (name, name.upper()):
                monkeypatch.setenv(spelling, "" if name == "no_proxy" else address)
        await make_rig(endpoint=chromium.endpoint).attach()
        launched = make_rig(headless=True)
        await launched.attach()
        await launched.show("page")
        assert await launched.evaluate("document.body.innerText") == "page"
    assert [line for line in requests if b"127.0.0.1" in line] == []


@pytest.mark.parametrize("by", ["everyday", "endpoint"])
async def test_consent_is_asked_once_even_if_a_call_gives_up(consenting, make_rig, tab, by):
    settings = {"everyday": True, "endpoint": f"http://127.0.0.1:{consenting.port}"}
    rig = make_rig(**{by: settings[by]}, timeout_s=1)
    impatient = asyncio.create_task(rig.attach())
    await until(lambda: consenting.asked)
    await asyncio.sleep(1.2)  # Longer than any command may take.
    impatient.cancel()
    consenting.answered.set()
    await rig.attach()
    assert (await rig.bound(), consenting.asked) == (tab.id, 1)


async def test_refused_consent_is_not_asked_again(consenting, make_rig, everyday):
    (everyday[0] / "DevToolsActivePort").write_text("not a port", encoding="utf-8")
    consenting.allow = False
    consenting.answered.set()
    with failing("BROWSER_GONE") as caught:
        await make_rig(everyday=True).attach()
    assert ("Allow" in caught.value.hint, consenting.asked) == (True, 1)


async def test_an_everyday_browser_with_the_switch_off_is_explained(make_rig, everyday):
    rig = make_rig(everyday=True)
    with failing("BROWSER_GONE") as caught:
        await rig.attach()
    assert "chrome://inspect" in caught.value.hint
    assert "chrome://inspect" in (await checks(rig))["connection"].fix


async def test_doctor_raises_no_consent_prompt(consenting, make_rig):
    assert (await checks(make_rig(everyday=True)))["connection"].ok
    assert consenting.asked == 0


async def test_doctor_tries_the_browser_without_touching_the_profile(make_rig, tmp_path):
    found = await checks(make_rig())
    assert [check.ok for check in found.values()] == [True, True]
    assert not (tmp_path / "profile").exists()


async def test_doctor_names_a_wrong_browser_path(make_rig, monkeypatch, tmp_path):
    monkeypatch.setenv("XUEXI_BROWSER_PATH", str(tmp_path / "nothing"))
    (check,) = (await checks(make_rig())).values()
    assert (check.name, check.ok) == ("browser", False)
    assert "XUEXI_BROWSER_PATH" in check.detail
