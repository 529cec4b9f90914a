async def test_visible_headings_are_listed_to_the_depth_asked(open_xuexi, tab):
    await tab.show("<h1>Cells</h1><h2 hidden>Draft</h2><h2>Walls</h2><h3>Lignin</h3>")
    session = await open_xuexi(overrides=["plugins=[outline]"])
    reply = await session.call("eye_outline", {"depth": 2})
    assert reply.data["headings"] == ["# Cells", "## Walls"]
