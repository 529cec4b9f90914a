import asyncio

import aiohttp
import pytest
from xuexi_hookspecs.services import Prompt
from yarl import URL

from xuexi_core.person import form
from xuexi_core.person.formulas import pieces
from xuexi_core.person.site import serve


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "page").mkdir()
    (tmp_path / "page" / "index.html").write_text("hello", encoding="utf-8")
    (tmp_path / "outside.txt").write_text("private", encoding="utf-8")
    return tmp_path / "page"


async def echo(socket):
    async for message in socket:
        await socket.send(message)


def socket_of(url):
    return url.replace("index.html", "socket")


async def test_a_page_is_served_under_a_policy_until_the_block_ends(client, folder):
    async with serve(folder, echo) as site:
        assert site.url.startswith("http://127.0.0.1:")
        response = await client.get(site.url)
        assert await response.text() == "hello"
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        socket = await client.ws_connect(socket_of(site.url))
        await socket.send_str("not JSON")
        await socket.send_json({"n": 1})
        assert await socket.receive_json() == {"n": 1}
        closing = asyncio.create_task(socket.receive())
    assert (await closing).type is not aiohttp.WSMsgType.TEXT


async def test_a_wrong_token_host_origin_or_path_gets_nothing(client, folder):
    async with serve(folder, echo) as site:
        requests = [
            (URL(site.url).with_path("/xuexi-local/guess/index.html"), {}),
            (URL(site.url.replace("index.html", "..%2Foutside.txt"), encoded=True), {}),
            (site.url, {"Host": "other.test"}),
            (socket_of(site.url), {"Origin": "http://other.test"}),
        ]
        statuses = [(await client.get(url, headers=headers)).status for url, headers in requests]
    assert statuses == [404, 404, 403, 403]


async def asking(client, monkeypatch):
    urls = asyncio.Queue()
    monkeypatch.setattr("xuexi_core.person.screen.show", urls.put_nowait)
    ask = asyncio.create_task(form.ask_on_page("Go?", [Prompt("", ("a", "b"))], "", print))
    socket = await client.ws_connect(socket_of(await urls.get()))
    await socket.receive_json()
    return ask, socket


async def test_only_an_answer_that_fits_the_question_counts(client, monkeypatch):
    ask, socket = await asking(client, monkeypatch)
    for answers in ([], [[0, 1]], [[2]], [[-1]], [[True]], ["a"], [[0], [0]], [[1]]):
        await socket.send_json({"answers": answers})
    assert await socket.receive_json() == {"ended": "sent"}
    await socket.close()
    assert await ask == [("b",)]


async def test_closing_the_page_dismisses_the_question(client, monkeypatch):
    monkeypatch.setattr(form, "RETURN_S", 0.01)
    ask, socket = await asking(client, monkeypatch)
    await socket.close()
    assert await ask is None


@pytest.mark.parametrize("text", ["It costs $5, or $10 for two.", "$5-$10", r"$\left($", "a $ b $"])
def test_prices_and_broken_tex_stay_text(text):
    assert pieces(text) == [text]


def test_a_formula_keeps_no_link_or_style():
    (formula,) = pieces(r"$\href{javascript:x}{a} \style{color:red}{b} < 2$")
    assert formula["tag"] == "math"
    assert "'<'" in str(formula)
    assert "javascript" not in str(formula)
    assert "red" not in str(formula)
