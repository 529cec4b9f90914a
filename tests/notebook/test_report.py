import asyncio
from pathlib import Path

HOSTILE = "<img src=x onerror=document.title='owned'><script>document.title='owned'</script>"


async def test_the_report_is_one_file_with_its_pictures_and_page_text_stays_text(
    open_xuexi, tab, site, xuexi
):
    await tab.show(f"<title>{HOSTILE}</title><h1>Lesson</h1>")
    session = await open_xuexi()
    session.record("run", id="run-1", goal=HOSTILE)
    await session.call("eye_see")
    await session.call("eye_shot")
    await session.call("hand_note", {"tag": "pending", "text": f"请回帖 {HOSTILE}"})
    written = await asyncio.to_thread(xuexi, "report", "-o", "out/my report.html")
    assert written.output.strip() == str(Path("out/my report.html").resolve())

    await tab.goto(site.add("/report", Path("out/my report.html").read_bytes()))
    assert await tab.evaluate("document.title") == HOSTILE
    assert (
        await tab.evaluate("document.querySelector('.needs li').innerText") == f"请回帖 {HOSTILE}"
    )
    assert await tab.evaluate("[...document.images].map(i => i.naturalWidth > 100)") == [True]
    assert await tab.evaluate("performance.getEntriesByType('resource').length") == 0
    assert await tab.evaluate("document.scripts.length") == 0


async def test_a_pruned_picture_is_said_to_be_gone(open_xuexi, tab, xuexi):
    await tab.show("<h1>Lesson</h1>")
    session = await open_xuexi()
    Path((await session.call("eye_shot", {"embed": False})).data["file"]).unlink()
    await asyncio.to_thread(xuexi, "report")
    assert "no longer kept" in Path(".xuexi/report.html").read_text(encoding="utf-8")


def test_without_a_journal_or_with_another_file_it_says_what_to_do(xuexi):
    assert "There is no journal" in xuexi("report").output
    Path("other.jsonl").write_text('{"version": 1, "text": "a note"}\n', encoding="utf-8")
    refused = xuexi("report", "other.jsonl")
    assert (refused.exit_code, "is not a journal" in refused.output) == (1, True)
