from xuexi_hookspecs.page import Action, Target


async def test_the_words_are_a_setting(open_bare, refusal):
    session = await open_bare(overrides=["plugins=[thrift]", "thrift.words=[upgrade]"])
    upgrade, buy = (Action("press", Target(1, "button", label)) for label in ("Upgrade", "Buy"))
    assert (await refusal(session, upgrade)).code == "COSTS_MONEY"
    assert await refusal(session, buy) is None


async def test_neither_a_click_nor_a_key_buys(open_xuexi, tab):
    await tab.show("<button autofocus onclick='window.bought = true'>Buy a certificate</button>")
    session = await open_xuexi(overrides=["plugins=[thrift]"])
    for call in [("hand_click", {"text": "Buy a certificate"}), ("hand_press", {"keys": "Enter"})]:
        assert (await session.call(*call)).error.code == "COSTS_MONEY"
    assert not await tab.evaluate("window.bought")
