"""The published fixtures, and the driver as the host loads it."""

import http.client
from contextlib import closing
from urllib.parse import urlsplit

import pytest


@pytest.mark.parametrize(
    ("wanted", "status", "body"),
    [
        ("bytes=2-4", 206, b"234"),
        ("bytes=8-", 206, b"89"),
        ("bytes=-3", 206, b"789"),
        ("bytes=5-99", 206, b"56789"),
        ("bytes=10-", 416, b""),
        ("", 200, b"0123456789"),
    ],
)
def test_the_site_answers_range_requests(site, wanted, status, body):
    address = urlsplit(site.add("/file", b"0123456789", "video/webm"))
    with closing(http.client.HTTPConnection(address.netloc)) as connection:
        connection.request("GET", "/file?v=1", headers={"Range": wanted})
        response = connection.getresponse()
        assert (response.status, response.read()) == (status, body)


@pytest.mark.smoke
async def test_a_session_drives_the_tests_own_tab(open_xuexi, tab):
    await tab.show("<button onclick='pressed = event.isTrusted'>Open the lesson</button>")
    session = await open_xuexi()
    reply = await session.call("hand_click", {"text": "Open the lesson"})
    assert reply.ok, reply.text
    assert await tab.evaluate("pressed") is True
