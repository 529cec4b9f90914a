"""Ordering and matching, by pointer events and by HTML drag and drop."""

import asyncio

import pytest

from tests.page.kit import areas, ok, refused

ORDER = ["Atom", "Molecule", "Cell", "Organ"]
MATCHING = """<style>span{display:inline-block;padding:8px;border:1px solid;cursor:grab;
user-select:none}td div{width:140px;height:40px;border:2px dashed}</style>
<div><p>Match each country to its capital.</p><p id=bank><span>Oslo</span> <span>Lima</span></p>
<table style="margin-top:%dpx"><tr><td>Peru<td><div id=peru></div>
<tr><td>Norway<td><div id=norway></div></table></div>"""
BY_HTML = """<script>for (const item of bank.children) {
  item.draggable = true; item.id = item.textContent;
  item.ondragstart = (event) => event.dataTransfer.setData('text/plain', item.id);
}
for (const zone of [peru, norway]) {
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => zone.append(window[event.dataTransfer.getData('text/plain')]);
}</script>"""
BY_POINTER = """<script>let held;
for (const item of bank.children) item.onpointerdown = () => held = item;
onpointerup = (event) => {
  document.elementFromPoint(event.clientX, event.clientY).closest('td div')?.append(held);
}</script>"""
TELLING = """<script>new MutationObserver(() => top.postMessage([peru.textContent,
norway.textContent], '*')).observe(document.body, {childList: true, subtree: true})</script>"""
HEARING = "<script>onmessage = (event) => window.held = event.data</script>"


def number_of(things, label):
    return next(each["i"] for each in things if each["label"] == label)


@pytest.mark.parametrize("framed", [False, True])
@pytest.mark.parametrize("at", [0, 1], ids=["html", "pointer"])
async def test_a_real_sortable_list_is_put_in_order(at, framed, libraries, xuexi, tab):
    await tab.goto(libraries.url("sortablejs", framed=framed))
    before = await asyncio.to_thread(libraries.wait, "sortablejs")

    async def drag(label, place):
        items = (await areas(xuexi, "arrange"))[at]["items"]
        await ok(xuexi, "hand_drag", **{"from": number_of(items, label), "to": items[place]["i"]})

    await drag("Molecule", 0)
    await drag("Atom", 0)
    await drag("Cell", 3)
    await drag("Cell", 2)
    assert (await areas(xuexi, "arrange"))[at]["chosen"] == ORDER
    wanted = before | {["html", "pointer"][at]: ORDER}
    assert await asyncio.to_thread(libraries.wait, "sortablejs", wanted.__eq__, 5) == wanted


@pytest.mark.parametrize(("framed", "gap"), [(False, 0), (True, 0), (False, 1500)])
@pytest.mark.parametrize("script", [BY_HTML, BY_POINTER], ids=["html", "pointer"])
async def test_items_are_matched_to_zones(script, framed, gap, xuexi, tab, site):
    page = f"<div style=height:900px></div>{MATCHING % gap}{script}{TELLING}"
    site.add("/inner", page)
    holder = f"<iframe width=600 height=400 src={site.url('/inner', 'localhost')}></iframe>"
    await tab.show(HEARING + (holder if framed else page))
    [area] = await areas(xuexi)
    for item, zone in (("Lima", "Peru"), ("Oslo", "Norway")):
        ends = {"from": number_of(area["items"], item), "to": number_of(area["zones"], zone)}
        assert f"{zone} = {item}" in (await ok(xuexi, "hand_drag", **ends)).text
    assert await tab.until("String(window.held) === 'Lima,Oslo'")  # it arrives as a message


async def test_a_drag_between_points_passes_through_those_between(xuexi, tab):
    await tab.show("""<body style=margin:0><canvas width=600 height=400></canvas><script>path = [];
    onpointerdown = onpointerup = (event) => path.push([event.x, event.y]);
    onpointermove = (event) => event.buttons && path.push([event.x, event.y])</script>""")
    await ok(xuexi, "hand_drag", **{"from": {"x": 20, "y": 30}, "to": {"x": 420, "y": 230}})
    path = await tab.evaluate("path")
    assert (path[0], path[-1], len(path) > 4) == ([20, 30], [420, 230], True)


async def test_a_drag_to_something_gone_does_not_begin(xuexi, tab):
    await tab.show(MATCHING % 0 + BY_POINTER)
    [area] = await areas(xuexi)
    await tab.evaluate("peru.remove()")
    ends = {"from": area["items"][0]["i"], "to": number_of(area["zones"], "Peru")}
    await refused(xuexi, "hand_drag", "STALE", **ends)
    assert await tab.evaluate("held") is None
