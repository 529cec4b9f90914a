"""Pointer, keys and text. Each page writes what it received in its title."""

from __future__ import annotations

import pytest
from xuexi_hookspecs.driver import Chord, PointerStep

from pytest_xuexi.conformance._frames import HOSTS
from pytest_xuexi.rig import Rig

SELECT_ALL = Chord("a", frozenset({"Control"}))
_VALUE = "document.querySelector('#it').value"
_SELECT = (
    "<select id=it onchange='document.title += this.value'>"
    "<option>a<option disabled>b<option>c<option>d</select>"
)
_DRAGS = """
<div id=from draggable=true style="height:60px"
  ondragstart="event.dataTransfer.setData('text/plain', 'cargo')">from</div>
<div id=to style="height:60px;margin-top:60px" ondragover="event.preventDefault()"
  ondrop="event.preventDefault(); document.title = event.dataTransfer.getData('text/plain')"></div>
"""


def _logging(*events: str, note: str = "e.type") -> str:
    return (
        f"<script>for (const type of {list(events)}) addEventListener(type, e => "
        f"{{ if (e.isTrusted) document.title += ' ' + {note} }})</script>"
    )


async def _focus(rig: Rig, frame: str | None = None) -> None:
    await rig.evaluate("document.querySelector('#it').focus()", frame)


@pytest.mark.asyncio
class TestPointer:
    @HOSTS
    async def test_a_click_in_a_frame_is_trusted(self, rig: Rig, host: str) -> None:
        page = "<button>go</button>" + _logging("pointerdown", "mouseup", "click")
        await rig.show("<p style='height:90px'></p>" + rig.framed("/inner", page, host))
        inner = await rig.frame("/inner")
        await rig.click("button", inner.id)
        assert await rig.evaluate("document.title", inner.id) == "pointerdown mouseup click"

    async def test_two_presses_make_a_double_click(self, rig: Rig) -> None:
        top = await rig.show("<p>word</p>" + _logging("dblclick"))
        x, y = await rig.centre("p")
        steps = [PointerStep("move", x, y)]
        for clicks in (1, 2):
            steps += [PointerStep("down", x, y, clicks), PointerStep("up", x, y, clicks)]
        await rig("pointer", frame=top, steps=steps)
        assert await rig.until("document.title") == "dblclick"

    async def test_the_wheel_scrolls_what_is_under_it(self, rig: Rig) -> None:
        pane = "<div id={} style='height:200px;overflow:auto'><p style='height:2000px'></div>"
        top = await rig.show(pane.format("a") + pane.format("b"))
        x, y = await rig.centre("#b")
        steps = [PointerStep("move", x, y), PointerStep("wheel", x, y, delta_y=300)]
        await rig("pointer", frame=top, steps=steps)
        await rig.until("document.querySelector('#b').scrollTop > 100")
        assert await rig.evaluate("document.querySelector('#a').scrollTop") == 0

    async def test_the_button_stays_down_between_calls(self, rig: Rig) -> None:
        top = await rig.show(_logging("pointermove", note="e.clientX + ':' + e.buttons"))
        for step in (
            PointerStep("move", 10, 10),
            PointerStep("down", 10, 10),
            PointerStep("move", 50, 10),
            PointerStep("up", 50, 10),
            PointerStep("move", 90, 10),
        ):
            await rig("pointer", frame=top, steps=[step])
        await rig.until("document.title.includes('90:0')")
        assert "50:1" in await rig.evaluate("document.title")

    @pytest.mark.parametrize("framed", [False, True], ids=["top", "cross-site"])
    async def test_html_drag_and_drop_carries_its_data(self, rig: Rig, framed: bool) -> None:
        frame = await rig.show(
            "<p style='height:90px'></p>" + (rig.framed("/inner", _DRAGS) if framed else _DRAGS)
        )
        if framed:
            inner = await rig.frame("/inner")
            if not inner.takes_input:
                pytest.skip("the frame takes no input of its own")
            frame = inner.id
        (x, start), (_, end) = await rig.centre("#from", frame), await rig.centre("#to", frame)
        moves = [PointerStep("move", x, start + (end - start) * n / 5) for n in range(6)]
        steps = [moves[0], PointerStep("down", x, start), *moves[1:], moves[-1]]
        await rig("pointer", frame=frame, steps=[*steps, PointerStep("up", x, end)])
        assert await rig.until("document.title", frame) == "cargo"


@pytest.mark.asyncio
class TestKeys:
    @HOSTS
    async def test_keys_type_and_edit(self, rig: Rig, host: str) -> None:
        await rig.show(rig.framed("/inner", "<input id=it>", host))
        inner = (await rig.frame("/inner")).id
        await rig.click("#it", inner)
        await rig.press(*"aB 1?x", "Backspace", "ArrowLeft", "é", frame=inner)
        assert await rig.evaluate(_VALUE, inner) == "aB 1é?"

    async def test_a_chord_carries_its_modifiers(self, rig: Rig) -> None:
        await rig.show(
            "<input id=it>" + _logging("keydown", note="[e.code, e.shiftKey, e.keyCode]")
        )
        await _focus(rig)
        await rig.press(Chord("ArrowLeft", frozenset({"Shift"})), "Escape")
        assert (await rig.evaluate("document.title")).endswith("ArrowLeft,true,37 Escape,false,27")

    async def test_enter_submits_and_space_ticks(self, rig: Rig) -> None:
        await rig.show("<form method=post action=/sent><input type=checkbox name=a id=it><input>")
        await _focus(rig)
        await rig.press(" ", "Tab", "Enter")
        await rig.event("navigated")
        assert rig.site.posts == [("/sent", "a=on")]

    @HOSTS
    async def test_text_replaces_the_selection(self, rig: Rig, host: str) -> None:
        await rig.show(rig.framed("/inner", "<textarea id=it>draft</textarea>", host))
        inner = (await rig.frame("/inner")).id
        await _focus(rig, inner)
        for text in ("第3章 线性代数\n🙂", "\n", ""):
            await rig.press(SELECT_ALL, frame=inner)
            await rig("insert_text", frame=inner, text=text)
            assert await rig.evaluate(_VALUE, inner) == text

    async def test_a_newline_in_text_is_never_enter(self, rig: Rig) -> None:
        top = await rig.show(
            "<form onsubmit='return false'><input id=it></form>" + _logging("submit", "keydown")
        )
        await _focus(rig)
        for text in ("\n", "\r", "\r\n", "a\n", "\nb", "\n\n"):
            await rig("insert_text", frame=top, text=text)
        assert await rig.evaluate("document.title") == ""

    @HOSTS
    async def test_arrows_work_a_closed_select(self, rig: Rig, host: str) -> None:
        await rig.show(rig.framed("/inner", _SELECT, host))
        inner = (await rig.frame("/inner")).id
        await _focus(rig, inner)
        await rig.press("ArrowDown", "ArrowDown", frame=inner)
        await rig.until("document.title.endsWith('d')", inner)
        assert await rig.evaluate(_VALUE, inner) == "d"

    @HOSTS
    async def test_keys_work_an_open_select(self, rig: Rig, host: str) -> None:
        await rig.show(rig.framed("/inner", _SELECT, host))
        inner = (await rig.frame("/inner")).id
        await rig.click("#it", inner)
        await rig.press("ArrowDown", "ArrowDown", "Enter", frame=inner)
        await rig.until("document.title.endsWith('d')", inner)
        assert await rig.evaluate(_VALUE, inner) == "d"
