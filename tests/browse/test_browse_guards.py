import pytest

SHOP = """<script>done = []</script><button onclick="done.push('buy')">Buy now</button>
<button onclick="done.push('look')">Details</button>
<i class=icon-trash onclick="done.push('bin')" style="display:block;width:20px;height:20px"></i>
<form method=post onsubmit="done.push('form'); return false">
<input aria-label=Note><button>Go</button></form>
<button onclick="confirm('Delete it?') && done.push('asked')">Tidy</button>
<button onclick="confirm('Delete it?') && done.push('twice')">Delete</button>"""


def answering(monkeypatch, user, choice):
    asked = []

    async def ask(self, title, prompts, **rest):
        asked.append(prompts[0].text)
        return [(prompts[0].options[choice],)]

    monkeypatch.setattr(type(user.session.person), "ask", ask)
    return asked


async def test_no_route_reaches_an_irreversible_act_without_leave(browsing, tab):
    user = await browsing()
    await tab.show(SHOP)
    buy, note = await user.ref("Buy now"), await user.ref("Note")
    for act in (
        {"action": "click", "ref": buy},
        {"action": "click", "text": "Buy now"},
        {"action": "dblclick", "x": 20, "y": 18},
        {"action": "drag", "x": 20, "y": 18, "path": [[24, 18]]},
        {"action": "press", "ref": buy, "text": "Space"},
        {"action": "click", "ref": await user.ref(role="clickable")},
        {"action": "click", "ref": await user.ref("Go")},
        {"action": "type", "ref": note, "text": "a\n"},
    ):
        await user.refused("act", "NEEDS_LEAVE", **act)
    await user.act("click", "Details")
    await user.act("click", "Tidy")
    await user.refused("act", "NEEDS_LEAVE", action="click", ref=await user.ref("OK"))
    await user.act("click", "Cancel")
    assert await tab.evaluate("done") == ["look"]


async def test_the_persons_leave_covers_one_act_and_its_confirmation(browsing, tab, monkeypatch):
    user = await browsing()
    asked = answering(monkeypatch, user, 0)
    await tab.show(SHOP)
    buy = {"action": "click", "ref": await user.ref("Buy now")}
    delete = {"action": "click", "ref": await user.ref("Delete")}
    await user.refused("act", "NEEDS_LEAVE", **buy)
    await user.refused("act", "NEEDS_LEAVE", **delete, ask_leave=True)  # leave was for buying
    await user.call("act", **delete, ask_leave=True)
    await user.act("click", "OK")
    await user.refused("act", "NEEDS_LEAVE", **buy)
    await user.refused("act", "NEEDS_LEAVE", **buy, times=2, ask_leave=True)
    assert await tab.evaluate("done") == ["twice", "buy"]
    assert asked[0].startswith('Press "Buy now"')


@pytest.mark.parametrize(("setting", "code"), [("ask", "LEAVE_REFUSED"), ("refuse", "NEEDS_LEAVE")])
async def test_a_no_from_the_person_or_the_preset_stands(browsing, tab, monkeypatch, setting, code):
    user = await browsing(f"browse.irreversible={setting}")
    answering(monkeypatch, user, 1)
    await tab.show(SHOP)
    await user.refused("act", "NEEDS_LEAVE", action="click", text="Buy now")
    await user.refused("act", code, action="click", text="Buy now", ask_leave=True)
    assert await tab.evaluate("done") == []


async def test_the_iron_rules_hold_even_with_leave(user, tab):
    await tab.show("""<input id=p type=password aria-label=Key>
        <div id=captcha><label><input id=c type=checkbox>I'm not a robot</label></div>""")
    key = await user.ref("Key")
    for action, text in (("fill", "hunter2"), ("type", "hunter2"), ("press", "Control+v")):
        await user.refused("act", "NEEDS_LOGIN", action=action, ref=key, text=text)
    await user.refused("act", "CAPTCHA", action="check", ref=await user.ref(role="checkbox"))
    assert await tab.evaluate("[p.value, c.checked]") == ["", False]
    journal = [file.read_text("utf-8") for file in user.session.store.path("journal").iterdir()]
    assert "browser_act" in journal[0]
    assert "hunter2" not in journal[0]


async def test_a_list_of_hosts_is_kept_to(browsing, site):
    user = await browsing("rules.allowed_hosts=[localhost]")
    await user.refused("session", "HOST_NOT_ALLOWED", action="open", url=site.add("/a", "A"))
    await user.call("session", action="open", url=site.url("/a", "localhost"))
    assert site.gets.count("/a") == 1


async def test_enter_needs_leave_where_the_forms_button_makes_it_post(browsing, tab):
    user = await browsing()
    await tab.show("""<form onsubmit="window.sent = true; return false">
        <input aria-label=Note><button formmethod=post>Go</button></form>""")
    await user.refused("act", "NEEDS_LEAVE", action="type", ref=await user.ref("Note"), text="a\n")
    assert not await tab.evaluate("window.sent")


async def test_moving_the_focus_is_put_to_the_guards(user, tab):
    await tab.show("""<div id=captcha><label><input type=checkbox onfocus="window.touched = true">
        I'm not a robot</label></div>""")
    await user.refused("act", "CAPTCHA", action="focus", ref=await user.ref(role="checkbox"))
    assert not await tab.evaluate("window.touched")


async def test_a_credential_in_the_address_reaches_no_link_and_no_leave(
    browsing, tab, site, monkeypatch
):
    user = await browsing("browse.raw=[links]")
    asked = answering(monkeypatch, user, 0)
    await tab.goto(
        site.add("/in", "<a href=#top>Top</a><button>Buy</button>") + "?password=hunter2"
    )
    links = (await user.call("raw", command="links")).data["text"]
    assert links == f"Top {site.url('/in')}?password=***#top"
    await user.refused("act", "NEEDS_LEAVE", action="click", text="Buy")
    await user.call("act", action="click", text="Buy", ask_leave=True)
    journal = [file.read_text("utf-8") for file in user.session.store.path("journal").iterdir()]
    assert "hunter2" not in str([asked, journal])
