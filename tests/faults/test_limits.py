"""Input past a limit in docs/limits.md is refused quickly, and leaves the page as it was."""

import io
import time
from pathlib import Path

import pytest
from PIL import Image
from pytest_xuexi import until

from tests.gate.kit import CITY, quiz
from xuexi_core import store
from xuexi_core.browser import dropdowns, eyes, pictures, render, texts
from xuexi_core.tools import answer, keys
from xuexi_core.values import scalars, structure

QUICKLY_S = 10
"""Generous, for a loaded machine."""
SPY = "<script>onclick = onkeydown = oninput = onscroll = () => window.touched = true</script>"
PAST = {
    "picks": ("hand_pick", {"picks": [{"i": n, "choose": []} for n in range(2001)]}, 2000),
    "writes": ("hand_write", {"writes": [{"i": n, "text": ""} for n in range(2001)]}, 2000),
    "labels": ("hand_pick", {"picks": [{"i": 1, "choose": ["a"] * 201}]}, 200),
    "text": ("hand_write", {"writes": [{"i": 1, "text": "x" * 100_001}]}, 100_000),
    "any text": ("hand_note", {"tag": "general", "text": "x" * 20_000_000}, 1_000_000),
    "any list": ("hand_pick", {"picks": [{}] * 1_000_000}, 10_000),
    "keys": ("hand_press", {"keys": "a " * 201}, 200),
    "note": ("hand_note", {"tag": "general", "text": "x" * 2001}, 2000),
    "address": ("hand_goto", {"url": "http://127.0.0.1/" + "x" * 8000}, 8000),
    "label to click": ("hand_click", {"text": "x" * 501}, 500),
    "text to find": ("eye_list", {"find": "x" * 201}, 200),
    "scrolls": ("hand_scroll", {"times": 201}, 200),
    "proposals": ("eye_check", {"propose": [{"i": 1, "choose": ["a"]}] * 201}, 200),
}


async def timed(lead, tool, **arguments):
    start = time.monotonic()
    reply = await lead.call(tool, **arguments)

    return reply, time.monotonic() - start


async def test_arguments_past_a_limit_are_refused_by_naming_it(lead, tab):
    await tab.show(quiz(CITY) + SPY)
    await lead.do("eye_see")
    for name, (tool, arguments, limit) in PAST.items():
        reply, took = await timed(lead, tool, **arguments)
        assert reply.error and reply.error.category == "ARG", name
        assert str(limit) in reply.text.replace(",", "") and len(reply.text) < 500, reply.text
        assert took < QUICKLY_S, name
    assert await tab.evaluate("window.touched") is None


async def test_the_longest_text_is_written_whole(lead, tab):
    await tab.show("<label>Essay <textarea id=essay></textarea></label>")
    reply = await lead.write("Essay", "word " * 20_000)
    assert await tab.evaluate("essay.value.length") == 100_000
    assert len(reply.text) < render.PAGE_BYTES


@pytest.mark.parametrize(
    "build",
    [
        "out.innerHTML = '<iframe></iframe>'.repeat(200)",
        "let at = out; for (let n = 0; n < 13; n++) "
        "at = at.appendChild(document.createElement('iframe')).contentDocument.body",
        "out.innerHTML = '<i></i>'.repeat(400_001)",
    ],
    ids=["frames", "depth", "elements"],
)
async def test_a_page_past_a_limit_is_refused_and_can_be_left(lead, tab, site, build):
    await tab.show("<div id=out style=content-visibility:auto;margin-top:9000px></div>")
    await lead.do("eye_open")
    await tab.evaluate(f"{build}; 0")
    reply, took = await timed(lead, "eye_see")
    assert reply.error and reply.error.code == "TOO_LARGE", reply.text
    assert took < QUICKLY_S
    await lead.do("hand_goto", url=site.add("/small", quiz(CITY)))
    await lead.write("Japan", "Nara")


@pytest.mark.parametrize(
    ("markup", "kind", "limit"),
    [
        ("<video controls><track kind=captions src=/big></video>", "text/vtt", 5_000_000),
        ("<embed src=/big type=application/pdf width=600 height=400>", "application/pdf", 10**8),
    ],
    ids=["captions", "pdf"],
)
async def test_a_file_past_its_limit_is_not_read(lead, tab, site, markup, kind, limit):
    site.add("/big", b"%PDF-1.4" + b" " * limit, kind)
    await tab.show(markup)
    (area,) = await until(lead.areas)

    async def refusal():  # The browser's viewer comes some time after its page.
        return f"over {limit:,} bytes" in (await lead.call("eye_text", i=area["i"])).text

    await until(refusal, QUICKLY_S)


async def test_a_picture_of_a_vast_thing_is_scaled_and_cut(lead, tab):
    await tab.show("<button style='width: 30000px; height: 30000px'>Vast</button>")
    reply, took = await timed(lead, "eye_shot", i=await lead.i("Vast"))
    with Image.open(io.BytesIO(Path(reply.data["file"]).read_bytes())) as picture:
        assert max(picture.size) <= pictures.MAX_EDGE
    assert took < QUICKLY_S


@pytest.mark.parametrize(
    ("row", "limit"),
    [
        ("Frames in a tab", eyes.MAX_FRAMES),
        ("Frames inside frames", eyes.MAX_FRAME_DEPTH),
        ("A PDF", texts.MAX_PDF_BYTES // 10**6),
        ("A caption file", texts.MAX_CAPTION_BYTES // 10**6),
        ("Questions in one", answer.MAX_BATCH),
        ("Text written", answer.MAX_TEXT),
        ("Keys in one", keys.MAX_KEYS),
        ("Any other text", scalars.MAX_TEXT),
        ("Any other list", structure.MAX_ITEMS),
        ("A picture", pictures.MAX_EDGE),
        ("Pictures kept", store.MAX_PICTURES),
        ("A scripted dropdown", dropdowns.MAX_OPTIONS),
        ("One result", render.PAGE_BYTES),
    ],
)
def test_the_manual_states_the_limit_that_the_code_has(row, limit):
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    (line,) = [line for line in manual.splitlines() if line.startswith(f"| {row}")]
    assert line.split("|")[2].split()[0] == f"{limit:,}"
