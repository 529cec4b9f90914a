"""Pictures and files."""

from __future__ import annotations

import io

import pytest
from PIL import Image
from xuexi_hookspecs.driver import Rect

from pytest_xuexi.rig import Rig, failing

_RED_SQUARE = (
    "<body style='margin:0;height:20000px'>"
    "<div style='position:absolute;left:300px;top:5100px;width:80px;height:40px;background:red'>"
)
_CONTENT = bytes(range(256)) * 2000


async def picture(rig: Rig, clip: Rect | None = None, scale: float = 1) -> Image.Image:
    return Image.open(io.BytesIO(await rig("capture", clip=clip, scale=scale))).convert("RGB")


def is_red(image: Image.Image, x: int, y: int) -> bool:
    red, green, blue = image.crop((x, y, x + 1, y + 1)).tobytes()
    return red > 200 and green < 60 and blue < 60


@pytest.mark.asyncio
class TestCapture:
    @pytest.mark.parametrize("scale", [1, 0.5])
    async def test_a_picture_is_of_the_viewport(self, rig: Rig, scale: float) -> None:
        await rig.show(_RED_SQUARE)
        size = await rig.evaluate("scrollTo(0, 5000), [innerWidth, innerHeight]")
        image = await picture(rig, scale=scale)
        assert image.size == pytest.approx([side * scale for side in size], abs=2)
        assert is_red(image, int(340 * scale), int(120 * scale))
        assert not is_red(image, int(340 * scale), int(160 * scale))

    @pytest.mark.parametrize("scale", [1, 2])
    async def test_a_clip_is_in_viewport_coordinates(self, rig: Rig, scale: int) -> None:
        await rig.show(_RED_SQUARE)
        await rig.evaluate("scrollTo(0, 5000)")
        image = await picture(rig, Rect(290, 90, 100, 60), scale)
        assert image.size == pytest.approx((100 * scale, 60 * scale), abs=2)
        reds = [is_red(image, n * scale, n * scale) for n in (6, 14, 46, 54)]
        assert reds == [False, True, True, False]

    async def test_a_background_tab_gives_a_picture(self, rig: Rig) -> None:
        await rig.show("<body style='background:red'><a href=/other target=_blank>open</a>")
        await rig.click("a")
        await rig.event("tab_opened")
        assert is_red(await picture(rig), 200, 200)


@pytest.mark.asyncio
class TestFetch:
    async def test_a_file_comes_back_byte_for_byte(self, rig: Rig) -> None:
        top = await rig.show("page")
        url = rig.site.add("/file", _CONTENT, "application/pdf")
        assert await rig("fetch", frame=top, url=url, limit=len(_CONTENT)) == _CONTENT

    async def test_a_blob_can_be_fetched(self, rig: Rig) -> None:
        top = await rig.show(
            "<script>document.title = URL.createObjectURL(new Blob(['WEBVTT']))</script>"
        )
        url = await rig.evaluate("document.title")
        assert await rig("fetch", frame=top, url=url, limit=100) == b"WEBVTT"

    async def test_a_file_past_the_limit_is_too_large(self, rig: Rig) -> None:
        top = await rig.show("page")
        url = rig.site.add("/file", _CONTENT, "application/pdf")
        with failing("TOO_LARGE"):
            await rig("fetch", frame=top, url=url, limit=len(_CONTENT) - 1)

    async def test_a_missing_file_is_fetch_failed(self, rig: Rig) -> None:
        top = await rig.show("page")
        with failing("FETCH_FAILED"):
            await rig("fetch", frame=top, url=rig.site.url("/missing"), limit=100)
