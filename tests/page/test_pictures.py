"""Pictures of the page, and clicks at points in them."""

import asyncio
import contextlib
import io
import json
import math

import pytest
from PIL import Image, ImageChops
from pytest_xuexi import until
from pytest_xuexi.browser import Chromium
from xuexi_hookspecs.driver import Rect

from fixtures.libraries.guide import guide_pdf
from tests.page.kit import areas, number, ok, refused
from xuexi_core import open_session
from xuexi_core.browser import eyes
from xuexi_core.browser.sandbox import Sandbox

RED, BLUE, LIME, INK = (255, 0, 0), (0, 0, 255), (0, 255, 0), (214, 0, 110)
DOT = """<div style="position:%s;width:8px;height:8px;background:red"
onclick="top.postMessage('hit', '*')"></div>"""
CODE = "<input autocomplete=one-time-code value=███ style=color:red>"
WHOLE = Rect(0, 0, 600, 400)
HEARING = "<script>onmessage = (event) => window.heard = event.data</script>"


async def shoot(xuexi, **arguments):
    with Image.open((await ok(xuexi, "eye_shot", **arguments)).data["file"]) as picture:
        return picture.convert("RGB")


def place_of(picture, colour):
    """The box round all that has about this colour, or None."""
    distance = ImageChops.difference(picture, Image.new("RGB", picture.size, colour))
    red, green, blue = distance.split()
    worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return worst.point(lambda level: level < 24).getbbox()


async def click_on(xuexi, picture, colour):
    left, top, right, bottom = place_of(picture, colour)
    await ok(xuexi, "hand_click", x=(left + right) / 2, y=(top + bottom) / 2)


@pytest.mark.parametrize(("scale", "zoom"), [(1.25, 1), (2, 1), (1, 0.8)])
async def test_a_far_corner_is_hit_at_any_scale_and_zoom(scale, zoom, site, tmp_path):
    preferences = tmp_path / "Default" / "Preferences"
    preferences.parent.mkdir()
    level = {"partition": {"default_zoom_level": {"x": math.log(zoom, 1.2)}}}
    preferences.write_text(json.dumps(level), encoding="utf-8")
    flags = [f"--force-device-scale-factor={scale}"]
    with contextlib.closing(Chromium(tmp_path, flags=flags)) as browser:
        async with (
            browser.fresh_tab(site) as tab,
            open_session(overrides=[f"cdp.endpoint={browser.endpoint}"]) as xuexi,
        ):
            await tab.show(HEARING + DOT % "fixed;right:4px;bottom:4px")
            assert await tab.evaluate("devicePixelRatio") == pytest.approx(scale * zoom)
            await click_on(xuexi, await shoot(xuexi), RED)
            await tab.until("window.heard")


async def test_a_picture_of_a_vast_page_fits_model_apis(xuexi, tab):
    await tab.show("<p>Which is it?</p><div contenteditable style='height:20000px'>x</div>")
    [area] = await areas(xuexi)
    for picture in (await shoot(xuexi), await shoot(xuexi, i=area["i"])):
        assert 200 < min(picture.size) <= max(picture.size) <= 1568
    assert "top" in (await ok(xuexi, "eye_shot", i=area["i"], force=True)).text


@pytest.mark.parametrize("style", ["", "transform:scale(.6);border:9px solid;padding:7px"])
async def test_a_crop_in_nested_frames_shows_its_thing_and_takes_a_click(style, xuexi, tab, site):
    gap = "<div style=height:1200px></div>"
    site.add("/inner", f"""{gap}<button style="position:relative;width:200px;height:100px;
    border:0;background:blue">Map{DOT % "absolute;right:9px;top:9px"}</button>{gap}""")  # fmt: skip
    site.add("/outer", f"{gap}<iframe width=400 height=300 src={site.url('/inner')}></iframe>{gap}")
    await tab.show(f"""{HEARING}{gap}<iframe width=600 height=400 style="{style}"
    src={site.url("/outer", "localhost")}></iframe>{gap}""")
    crop = await shoot(xuexi, i=await number(xuexi, "Map"))
    assert place_of(crop, BLUE) == pytest.approx((0, 0, *crop.size), abs=2)
    assert crop.width == pytest.approx(120 if style else 200, abs=2)
    await tab.evaluate("scrollTo(0, 0)")
    await click_on(xuexi, crop, RED)
    await tab.until("window.heard")


@pytest.mark.parametrize("header", ["", "position:fixed;top:0;width:100%;height:70px"])
@pytest.mark.parametrize("holder", ["", "height:500px;overflow:auto"])
async def test_a_tall_crop_is_whole_and_takes_a_click(holder, header, xuexi, tab):
    await tab.show(f"""{HEARING}<div style="{header};background:lime;z-index:9"></div>
    <div style="{holder}"><div style=height:300px></div><button style="position:relative;border:0;
    width:300px;height:1400px;background:blue">Chart{DOT % "absolute;left:50px;bottom:9px"}
    </button></div>""")
    crop = await shoot(xuexi, i=await number(xuexi, "Chart"))
    assert crop.size == pytest.approx((300, 1400), abs=4)
    assert place_of(crop, LIME) is None
    assert place_of(crop, RED)[3] == pytest.approx(1391, abs=4)
    await click_on(xuexi, crop, RED)
    await tab.until("window.heard")


async def test_a_crop_of_something_off_to_the_side_shows_it(xuexi, tab):
    await tab.show("<button style='margin-left:3000px;width:200px;background:blue'>Far</button>")
    crop = await shoot(xuexi, i=await number(xuexi, "Far"))
    assert crop.width == pytest.approx(200, abs=2)
    assert place_of(crop, BLUE)


async def test_a_point_of_a_picture_holds_after_the_page_has_scrolled(xuexi, tab):
    await tab.show(f"""{HEARING}<body style=height:3000px>{DOT % "absolute;top:300px"}
    <button style="position:absolute;top:400px;height:400px" onclick="window.wrong = 1">Delete""")
    picture = await shoot(xuexi)
    await ok(xuexi, "hand_scroll", px=200)
    await click_on(xuexi, picture, RED)
    assert await tab.evaluate("window.wrong") is None
    await tab.until("window.heard")


async def test_a_point_on_a_canvas_arrives_as_it_is(xuexi, tab):
    await tab.show("""<body style=margin:0><canvas width=600 height=400
    onclick="window.at = [event.offsetX, event.offsetY]"></canvas>""")
    await shoot(xuexi)
    await ok(xuexi, "hand_click", x=411, y=237)
    assert await tab.evaluate("window.at") == [411, 237]
    await refused(xuexi, "hand_click", "OUT_OF_RANGE", x=5000, y=1)


async def test_a_repeat_is_called_unchanged_until_forced_or_changed(xuexi, tab):
    await tab.show("<h1 id=h>One</h1>")
    replies = [await ok(xuexi, "eye_shot"), await ok(xuexi, "eye_shot")]
    replies.append(await ok(xuexi, "eye_shot", force=True))
    await tab.evaluate("h.textContent = 'Two'")
    replies += [await ok(xuexi, "eye_shot", embed=False), await ok(xuexi, "eye_shot")]
    assert [each.data["unchanged"] for each in replies] == [False, True, False, False, False]
    assert [len(each.images) for each in replies] == [1, 0, 1, 0, 1]


async def test_numbers_are_drawn_on_the_picture_and_not_on_the_page(xuexi, tab, site):
    site.add("/inner", "<button style='margin:50px;width:90px;height:40px'>Begin</button>")
    await tab.show(f"""<body style=margin:0><iframe style="margin:100px;border:0"
    src={site.url("/inner", "localhost")}></iframe><script>
    new MutationObserver(() => window.touched = 1).observe(document, {{subtree: true,
    attributes: true, childList: true}}); onload = () => window.touched = 0</script>""")
    assert place_of(await shoot(xuexi), INK) is None
    assert place_of(await shoot(xuexi, numbers=True), INK)[2:] == pytest.approx((249, 199), abs=2)
    assert not await tab.evaluate("window.touched")


@pytest.mark.parametrize("where", ["page", "frame", "shadow"])
async def test_a_secret_that_the_page_shows_is_blanked(where, xuexi, tab, site):
    site.add("/inner", CODE)
    page = {
        "page": CODE,
        "frame": f"<iframe style=margin:90px src={site.url('/inner', 'localhost')}></iframe>",
        "shadow": f"<div><template shadowrootmode=closed>{CODE}</template></div>",
    }[where]
    await tab.show(f"<p style=color:blue>███</p>{page}")
    picture = await shoot(xuexi)
    assert place_of(picture, BLUE)
    assert place_of(picture, RED) is None


async def test_a_background_tab_gives_a_picture(xuexi, tab):
    await tab.show("<body style=background:blue>")
    await ok(xuexi, "eye_open")
    await tab.browser.send("Target.createTarget", url="about:blank")
    assert place_of(await shoot(xuexi), BLUE)


def opened(image):
    with Image.open(io.BytesIO(image.data)) as picture:
        return picture.convert("RGB")


@pytest.mark.parametrize("mode", ["open", "closed"])
@pytest.mark.parametrize("how", ["picture", "magnify"])
async def test_a_plugins_picture_hides_a_shadow_secret_without_a_look(how, mode, xuexi, tab):
    inner = f"<div><template shadowrootmode={mode}>{CODE}</template></div>"
    await tab.show(f"""<p style=color:blue>███</p>
    <div><template shadowrootmode={mode}>{inner}</template></div>""")
    page = xuexi.page
    picture = opened(await (page.picture() if how == "picture" else page.magnify(WHOLE, 2)))
    assert place_of(picture, BLUE)
    assert place_of(picture, RED) is None


async def test_a_secret_that_came_after_the_last_look_is_blanked(xuexi, tab):
    await tab.show("<p style=color:blue>███</p><div id=host></div>")
    await ok(xuexi, "eye_see")
    await tab.evaluate(f"host.attachShadow({{mode: 'open'}}).innerHTML = '{CODE}'")
    assert place_of(opened(await xuexi.page.picture()), RED) is None


@pytest.mark.parametrize(
    "trouble", ["location = '/late'", "fetch('/late'); setTimeout(() => { for (;;); }, 50)"]
)
async def test_a_frame_that_cannot_be_checked_is_blanked_alone(
    trouble, xuexi, tab, site, monkeypatch
):
    monkeypatch.setattr(eyes, "_SLOW_FRAME_S", 2)
    site.add("/late", "", delay=60)
    site.add("/inner", f"{CODE}<script>onmessage = () => {{ {trouble} }}</script>")
    await tab.show(f"""<p style=color:blue>███</p><iframe src={site.url("/inner", "localhost")}>
    </iframe><p style=color:lime>███</p>""")
    assert "greyed" not in (await ok(xuexi, "eye_shot")).text
    await tab.evaluate("frames[0].postMessage('', '*')")
    await until(lambda: "/late" in site.gets)
    await asyncio.sleep(0.2)
    reply = await ok(xuexi, "eye_shot", force=True)
    picture = opened(reply.images[0])
    assert place_of(picture, RED) is None
    assert place_of(picture, BLUE)
    assert place_of(picture, LIME)
    assert "greyed" in reply.text


@pytest.mark.parametrize("how", ["", "sandbox style=opacity:0"])
async def test_a_slow_frame_that_shows_nothing_hides_nothing(how, xuexi, tab, site):
    site.add("/late", "", delay=60)
    page = f"""<style>iframe {{position:fixed;inset:0;width:100%;height:100%}}</style>
    <p style=color:blue>███</p><iframe {how} src={site.url("/late", "localhost")}></iframe>"""
    await tab.show(page, wait=False)
    await until(lambda: "/late" in site.gets)
    assert place_of(await shoot(xuexi), BLUE)


async def test_a_picture_of_the_view_measures_it_once(xuexi, tab, monkeypatch):
    await tab.show("<h1>One</h1>")
    asked, call_in = [], Sandbox.call_in

    def counted(self, frame, document, name, *args, **how):
        asked.append(name)
        return call_in(self, frame, document, name, *args, **how)

    monkeypatch.setattr(Sandbox, "call_in", counted)
    await shoot(xuexi)
    assert asked.count("viewport") == 1


@pytest.mark.parametrize("tag", ["iframe", "embed"])
async def test_the_browsers_own_pdf_viewer_is_not_greyed_out(tag, xuexi, tab, site):
    url = site.add("/guide", guide_pdf(), "application/pdf")
    await tab.show(f"<{tag} width=700 height=500 src={url}></{tag}>")
    await ok(xuexi, "hand_read", wait_s=0)
    assert "greyed" not in (await ok(xuexi, "eye_shot")).text
