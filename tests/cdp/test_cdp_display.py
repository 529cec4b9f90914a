"""Display scale, zoom, and real windows."""

import contextlib
import json
import math
import os
import shutil
import subprocess

import psutil
import pytest
from pytest_xuexi import until
from pytest_xuexi.browser import Chromium
from pytest_xuexi.conformance._media import is_red, picture
from xuexi_hookspecs.driver import PointerStep, Rect

CORNER = (
    "<body style='height:5000px'><div onclick='document.title = `hit`' "
    "style='position:fixed;right:4px;bottom:4px;width:8px;height:8px;background:red'></div>"
)


@pytest.fixture
def screen(monkeypatch):
    """A virtual screen with a window manager. Gives a way to work its real mouse and keys."""
    missing = [name for name in ("Xvfb", "openbox", "xdotool") if not shutil.which(name)]
    if missing:
        pytest.skip(f"needs {', '.join(missing)}")
    with contextlib.ExitStack() as stack:

        def start(*argv, **options):
            process = stack.enter_context(
                subprocess.Popen(argv, stderr=subprocess.DEVNULL, **options)
            )
            stack.callback(process.terminate)
            return process

        server = start(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", stdout=subprocess.PIPE
        )
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        start("openbox", "--startup", "echo up", stdout=subprocess.PIPE).stdout.readline()
        yield lambda *words: subprocess.run(["xdotool", *map(str, words)], check=True)


@pytest.mark.parametrize(("scale", "zoom"), [(1.25, 1), (2, 1), (1, 0.8), (1.5, 1.25)])
async def test_a_point_in_a_picture_can_be_clicked(make_rig, site, tmp_path, scale, zoom):
    level = {"partition": {"default_zoom_level": {"x": math.log(zoom, 1.2)}}}
    preferences = tmp_path / "scaled" / "Default" / "Preferences"
    preferences.parent.mkdir(parents=True)
    preferences.write_text(json.dumps(level), encoding="utf-8")
    flags = [f"--force-device-scale-factor={scale}"]
    with contextlib.closing(Chromium(tmp_path / "scaled", flags=flags)) as browser:
        rig = make_rig(endpoint=browser.endpoint)
        await rig.attach()
        top = await rig.show(CORNER)
        ratio, width = await rig.evaluate("scrollTo(0, 1000), [devicePixelRatio, innerWidth]")
        assert ratio == pytest.approx(scale * zoom)
        image = await picture(rig)
        assert image.width == pytest.approx(width, abs=2)
        corner = [
            (x, y)
            for x in range(image.width - 60, image.width)
            for y in range(image.height - 30, image.height)
            if is_red(image, x, y)
        ]
        x, y = (sum(axis) / len(corner) for axis in zip(*corner, strict=True))
        await rig("pointer", frame=top, steps=[PointerStep(k, x, y) for k in ("down", "up")])
        assert await rig.evaluate("document.title") == "hit"
        close_up = await picture(rig, Rect(x - 20, y - 20, 26, 26), 2)
        assert close_up.size == pytest.approx((52, 52), abs=2)
        assert (is_red(close_up, 40, 40), is_red(close_up, 26, 26)) == (True, False)


async def test_the_tab_that_the_person_looks_at_is_bound(screen, make_rig, site, tmp_path):
    async def bound_title():
        rig = make_rig(endpoint=browser.endpoint)
        await rig.attach()
        title = await rig.evaluate("document.title")
        await rig("stop")
        return title

    async def open_tab(title, **where):
        url = site.add("/same-address", "page")
        target = await first.browser.send("Target.createTarget", url=url, **where)
        line = await first.other(target["targetId"])
        await line.until("document.body?.innerText === 'page'")
        await line.evaluate(f"document.title = '{title}'")
        return line

    async def place(line, left):
        window = (await line.send("Browser.getWindowForTarget"))["windowId"]
        bounds = {"left": left, "top": 0, "width": 780, "height": 800}
        await line.send("Browser.setWindowBounds", windowId=window, bounds=bounds)
        await line.until(f"Math.abs(screenX - {left}) < 30 && outerWidth < 830")

    with contextlib.closing(Chromium(tmp_path / "headed", headless=False)) as browser:
        async with browser.fresh_tab(site) as first:
            await first.show("<title>left 1</title>")
            await place(first, 0)
            left = await open_tab("left 2")
            right = await open_tab("right 1", newWindow=True)
            await place(right, 800)

            screen("mousemove", 400, 500, "click", 1)
            await left.until("document.hasFocus()")
            assert await bound_title() == "left 2"
            screen("key", "ctrl+1")
            await first.until("document.hasFocus()")
            assert await bound_title() == "left 1"
            screen("mousemove", 1200, 500, "click", 1)
            await right.until("document.hasFocus()")
            assert await bound_title() == "right 1"
            screen("getactivewindow", "windowminimize")
            await right.until("document.hidden")
            assert await bound_title() == "left 1"
            assert sum(path == "/same-address" for path in site.gets) == 2


async def test_a_browser_with_a_window_is_left_open(screen, make_rig):
    before = set(psutil.Process().children())
    rig = make_rig()
    await rig.attach()
    (browser,) = set(psutil.Process().children()) - before
    try:
        await rig.show("<body style='background:red'><input>")
        first = await rig.bound()
        await rig("stop")
        again = make_rig()
        await again.attach()
        assert [(tab.id, tab.bound) for tab in await again("tabs")] == [(first, True)]
        await works_in_the_background(again)
    finally:
        os.killpg(browser.pid, 9)


async def works_in_the_background(rig):
    """Input and pictures still work once the person has gone to another tab."""
    await rig.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")
    await rig("evaluate", frame=await rig.top(), expression="open(), 0", gesture=True)
    await rig.until("document.hidden")
    await rig.click("input")
    await rig.press("x")
    assert await rig.evaluate("document.querySelector('input').value") == "x"
    assert is_red(await picture(rig), 300, 300)
    await until(lambda: rig.evaluate("!document.hidden"))
