"""Frames and the sandbox in each."""

from __future__ import annotations

import asyncio

import pytest
from xuexi_hookspecs.driver import SIGNAL

from pytest_xuexi.rig import KEEP, Rig, failing
from pytest_xuexi.waiting import until

HOSTS = pytest.mark.parametrize("host", ["127.0.0.1", "localhost"], ids=["same-site", "cross-site"])
_FOR_EVER = "new Promise(r => { globalThis.never = r; document.title = 'waiting' })"


@pytest.mark.asyncio
class TestSandbox:
    async def test_values_come_back_as_json(self, rig: Rig) -> None:
        value = await rig.evaluate("Promise.resolve({a: [1, 2.5, null, true], 题: '𠀀🙂'})")
        assert value == {"a": [1, 2.5, None, True], "题": "𠀀🙂"}
        assert await rig.evaluate("undefined") is None

    async def test_half_a_surrogate_pair_comes_back_as_encodable_text(self, rig: Rig) -> None:
        assert (await rig.evaluate("'a🙂'.slice(0, 2)")).encode("utf-8").startswith(b"a")

    async def test_large_concurrent_replies_reach_their_own_callers(self, rig: Rig) -> None:
        texts = await asyncio.gather(*(rig.evaluate(f"'{n}'.repeat(2e6)") for n in range(4)))
        assert [(text[0], len(text)) for text in texts] == [(str(n), 2_000_000) for n in range(4)]

    @pytest.mark.parametrize("script", ["throw Error('oops')", "Promise.reject(Error('oops'))"])
    async def test_a_throw_is_script_failed(self, rig: Rig, script: str) -> None:
        with failing("SCRIPT_FAILED") as caught:
            await rig.evaluate(script)
        assert "oops" in caught.value.message

    async def test_it_shares_the_dom_but_no_globals(self, rig: Rig) -> None:
        await rig.show(
            "<button>go</button><script>theirs = 1; Array.prototype.map = null; onclick = () =>"
            f" document.title = typeof ours + ' ' + typeof {SIGNAL}</script>"
        )
        assert await rig.evaluate("ours = 1; [1].map(() => typeof theirs)") == ["undefined"]
        await rig.click("button")
        assert await rig.until("document.title") == "undefined undefined"

    async def test_globals_last_as_long_as_the_document(self, rig: Rig) -> None:
        await rig.show("one")
        await rig.evaluate("globalThis.ours = 7")
        assert await rig.evaluate("ours") == 7
        await rig.show("two")
        assert await rig.evaluate("typeof ours") == "undefined"

    async def test_it_runs_under_a_strict_content_policy(self, rig: Rig) -> None:
        policy = {
            "Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"
        }
        await rig.goto(rig.site.add("/strict", "<p>text", headers=policy))
        assert await rig.evaluate("document.body.innerText") == "text"

    async def test_a_gesture_is_a_user_activation(self, rig: Rig) -> None:
        top = await rig.show("page")
        active = "navigator.userActivation.isActive"
        assert await rig("evaluate", frame=top, expression=active, gesture=True) is True

    @HOSTS
    async def test_a_signal_arrives_before_the_reply(self, rig: Rig, host: str) -> None:
        await rig.show(rig.framed("/inner", "inner", host))
        inner = await rig.frame("/inner")
        await rig.evaluate(f"for (const n of '123') {SIGNAL}(n)", inner.id)
        assert [event.text for event in rig.seen("signal", frame=inner.id)] == ["1", "2", "3"]

    async def test_a_cancelled_call_does_not_disturb_the_next(self, rig: Rig) -> None:
        await rig.show("page")
        waiting = asyncio.create_task(rig.evaluate(_FOR_EVER))
        await rig.until("document.title")
        waiting.cancel()
        assert await rig.evaluate("never('late'), 'mine'") == "mine"


@pytest.mark.asyncio
class TestFrames:
    async def test_nested_frames_are_listed_parents_first(self, rig: Rig) -> None:
        third = rig.framed("/c", "third")
        top = await rig.show(rig.framed("/a", rig.framed("/b", third, "127.0.0.1")))
        a, b, c = [await rig.frame(path) for path in ("/a", "/b", "/c")]
        frames = await rig("frames")
        chain = [(top, None), (a.id, top), (b.id, a.id), (c.id, b.id)]
        assert [(frame.id, frame.parent) for frame in frames] == chain
        assert frames[0].takes_input
        assert await rig.evaluate("document.body.innerText", c.id) == "third"

    async def test_frames_older_than_the_binding_are_listed(self, rig: Rig) -> None:
        await rig.show(rig.framed("/a", rig.framed("/b", "deep", "127.0.0.1")))
        first = await rig.bound()
        await rig("switch_tab", tab=await rig("open_tab", isolated=False))
        await rig("switch_tab", tab=first)
        frames = await rig("frames")
        assert [frame.url.rpartition("/")[2] for frame in frames[1:]] == ["a", "b"]
        assert await rig.evaluate("document.body.innerText", frames[2].id) == "deep"

    async def test_frames_that_a_script_fills_can_be_read(self, rig: Rig) -> None:
        await rig.show(
            "<iframe></iframe><iframe></iframe><iframe srcdoc=three></iframe><script>"
            "frames[0].document.body.append('one');"
            "frames[1].document.write('two'); frames[1].document.close()</script>"
        )
        frames = (await rig("frames"))[1:]
        assert not any(frame.loading for frame in frames)
        texts = [await rig.evaluate("document.body.innerText", frame.id) for frame in frames]
        assert sorted(texts) == ["one", "three", "two"]

    async def test_a_frame_keeps_its_id_from_site_to_site(self, rig: Rig) -> None:
        await rig.show(rig.framed("/0", "0", "127.0.0.1"))
        frame = await rig.frame("/0")
        for n, host in enumerate(["localhost", "localhost", "127.0.0.1", "localhost"], 1):
            rig.site.add(f"/{n}", f"page {n}")
            rig.events.clear()
            url = rig.site.url(f"/{n}", host)
            await rig.evaluate(f"document.querySelector('iframe').src = '{url}'")
            await rig.event("loaded", frame=frame.id)
            assert rig.kinds(frame.id) == ["navigating", "navigated", "loaded"]
            assert (await rig.frame(f"/{n}")).id == frame.id
            assert await rig.evaluate("document.body.innerText", frame.id) == f"page {n}"

    @HOSTS
    async def test_a_late_frame_is_loading_while_the_rest_works(self, rig: Rig, host: str) -> None:
        await rig.show("<p>rest</p>")
        late = rig.framed("/late", "late", host, delay=60)
        await rig.evaluate(f"document.body.insertAdjacentHTML('beforeend', `{late}`)")

        async def loading() -> bool:
            return [frame.loading for frame in await rig("frames")] == [False, True]

        await until(loading)
        assert await rig.evaluate("document.querySelector('p').innerText") == "rest"

    @HOSTS
    async def test_a_removed_frame_is_frame_gone(self, rig: Rig, host: str) -> None:
        await rig.show(rig.framed("/inner", "inner", host))
        inner = await rig.frame("/inner")
        waiting = asyncio.create_task(rig.evaluate(_FOR_EVER, inner.id))
        await rig.until("document.title", inner.id)
        await rig.evaluate("document.querySelector('iframe').remove()")
        with failing("FRAME_GONE"):
            await waiting
        with failing("FRAME_GONE"):
            await rig.evaluate("1", inner.id)

        async def alone() -> bool:
            return len(await rig("frames")) == 1

        await until(alone)

    @HOSTS
    async def test_a_navigation_ends_a_pending_script(self, rig: Rig, host: str) -> None:
        await rig.show("page")
        waiting = asyncio.create_task(rig.evaluate(_FOR_EVER))
        await rig.until("document.title")
        rig.site.add("/next", "next")
        await rig.goto(rig.site.url("/next", host))
        with failing("FRAME_GONE"):
            await waiting
        assert await rig.evaluate("document.body.innerText") == "next"

    @HOSTS
    async def test_the_owner_of_a_frame_is_handed_over(self, rig: Rig, host: str) -> None:
        await rig.show(rig.framed("/a", "a", host) + rig.framed("/b", "b", host))
        await rig("frame_owner", frame=(await rig.frame("/b")).id, receiver=KEEP)
        assert await rig.evaluate("kept.map(e => e.src)") == [rig.site.url("/b", host)]
