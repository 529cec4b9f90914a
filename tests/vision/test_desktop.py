"""Real captures of real windows, on a virtual X screen with a window manager and a real pointer."""

import asyncio
import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pytest_xuexi import until

from fixtures.model_server import ModelServer, call
from tests.vision.kit import colours

pytestmark = [
    pytest.mark.browser,  # It is that environment which has the screen's programs.
    pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb"),
]

RED, BLUE = (200, 0, 0), (0, 0, 200)
WINDOW = """
import sys, tkinter as tk
title, geometry, colour, words = sys.argv[1:]
root = tk.Tk(className="sample")
root.title(title)
root.geometry(geometry)
tk.Label(root, text=words, bg=colour, fg="white", font=("sans", 22)).pack(fill="both", expand=True)
root.wait_visibility()
root.update()
print(flush=True)
root.mainloop()
"""


class Screen:
    def __init__(self, stack):
        self._stack = stack

    def start(self, *argv):
        """Run a program until the test ends, and give its first line."""
        process = subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._stack.enter_context(process)
        self._stack.callback(process.terminate)
        return process.stdout.readline()

    def open(self, title, geometry, colour, words=""):
        self.start(sys.executable, "-c", WINDOW, title, geometry, f"#{bytes(colour).hex()}", words)

    def do(self, words):
        argv = ["xdotool", *words.split()]
        return subprocess.run(argv, capture_output=True, encoding="utf-8").stdout.strip()

    async def selecting(self):
        await until(lambda: self.do("search --onlyvisible --name xuexi.selection"), 60)


@pytest.fixture
def bare_screen(monkeypatch):
    assert all(map(shutil.which, ("Xvfb", "openbox", "xdotool")))
    with contextlib.ExitStack() as stack:
        screen = Screen(stack)
        number = screen.start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1000x700x24")
        monkeypatch.setenv("DISPLAY", f":{int(number)}")
        yield screen


@pytest.fixture
def screen(bare_screen):
    """A red window, partly under a blue one."""
    bare_screen.start("openbox", "--startup", "echo up")
    bare_screen.open("红色 notes", "400x300+50+50", RED)
    bare_screen.open("Blue", "400x300+250+200", BLUE)
    return bare_screen


async def listed(session):
    return {w["title"]: w for w in (await session.call("list_windows")).data["windows"]}


async def test_the_whole_screen_is_saved_and_no_picture_is_sent(screen, session):
    reply = await session.call("take_screenshot")
    with Image.open(reply.data["file"]) as picture:
        assert picture.size == (reply.data["width"], reply.data["height"]) == (1000, 700)
        assert (picture.getpixel((100, 150)), picture.getpixel((400, 300))) == (RED, BLUE)
    assert reply.images == ()


async def test_windows_are_listed_frontmost_first(screen, session):
    windows = await listed(session)
    assert list(windows) == ["Blue", "红色 notes"]
    assert [(w["app"], w["width"], w["height"]) for w in windows.values()] == [
        ("Sample", 400, 300)
    ] * 2


async def test_a_covered_window_is_captured_whole_and_the_focus_goes_back(screen, session):
    red = (await listed(session))["红色 notes"]
    reply = await session.call("take_screenshot", {"mode": "window", "window_id": red["id"]})
    assert (reply.data["width"], reply.data["height"]) == (400, 300)
    assert colours(reply.data["file"]) == {RED}
    assert screen.do("getactivewindow getwindowname") == "Blue"


async def test_a_window_under_one_that_stays_on_top_is_not_passed_off_as_itself(screen, session):
    pinned = WINDOW.replace("root.update()", "root.attributes('-topmost', True); root.update()")
    pinned = pinned.replace("sample", "other")
    screen.start(sys.executable, "-c", pinned, "Pinned", "100x100+100+100", "green", "")
    red = (await listed(session))["红色 notes"]
    reply = await session.call("take_screenshot", {"mode": "window", "window_id": red["id"]})
    assert reply.error.code == "WINDOW_HIDDEN"


async def test_a_minimised_or_closed_window_is_an_error(screen, session):
    red = (await listed(session))["红色 notes"]["id"]
    screen.do(f"windowminimize --sync {red}")
    assert not (await listed(session))["红色 notes"]["visible"]
    for number, code in ((red, "WINDOW_HIDDEN"), (12345, "NO_WINDOW")):
        reply = await session.call("take_screenshot", {"mode": "window", "window_id": number})
        assert reply.error.code == code


async def test_a_region_is_exact_and_must_be_on_the_screen(screen, session):
    blue = (await listed(session))["Blue"]
    box = {"mode": "region"} | {key: blue[key] for key in ("x", "y", "width", "height")}
    assert colours((await session.call("take_screenshot", box)).data["file"]) == {BLUE}
    assert len(colours((await session.call("take_screenshot", box | {"x": 240})).data["file"])) > 1
    outside = await session.call("take_screenshot", box | {"x": 900})
    assert (outside.error.code, "1000x700" in outside.error.hint) == ("OUT_OF_RANGE", True)


async def test_a_box_dragged_backwards_after_a_stray_click_outlasts_pending(screen, session):
    waiting = await session.call("take_screenshot", {"mode": "interactive"}, limit_s=0.1)
    assert waiting.error.code == "PENDING"
    await screen.selecting()
    screen.do("mousemove 700 600 click 1 mousemove 400 320 mousedown 1 mousemove 100 260 mouseup 1")
    reply = await session.call("take_screenshot", {"mode": "interactive"})
    with Image.open(reply.data["file"]) as picture:
        assert picture.size == (300, 60)
        assert (picture.getpixel((0, 0)), picture.getpixel((299, 59))) == (RED, BLUE)


@pytest.mark.parametrize("refusal", ["key Escape", "click 3"])
async def test_the_person_can_cancel_a_selection(screen, session, refusal):
    asking = asyncio.create_task(session.call("take_screenshot", {"mode": "interactive"}))
    await screen.selecting()
    screen.do(refusal)
    assert "cancelled" in (await asking).error.message
    assert not Path(".xuexi/pictures").exists()


async def test_a_selection_that_nobody_makes_ends(screen, session, monkeypatch):
    monkeypatch.setattr("xuexi_vision.desktop._screen.SELECTION_S", 0.2)
    reply = await session.call("take_screenshot", {"mode": "interactive"})
    assert (reply.error.code, "in time" in reply.error.message) == ("NO_SELECTION", True)


async def test_cancelling_the_call_gives_the_screen_back(screen, session):
    asking = asyncio.create_task(session.call("take_screenshot", {"mode": "interactive"}))
    await screen.selecting()
    asking.cancel()
    await until(lambda: not screen.do("search --name xuexi.selection"))


async def test_a_black_screen_and_a_missing_window_manager_are_errors(bare_screen, session):
    assert (await session.call("take_screenshot")).error.code == "BLACK_PICTURE"
    assert "window manager" in (await session.call("list_windows")).error.message


def test_a_text_only_model_reads_a_window_and_the_picture_is_in_the_report(screen):
    def script(request):
        match request.results:
            case []:
                return call("list_windows")
            case [windows]:
                number = re.search(r"\[(\d+)\] Sample: Invoice", windows)[1]
                return call("view_image", mode="window", window_id=int(number))
            case [_, _]:
                return call("analyze_image", prompt="And the total?")
        return "You owe " + re.search(r"Total due (\d+)", request.results[-1])[1]

    screen.open("Invoice", "400x120+500+40", BLUE, "Total due 4821")
    xuexi = [sys.executable, "-m", "xuexi_core", "--preset", "vision"]
    with ModelServer(script) as server:
        asking = [*xuexi, "run", "what do I owe?", "-m", "deepseek-v4-pro"]
        printed = subprocess.check_output(asking, env=os.environ | server.env, encoding="utf-8")
    assert "You owe 4821" in printed
    tools = {"analyze_image", "list_windows", "take_screenshot", "view_image"}
    assert set(server.requests[0].tools) == tools
    subprocess.run([*xuexi, "report"], check=True)
    assert "data:image/png;base64," in Path(".xuexi/report.html").read_text(encoding="utf-8")
