"""What the person typed as a credential is in no result, no reviewer's input and no file."""

from pathlib import Path

import pytest

from tests.gate.kit import FRANCE, Q1, quiz

SECRET = "4929170538261147"
FIELDS = {
    "password": "<label>Password <input id=field name=s type=password></label>",
    "code": "<label>Verification code <input id=field name=s autocomplete=one-time-code></label>",
    "card": "<label>Card number <input id=field name=s></label>",
}


def leaks(replies, home):
    files = [file for root in (home, Path()) for file in root.rglob("*") if file.is_file()]
    assert any("journal" in str(file) for file in files)
    said = [reply.text for reply in replies if SECRET in reply.text + str(dict(reply))]
    return said + [file for file in files if SECRET.encode() in file.read_bytes()]


@pytest.mark.parametrize("kind", FIELDS)
async def test_a_credential_beside_a_quiz_is_told_to_nobody(lead, tab, bench, xuexi_home, kind):
    await tab.show(quiz(Q1 + FIELDS[kind]))
    await tab.evaluate(f"field.value = '{SECRET}'; field.setAttribute('value', field.value)")
    (i,) = [area["i"] for area in await lead.areas() if area.get("secret")]
    replies = [await lead.do(tool) for tool in ("eye_open", "eye_see", "eye_list", "eye_text")]
    replies += [await lead.call(tool, i=i) for tool in ("eye_text", "eye_shot", "hand_click")]
    replies.append(await lead.call("hand_write", writes=[{"i": i, "text": SECRET}]))
    replies.append(await lead.call("hand_press", i=i, keys=" ".join(SECRET)))
    replies += [await lead.pick(FRANCE, "Paris"), await lead.submit()]
    assert leaks(replies, xuexi_home) == []
    assert SECRET not in repr(bench.asked)


@pytest.mark.parametrize("name", ["password", "otp", "card_number"])
async def test_a_credential_that_a_form_puts_in_the_address_is_hidden(
    lead, tab, site, xuexi_home, name
):
    site.add("/in", "<h1>Welcome</h1><a href=#top>Top</a>")
    await tab.show(f"<form id=f action=/in><input type=password name={name} value={SECRET}></form>")
    replies = [await lead.do("eye_open")]
    await tab.evaluate("f.submit()")
    await tab.until("location.pathname === '/in' && document.readyState === 'complete'")
    replies += [await lead.do(tool) for tool in ("eye_see", "eye_open", "eye_list", "eye_text")]
    replies.append(await lead.do("hand_click", text="Top"))
    assert leaks(replies, xuexi_home) == []
