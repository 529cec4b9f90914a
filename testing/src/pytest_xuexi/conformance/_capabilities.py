"""What a driver has to do only if it declares so."""

from __future__ import annotations

from pathlib import Path

import pytest

from pytest_xuexi.conformance._frames import HOSTS
from pytest_xuexi.rig import KEEP, Rig
from pytest_xuexi.waiting import until

_LISTENING = """
<span id=click>a</span><a id=pointerdown>b</a><b id=keydown>c</b><i id=inline onclick=0>d</i>
<u id=later>e</u><script>
for (const id of ['click', 'pointerdown', 'keydown'])
  document.getElementById(id).addEventListener(id, () => {});
document.addEventListener('click', () => { later.onmouseup = () => {} });
</script>"""
_ROOTS = """
<div id=shut></div><div id=ajar></div><div></div><input><video></video><script>
shut.attachShadow({mode: 'closed'}).innerHTML = '<button>inside</button>';
ajar.attachShadow({mode: 'open'}).innerHTML = 'open';
</script>"""
_ASK = "navigator.mediaDevices.getUserMedia({{{}: true}}).catch(() => {{}})"


@pytest.mark.asyncio
class TestCapabilities:
    @HOSTS
    async def test_elements_that_listen_for_a_press_are_found(self, rig: Rig, host: str) -> None:
        await rig.needs("listeners")
        await rig.show(rig.framed("/inner", _LISTENING, host))
        inner = (await rig.frame("/inner")).id
        ids = "[...new Set(kept.map(e => e.id ?? e.nodeName))].sort()"
        await rig("listeners", frame=inner, receiver=KEEP)
        assert await rig.evaluate(ids, inner) == ["#document", "click", "inline", "pointerdown"]
        await rig.click("b", inner)
        await rig("listeners", frame=inner, receiver=KEEP)
        assert "later" in await rig.evaluate(ids, inner)

    async def test_only_closed_roots_are_handed_over(self, rig: Rig) -> None:
        await rig.needs("closed_roots")
        top = await rig.show(_ROOTS)
        hosts = "[...document.querySelectorAll('body *')]"
        await rig("closed_roots", frame=top, hosts=hosts, receiver=KEEP)
        found = await rig.evaluate("kept.map(root => [root.host.id, root.textContent])")
        assert found == [["shut", "inside"]]

    async def test_a_request_begins_and_ends(self, rig: Rig) -> None:
        await rig.needs("requests")
        url = rig.site.add("/save", "saved", delay=0.2, headers={"Cache-Control": "no-store"})
        await rig.show(
            "<button onclick=\"new Image().src = '/pic'; fetch('/save', {method: 'POST'})\">go"
        )
        await rig.click("button")
        began = await rig.event("request", url=url, text="POST")
        await rig.event("request_done", id=began.id)
        assert rig.seen("request") == [began]

    @HOSTS
    async def test_asking_for_the_camera_is_seen_until_the_page_goes(
        self, rig: Rig, host: str
    ) -> None:
        await rig.needs("camera")
        frame = rig.framed("/inner", f"<button onclick='{_ASK.format('video')}'>go", host)
        await rig.show(frame.replace("<iframe", "<iframe allow=camera"))
        inner = await rig.frame("/inner")
        assert not await rig("camera")
        await rig.click("button", inner.id)
        await until(lambda: rig("camera"))
        await rig.show("elsewhere")
        assert not await rig("camera")

    async def test_asking_for_the_camera_while_loading_is_seen(self, rig: Rig) -> None:
        await rig.needs("camera")
        await rig.show(f"<script>{_ASK.format('video')}</script>")
        await until(lambda: rig("camera"))

    async def test_a_microphone_or_a_canvas_is_not_the_camera(self, rig: Rig) -> None:
        await rig.needs("camera")
        await rig.show(
            f"<canvas id=c></canvas><video id=v></video><script>{_ASK.format('audio')};"
            "c.getContext('2d'); onload = () => v.srcObject = c.captureStream()</script>"
        )
        assert not await rig("camera")

    async def test_an_isolated_tab_has_no_cookies(self, rig: Rig) -> None:
        await rig.needs("isolated_tabs")
        url = rig.site.add("/page", "page")
        await rig.goto(url)
        assert "who=me" in await rig.evaluate("document.cookie = 'who=me', document.cookie")
        await rig("switch_tab", tab=await rig("open_tab", isolated=True))
        await rig.goto(url)
        assert await rig.evaluate("document.cookie") == ""

    async def test_files_are_given_to_an_input(self, rig: Rig, tmp_path: Path) -> None:
        await rig.needs("upload")
        essay = tmp_path / "作业 1.txt"
        essay.write_text("essay", encoding="utf-8")
        top = await rig.show(
            "<input type=file "
            "onchange='files[0].text().then(t => document.title = files[0].name + t)'>"
        )
        await rig("upload", frame=top, element="document.querySelector('input')", files=[essay])
        assert await rig.until("document.title") == "作业 1.txtessay"
