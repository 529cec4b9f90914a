"""analyze_image takes pictures as people save them, and only from the workspace."""

import os
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.vision.kit import lettered

PAGE = lettered("Seventeen 17")


def turned(name):
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010F] = "A camera maker"
    PAGE.rotate(90, expand=True).save(name, exif=exif)


def deep(name):
    PAGE.convert("L").convert("I").point(lambda shade: shade * 250 + 500).convert("I;16").save(name)


WAYS = {
    "plain.png": PAGE.save,
    "照片 1.JPG": PAGE.save,
    "~draft.webp": PAGE.save,
    "scan.tiff": PAGE.save,
    "old.bmp": PAGE.save,
    "new.avif": PAGE.save,
    "moving.gif": lambda name: PAGE.save(name, save_all=True, append_images=[lettered("Later")]),
    "misnamed.png": lambda name: PAGE.save(name, "jpeg"),
    "print.jpg": PAGE.convert("CMYK").save,
    "phone.jpg": turned,
    "phone.webp": turned,
    "clear.png": lettered("Seventeen 17", paper=(0, 0, 0, 0), mode="RGBA").save,
    "sixteen.png": deep,
}


@pytest.mark.parametrize("name", WAYS)
async def test_however_it_was_saved_the_channel_sees_the_same(session, witness, name):
    WAYS[name](name)
    reply = await session.call("analyze_image", {"image_path": name, "prompt": "What is it?"})
    ((shown, prompt),) = witness.shown
    assert (reply.data["description"], reply.images, prompt) == ("A teapot.", (), "What is it?")
    assert (shown.size, dict(shown.getexif())) == (PAGE.size, {})
    difference = ImageChops.difference(shown, PAGE).convert("L").point(lambda shade: shade > 80)
    assert ImageStat.Stat(difference).sum[0] < 20


async def test_white_lettering_on_nothing_stays_readable(session, witness):
    lettered("Dark theme", paper=(255, 255, 255, 0), ink="white", mode="RGBA").save("a.png")
    await session.call("view_image", {"image_path": "a.png"})
    assert witness.shown[0][0].convert("L").getextrema() == (0, 255)


async def test_nothing_outside_the_workspace_is_read(session, witness):
    PAGE.save("../outside.png")
    names = ["../outside.png", str(Path("../outside.png").resolve()), "../absent.png"]
    if os.name != "nt":
        Path("link.png").symlink_to("../outside.png")
        names.append("link.png")
    for name in names:
        reply = await session.call("analyze_image", {"image_path": name})
        assert reply.error.code == "OUTSIDE_WORKSPACE"
    assert not witness.shown


@pytest.mark.parametrize("size", [(9000, 9000), (12_000, 12_000), (60_000, 60_000), (1, 40_000)])
async def test_too_many_pixels_are_refused_from_the_header_alone(session, size):
    PAGE.save("big.png")
    png = Path("big.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    Path("big.png").write_bytes(
        png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    )
    assert (
        await session.call("analyze_image", {"image_path": "big.png"})
    ).error.code == "TOO_LARGE"


async def test_what_is_not_a_usable_picture_is_refused_with_the_cause(session, witness):
    PAGE.save("cut.png")
    os.truncate("cut.png", 400)
    Path("notes.png").write_text("Not a picture", encoding="utf-8")
    Path("huge.png").touch()
    os.truncate("huge.png", 33 * 2**20)
    codes = {
        "cut.png": "BAD_IMAGE",
        "notes.png": "BAD_IMAGE",
        "huge.png": "TOO_LARGE",
        "absent.png": "NO_FILE",
        ".": "NO_FILE",
        None: "NO_SCREENSHOT",
    }
    for name, code in codes.items():
        assert (await session.call("analyze_image", {"image_path": name})).error.code == code
    assert not witness.shown
