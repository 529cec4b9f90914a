"""The screen of an Android device, through adb, or of an iOS simulator, through simctl."""

from __future__ import annotations

import json
import re
import shutil

from xuexi_hookspecs.errors import XuexiError

from xuexi_vision.desktop._programs import run, scratch_png


async def android(device: str | None) -> bytes:
    adb = _program("adb", "Install Android's platform tools and put adb on the PATH.")
    listing = (await run("adb", adb, "devices")).decode("utf-8", "replace")
    states = dict(re.findall(r"^(.+)\t([^\r\n]+)", listing, re.MULTILINE))
    online = {serial: state for serial, state in states.items() if state == "device"}
    hint = "Connect one with USB debugging on, unlock it, and accept its prompt."
    serial = _one(states if device else online or states, device, "Android device", hint)
    if serial not in online:
        raise XuexiError("WORLD", "NO_DEVICE", f"adb says of {serial}: {states[serial]}.", hint)
    printed = await run("adb", adb, "-s", serial, "exec-out", "screencap", "-p")
    # A device with several displays prints a warning ahead of the picture.
    return printed[max(0, printed.find(b"\x89PNG")) :]


async def ios(device: str | None) -> bytes:
    xcrun = _program("xcrun", "An iOS simulator needs macOS with Xcode.")
    listing = json.loads(await run("simctl", xcrun, "simctl", "list", "--json", "devices"))
    booted = {
        each["udid"]: each["name"]
        for devices in listing["devices"].values()
        for each in devices
        if each["state"] == "Booted"
    }
    udid = _one(booted, device, "running iOS simulator", "Start one in Xcode's Simulator.")
    with scratch_png() as file:
        await run("simctl", xcrun, "simctl", "io", udid, "screenshot", "--type=png", str(file))
        return file.read_bytes()


def _program(name: str, hint: str) -> str:
    if (found := shutil.which(name)) is None:
        raise XuexiError("TOOL", "UNSUPPORTED", f"{name} was not found.", hint)
    return found


def _one(devices: dict[str, str], wanted: str | None, kind: str, hint: str) -> str:
    """The id of the device that is meant, out of ids with a word about each."""
    if not devices:
        raise XuexiError("WORLD", "NO_DEVICE", f"There is no {kind}.", hint)
    matching = [name for name in devices if wanted in (None, name)]
    if len(matching) == 1:
        return matching[0]
    known = ", ".join(f"{name} ({about})" for name, about in devices.items())
    message = f"There is more than one {kind}." if matching else f"There is no {kind} {wanted!r}."
    raise XuexiError("ARG", "WHICH_DEVICE", message, f"Set device to one of: {known}.")
