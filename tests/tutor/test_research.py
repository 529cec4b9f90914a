"""Search and fetch in real Chromium, against the test's own server."""

import io
import socket
from urllib.parse import quote, urlsplit

import pypdf
import pytest
from pypdf import generic
from xuexi_tutor._web.addresses import is_public

from tests.tutor.kit import code, ok
from xuexi_core import open_session


@pytest.fixture
async def research(open_xuexi, site):
    allowed = f'tutor.private_hosts=["{urlsplit(site.url()).netloc}"]'
    return await open_xuexi("tutor", [allowed, f"tutor.search_url={site.url('/find?q={query}')}"])


def pdf_saying(words):
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    page = writer.add_blank_page(300, 200)
    font = b"<</Font <</F1 <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >>"
    page[generic.NameObject("/Resources")] = generic.read_object(io.BytesIO(font), None)
    content = generic.ContentStream(None, writer)
    content.set_data(f"BT /F1 12 Tf 20 100 Td ({words}) Tj ET".encode())
    page.replace_contents(content)
    writer.write(file)
    return file.getvalue()


async def tabs(tab):
    reply = await tab.browser.send("Target.getTargets", filter=[{"type": "page"}])
    return [info["targetId"] for info in reply["targetInfos"]]


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.1.2.3", "192.168.0.9", "100.64.0.1", "::1", "fd12::1", "::ffff:10.1.2.3"],
)
def test_local_ranges_are_not_public(address):
    assert not is_public(address)


def test_global_addresses_and_a_tunnels_stand_ins_are_public():
    assert all(map(is_public, ["93.184.216.34", "2606:2800::1", "198.18.0.7"]))


async def test_without_a_search_url_it_says_how_to_set_one(empty):
    reply = await empty.call("edu_search", {"query": "halves"})
    assert reply.error.code == "NO_SEARCH_URL" and "tutor.search_url" in reply.text


async def test_this_machine_is_refused_however_it_is_written(site, monkeypatch):
    port = urlsplit(site.url()).port
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(2, 1, 6, "", ("127.0.0.1", 0))])
    async with open_session("tutor", overrides=["driver=null"]) as session:
        for host in ("127.0.0.1", "localhost", "LOCALHOST.", "a.localhost", "alias.test"):
            assert (
                await code(session, "edu_fetch", url=f"http://{host}:{port}/") == "PRIVATE_ADDRESS"
            )
        for host in ("2130706433", "0x7f.1", "0177.0.0.1", "a@127.0.0.1", "%31%32%37.0.0.1"):
            assert await code(session, "edu_fetch", url=f"http://{host}:{port}/") == "BAD_URL"
        assert await code(session, "edu_fetch", url="file:///notes.md") == "BAD_URL"
    assert not site.gets


async def test_search_gives_the_results_and_not_the_pages_furniture(research, site):
    wrapped = f"/out?to={quote(site.url('/b'), safe='')}"
    site.add(
        "/find",
        f"""<nav><a href=/about>About</a></nav><a href=/ad>Advert</a>
        <div><h2><a href=/a>Halves</a></h2><p>Two equal parts.</p></div>
        <div><a href="{wrapped}"><h3>Thirds</h3></a><p>Three parts.</p></div>
        <h2 hidden><a href=/secret>Hidden</a></h2><h2><a href="/find?q=more">More</a></h2>""",
    )
    assert (await ok(research, "edu_search", query="一半 & more"))["results"] == [
        {"title": "Halves", "url": site.url("/a"), "snippet": "Two equal parts."},
        {"title": "Thirds", "url": site.url("/b"), "snippet": "Three parts."},
    ]
    assert f"/find?q={quote('一半 & more')}" in site.gets


async def test_fetch_has_none_of_the_persons_cookies_and_leaves_their_tab(research, site, tab):
    url = await tab.show("<script>document.cookie = 'who=me'</script>")
    site.add(
        "/page", "<p id=p></p><script>p.textContent = `cookies: (${document.cookie})`</script>"
    )
    for _ in range(2):
        assert (await ok(research, "edu_fetch", url=site.url("/page")))["text"] == "cookies: ()"
    assert await tabs(tab) == [tab.id]
    assert await tab.evaluate("[location.href, document.cookie]") == [url, "who=me"]


async def test_a_pdf_is_read_as_text(research, site):
    url = site.add("/paper.pdf", pdf_saying("Two halves make a whole"), "application/pdf")
    assert "Two halves make a whole" in (await ok(research, "edu_fetch", url=url))["text"]


async def test_a_long_page_comes_in_parts_from_one_visit(research, site):
    url = site.add("/long", "".join(f"<p>Line {n} of the long page.</p>" for n in range(500)))
    parts = [await ok(research, "edu_fetch", url=url, page=n) for n in (1, 2)]
    assert [part["more"] for part in parts] == [True, False]
    assert "".join(part["text"] for part in parts).count("of the long page.") == 500
    assert site.gets.count("/long") == 1


async def test_what_a_redirect_or_frame_brings_from_an_unlisted_host_is_withheld(
    research, site, tab
):
    site.add("/inner", "<p>Private words</p>")
    unlisted = site.url("/inner", host="localhost")
    site.add("/moved", "", status=302, headers={"Location": unlisted})
    site.add("/framed", "<p>Public</p><iframe src=/moved></iframe>")
    for path in ("/moved", "/framed"):
        reply = await research.call("edu_fetch", {"url": site.url(path)})
        assert reply.error.code == "PRIVATE_ADDRESS" and "Private words" not in reply.text
    assert await tabs(tab) == [tab.id]


async def test_a_page_that_fails_is_no_source_and_leaves_no_tab(research, site, tab):
    assert await code(research, "edu_fetch", url=site.url("/missing")) == "FETCH_FAILED"
    site.add("/loop", "", status=302, headers={"Location": "/loop"})
    assert await code(research, "edu_fetch", url=site.url("/loop")) == "NAVIGATION_FAILED"
    assert await tabs(tab) == [tab.id]
    assert (await ok(research, "edu_fetch", url=site.add("/fine", "Fine")))["text"] == "Fine"
