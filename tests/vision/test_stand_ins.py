"""Phones, macOS and Windows, against stand-ins. This shows our side only."""

import importlib
import json
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from PIL import Image
from xuexi_hookspecs.errors import XuexiError

from tests.vision.kit import colours, stand_in

ADB = """
import io, sys
from PIL import Image
if sys.argv[1:] == ["devices"]:
    sys.stdout.buffer.write(b"List of devices attached\\r\\n" + {listing!r} + b"\\r\\n")
else:
    assert sys.argv[1] == "-s" and sys.argv[3:] == ["exec-out", "screencap", "-p"]
    png = io.BytesIO()
    Image.new("RGB", (90, 160), sys.argv[2]).save(png, "png")
    sys.stdout.buffer.write(b"[Warning] Multiple displays were found\\n" + png.getvalue())
"""
XCRUN = """
import sys
from PIL import Image
if sys.argv[2] == "list":
    print({listing!r})
else:
    assert sys.argv[1:5] == ["simctl", "io", "UDID-2", "screenshot"]
    Image.new("RGB", (90, 160), "red").save(sys.argv[-1])
"""


def phones(programs, **states):
    """Each device is named for the colour of its screen."""
    listing = "".join(f"{serial}\t{state}\r\n" for serial, state in states.items())
    stand_in(programs, "adb", ADB.format(listing=listing.encode()))


async def test_the_one_android_device_that_is_online_is_captured(session, programs):
    phones(programs, blue="offline", red="device")
    reply = await session.call("take_screenshot", {"mode": "android"})
    assert colours(reply.data["file"]) == {(255, 0, 0)}


@pytest.mark.parametrize(
    ("states", "device", "code", "words"),
    [
        ({}, None, "NO_DEVICE", "USB debugging"),
        ({"red": "unauthorized"}, None, "NO_DEVICE", "unauthorized"),
        ({"red": "device", "blue": "device"}, None, "WHICH_DEVICE", "blue"),
        ({"red": "device"}, "green", "WHICH_DEVICE", "red"),
        ({"red": "device", "black": "device"}, "black", "BLACK_PICTURE", "locked"),
        ({"broken": "device"}, None, "CAPTURE_FAILED", "status 1"),
    ],
)
async def test_android_says_why_it_cannot(session, programs, states, device, code, words):
    phones(programs, **states)
    reply = await session.call("take_screenshot", {"mode": "android", "device": device})
    assert (reply.error.code, words in reply.text) == (code, True)


async def test_the_booted_simulator_is_captured(session, programs):
    states = enumerate(["Shutdown", "Booted"], 1)
    devices = [{"udid": f"UDID-{n}", "name": "iPhone", "state": state} for n, state in states]
    stand_in(programs, "xcrun", XCRUN.format(listing=json.dumps({"devices": {"iOS": devices}})))
    reply = await session.call("take_screenshot", {"mode": "ios"})
    assert colours(reply.data["file"]) == {(255, 0, 0)}


@pytest.mark.parametrize(("mode", "words"), [("android", "platform tools"), ("ios", "Xcode")])
async def test_a_missing_program_is_named(session, programs, mode, words):
    assert words in (await session.call("take_screenshot", {"mode": mode})).error.hint


async def test_view_image_made_again_does_not_capture_again(session, witness, programs):
    phones(programs, red="device")
    witness.free.clear()
    while not witness.shown:
        reply = await session.call("view_image", {"mode": "android"}, limit_s=0.2)
        assert reply.error.code == "PENDING"
    phones(programs)
    witness.free.set()
    assert (await session.call("view_image", {"mode": "android"})).data[
        "description"
    ] == "A teapot."
    assert len(witness.shown) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="about Linux sessions")
async def test_wayland_and_no_display_are_told_apart(session, monkeypatch):
    assert (await session.call("take_screenshot")).error.code == "NO_SCREEN"
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    for tool in ("take_screenshot", "list_windows", "view_image"):
        assert "Wayland" in (await session.call(tool)).error.message


@pytest.mark.parametrize(
    "arguments",
    [{"window_id": 7}, {"mode": "window"}, {"mode": "region", "x": 0, "y": 0}, {"mode": "tv"}],
)
async def test_arguments_that_do_not_fit_the_mode_capture_nothing(session, arguments):
    for tool in ("take_screenshot", "view_image"):
        assert (await session.call(tool, arguments)).error.category == "ARG"


@pytest.fixture
def system(monkeypatch):
    """Imports a system's module afresh, over stand-ins for its libraries and for the pixels."""
    grabber = MagicMock(monitors=[{"left": 0, "top": 0, "width": 800, "height": 600}])
    grabber.grab.return_value = SimpleNamespace(size=(1, 1), bgra=b"\0\0\xff\0")
    monkeypatch.setattr("mss.MSS", lambda: grabber)

    def load(name, **libraries):
        for library, module in libraries.items():
            monkeypatch.setitem(sys.modules, library, module)
        return importlib.reload(importlib.import_module(f"xuexi_vision.desktop._worker.{name}"))

    return load


def test_macos_without_permission_says_where_to_give_it(system):
    quartz = SimpleNamespace(CGPreflightScreenCaptureAccess=bool, CGRequestScreenCaptureAccess=bool)
    with pytest.raises(XuexiError, match="Screen Recording"):
        system("macos", Quartz=quartz).MacDisplay()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_macos_captures_a_window_by_number_and_notices_a_cancelled_selection(system, programs):
    source = "import sys, shutil\nif '-l7' in sys.argv: shutil.copy({!r}, sys.argv[-1])"
    Image.new("RGB", (30, 20), "red").save(programs / "window.png")
    stand_in(programs, "screencapture", source.format(str(programs / "window.png")))
    bounds = {"X": 5.0, "Y": 5.0, "Width": 30.0, "Height": 20.0}
    window = {"kCGWindowLayer": 0, "kCGWindowNumber": 7, "kCGWindowBounds": bounds}
    quartz = MagicMock()
    quartz.CGWindowListCopyWindowInfo.return_value = [window | {"kCGWindowLayer": 25}, window]
    display = system("macos", Quartz=quartz).MacDisplay()
    assert (len(display.windows()), display.window(7).size) == (1, (30, 20))
    with pytest.raises(XuexiError, match="cancelled"):
        display.interactive(30)


def test_microsoft_windows_lifts_a_window_and_lets_it_down_again(system):
    native = MagicMock(title="Notes", isMinimized=False)
    native.getClientFrame.return_value = (5, 5, 35, 25)
    native.getHandle.return_value, native.getPID.return_value = 7, None
    gui = MagicMock(error=OSError, GetWindowLong=lambda *_: 0, GetForegroundWindow=lambda: 9)
    names = MagicMock(WS_EX_TOPMOST=8, HWND_TOPMOST=-1, HWND_NOTOPMOST=-2, HWND_TOP=0)
    manager = SimpleNamespace(getAllWindows=lambda: [native])
    display = system("windows", pywinctl=manager, win32gui=gui, win32con=names).WindowsDisplay()
    assert display.window(7).getpixel((0, 0)) == (255, 0, 0)
    assert [each.args[:2] for each in gui.SetWindowPos.mock_calls] == [(7, -1), (7, -2), (9, 0)]
