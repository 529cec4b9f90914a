"""Navigation, tabs and dialogs."""

from __future__ import annotations

import asyncio
from contextlib import closing

import pytest

from pytest_xuexi.conformance._frames import HOSTS
from pytest_xuexi.rig import Rig, failing
from pytest_xuexi.site import Site
from pytest_xuexi.waiting import until


@pytest.mark.asyncio
class TestNavigation:
    @HOSTS
    async def test_a_link_reports_its_three_stages(self, rig: Rig, host: str) -> None:
        rig.site.add("/next", "next")
        url = rig.site.url("/next", host)
        top = await rig.show(f"<a href='{url}'>go</a>")
        await rig.click("a")
        await rig.event("loaded", frame=top)
        assert rig.kinds(top) == ["navigating", "navigated", "loaded"]
        assert rig.seen("navigated", url=url)
        assert (await rig("frames"))[0].url == url

    async def test_navigate_returns_once_committed(self, rig: Rig) -> None:
        url = rig.site.add("/slow", "slow", delay=0.3)
        await rig("navigate", url=url, action=None)
        assert rig.seen("navigated", url=url)
        assert await rig.evaluate("location.href") == url

    async def test_a_change_within_the_document_is_url_changed(self, rig: Rig) -> None:
        await rig.show("<button onclick=\"history.pushState(0, '', '/pushed')\">go</button>")
        await rig.click("button")
        await rig.event("url_changed", url=rig.site.url("/pushed"))
        await rig.goto(rig.site.url("/pushed#part"))
        (top,) = await rig("frames")
        assert (top.url, top.loading) == (rig.site.url("/pushed#part"), False)

    async def test_a_navigation_with_no_document_still_ends(self, rig: Rig) -> None:
        rig.site.add("/nothing", "", status=204)
        top = await rig.show("<a href=/nothing>go</a>")
        await rig.click("a")
        await rig.event("loaded", frame=top)
        assert not rig.seen("navigated")
        assert not (await rig("frames"))[0].loading

    async def test_back_restores_the_page_and_its_frames(self, rig: Rig) -> None:
        await rig.show(rig.framed("/a", "far") + rig.framed("/b", "near", "127.0.0.1"))
        await rig.evaluate("1", (await rig.frame("/a")).id)
        top = await rig.show("second")
        await rig("navigate", url=None, action="back")
        await rig.event("loaded", frame=top)
        for path, text in (("/a", "far"), ("/b", "near")):
            assert await rig.evaluate("document.body.innerText", (await rig.frame(path)).id) == text
        assert len(await rig("frames")) == 3

    async def test_reload_asks_the_server_again(self, rig: Rig) -> None:
        top = await rig.goto(rig.site.add("/page", "old"))
        rig.site.add("/page", "new")
        await rig("navigate", url=None, action="reload")
        await rig.event("loaded", frame=top)
        assert await rig.evaluate("document.body.innerText") == "new"

    async def test_back_from_the_first_page_fails(self, rig: Rig) -> None:
        with failing("NAVIGATION_FAILED"):
            await rig("navigate", url=None, action="back")

    async def test_an_unreachable_address_fails_and_the_next_works(self, rig: Rig) -> None:
        with closing(Site()) as gone:
            url = gone.url()
        with failing("NAVIGATION_FAILED"):
            await rig("navigate", url=url, action=None)
        await rig.show("fine")
        assert await rig.evaluate("document.body.innerText") == "fine"


@pytest.mark.asyncio
class TestTabs:
    async def test_tabs_are_listed_oldest_first(self, rig: Rig) -> None:
        await rig.goto(url := rig.site.add("/page", "<title>第一课</title>"))
        first = await rig.bound()
        later = [await rig("open_tab", isolated=False) for _ in range(2)]
        tabs = (await rig("tabs"))[-3:]
        assert [tab.id for tab in tabs] == [first, *later]
        assert (tabs[0].url, tabs[0].title, tabs[0].bound) == (url, "第一课", True)

    async def test_attaching_again_keeps_the_tab_and_its_page(self, rig: Rig) -> None:
        await rig.show("page")
        first = await rig.bound()
        await rig.evaluate("document.title = 'untouched'")
        await rig("open_tab", isolated=False)
        await rig.attach()
        assert await rig.bound() == first
        assert await rig.evaluate("document.title") == "untouched"

    async def test_a_popup_is_reported_and_the_binding_stays(self, rig: Rig) -> None:
        rig.site.add("/popup", "popup")
        await rig.show("<button onclick=\"window.open('/popup')\">go</button>")
        first = await rig.bound()
        await rig.click("button")
        popup = await rig.event("tab_opened")
        assert await rig.bound() == first
        await rig("switch_tab", tab=popup.id)
        await rig.frame("/popup")
        assert await rig.evaluate("document.body.innerText") == "popup"

    async def test_only_the_bound_tab_is_heard(self, rig: Rig) -> None:
        await rig.show("<script>setInterval(() => location.hash = Math.random(), 20)</script>")
        await rig("switch_tab", tab=await rig("open_tab", isolated=False))
        await rig.show("quiet")
        await rig.evaluate("new Promise(r => setTimeout(r, 200))")
        assert not rig.seen("url_changed")

    async def test_a_closed_tab_is_tab_gone_until_attached_again(self, rig: Rig) -> None:
        top, tab = await rig.show("page"), await rig.bound()
        await rig("close_tab", tab=tab)
        await rig.event("tab_closed", id=tab)
        with failing("TAB_GONE"):
            await rig.evaluate("new Promise(() => {})", top)
        with failing("TAB_GONE"):
            await rig("switch_tab", tab=tab)
        await rig.attach()
        assert await rig.bound() != tab
        assert await rig.evaluate("1 + 1") == 2


@pytest.mark.asyncio
class TestDialogs:
    @pytest.mark.parametrize(
        ("script", "accept", "text", "result"),
        [
            ("alert('Sure?')", True, None, "undefined"),
            ("confirm('Sure?')", True, None, "true"),
            ("confirm('Sure?')", False, None, "false"),
            ("prompt('Sure?', 'no')", True, "是", "是"),
        ],
    )
    async def test_a_dialog_is_reported_and_answered(
        self, rig: Rig, script: str, accept: bool, text: str | None, result: str
    ) -> None:
        await rig.show(f'<button onclick="document.title = String({script})">go</button>')
        clicking = asyncio.create_task(rig.click("button"))
        await rig.event("dialog", id=script.partition("(")[0], text="Sure?")
        clicking.cancel()
        assert await rig("tabs")
        await rig("answer_dialog", accept=accept, text=text)
        await rig.event("dialog_closed")
        assert await rig.until("document.title") == result

    async def test_a_dialog_of_a_cross_site_frame_is_reported(self, rig: Rig) -> None:
        page = "<button onclick=\"setTimeout(() => document.title = confirm('Sure?'))\">go</button>"
        await rig.show(rig.framed("/inner", page))
        inner = await rig.frame("/inner")
        clicking = asyncio.create_task(rig.click("button", inner.id))
        await rig.event("dialog", id="confirm")
        clicking.cancel()
        await rig("answer_dialog", accept=True, text=None)
        assert await rig.until("document.title", inner.id) == "true"
        assert len(rig.seen("dialog")) == 1

    @pytest.mark.parametrize("leave", [True, False])
    async def test_leaving_can_be_confirmed_or_refused(self, rig: Rig, leave: bool) -> None:
        url = rig.site.add("/next", "next")
        await rig.show(
            "<a href=/next>go</a><script>onbeforeunload = e => e.preventDefault()</script>"
        )
        clicking = asyncio.create_task(rig.click("a"))
        await rig.event("dialog", id="beforeunload")
        clicking.cancel()
        await rig("answer_dialog", accept=leave, text=None)

        async def arrived() -> bool:
            (top,) = await rig("frames")
            return not top.loading and (top.url == url) == leave

        await until(arrived)
        assert await rig.until("document.body?.innerText") == ("next" if leave else "go")
