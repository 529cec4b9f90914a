"""Writing into every sort of field, and what a batch does when part of it is wrong."""

import asyncio
import json
from urllib.parse import parse_qs

import pytest

from tests.page.kit import areas, ok, refused, write

LINES = "第3章 线性代数 🙂\n1 < 2 & so on\nlast"
CODE = 'def f(x):\n    if x:\n        return {"a": (1, 2)}\n\n    return "你好"'
THREE = """<p>First word?</p><input id=a><p>Second word?</p><input id=b %s>
<p>Third word?</p><input id=c>"""


def batch(fields, *texts):
    return [{"i": field["i"], "text": text} for field, text in zip(fields, texts, strict=True)]


@pytest.mark.parametrize(
    ("attributes", "earlier", "text"),
    [
        ("type=text", "draft", "第3章 线性代数 🙂"),
        ("type=text", "draft", ""),
        ("type=email", "a@b.c", "li@example.org"),
        ("type=url", "", "https://example.org/a?b=1"),
        ("type=tel", "1", "+86 10 1234"),
        ("type=number step=any", "7", "-3.5"),
        ("type=date", "2001-12-25", "1969-07-20"),
        ("type=date", "2001-12-25", ""),
        ("type=time", "09:15", "14:05"),
        ("type=time", "", "00:30"),
        ("type=time step=1", "", "12:30:45"),
        ("type=datetime-local", "", "2027-01-31T12:00"),
        ("type=month", "", "2027-11"),
        ("type=week", "2020-W30", "2027-W05"),
        ("type=color", "#000000", "#12ab9f"),
        ("type=range max=20", "3", "11"),
        ("type=range max=5000", "0", "3217"),
        ("list=l", "", "Oslo"),
    ],
)
async def test_an_input_of_any_type_is_written(attributes, earlier, text, xuexi, tab):
    await tab.show(f"""<p>What is the answer?</p><input id=f {attributes} value="{earlier}"
    oninput="window.heard = this.value"><datalist id=l><option>Oslo<option>Osaka</datalist>""")
    [field] = await areas(xuexi)
    assert (field["kind"], field["value"]) == ("write", earlier)
    reply = await write(xuexi, field, text)
    assert await tab.evaluate("[f.value, window.heard]") == [text, text]
    assert reply.data["writes"] == [{"i": field["i"], "value": text}]


async def test_a_script_controlled_input_keeps_chinese_whole(xuexi, tab):
    await tab.show("""<p>Which chapter?</p><input id=f><script>let state = '';
    f.oninput = (event) => { if (event.isTrusted) state = f.value; f.value = state };
    f.onchange = () => window.saved = state; setInterval(() => f.value = state, 20)</script>""")
    await write(xuexi, (await areas(xuexi))[0], "第3章 线性代数")
    assert await tab.evaluate("[state, window.saved]") == ["第3章 线性代数"] * 2


async def test_blanks_are_labelled_with_their_sentence(xuexi, tab):
    await tab.show("<p>Water boils at <input id=a size=4> and freezes at <input id=b size=4>.</p>")
    blanks = await areas(xuexi)
    assert [blank["label"] for blank in blanks] == [
        "Water boils at ___ and freezes at (…).",
        "Water boils at (…) and freezes at ___.",
    ]
    await ok(xuexi, "hand_write", writes=batch(blanks, "100", "0"))
    assert await tab.evaluate("[a.value, b.value]") == ["100", "0"]


@pytest.mark.parametrize(
    ("markup", "read"),
    [
        ("<textarea id=f>old\ndraft</textarea>", "f.value"),
        ("<div id=f contenteditable>old<ul><li>draft</ul></div>", "f.innerText"),
        ("<div id=f contenteditable=plaintext-only>old</div>", "f.innerText"),
    ],
)
async def test_several_lines_replace_a_draft(markup, read, xuexi, tab):
    await tab.show(f"<p>Why is it so?</p>{markup}")
    await write(xuexi, (await areas(xuexi))[0], LINES.replace("\n", "\r\n"))
    assert await tab.evaluate(read) == LINES


@pytest.mark.parametrize("editing", ["designMode = 'on'", "body.contentEditable = true"])
async def test_an_editor_in_a_frame_reaches_the_server(editing, xuexi, tab, site):
    await tab.show(f"""<form method=post action=/sent onsubmit="t.value = page.body.innerText">
    <p>Why is the sky blue?</p><div><button type=button>B</button><button type=button>I</button>
    </div><iframe id=e></iframe><input type=hidden name=t id=t><p><button>Send</button></form>
    <script>const page = e.contentDocument; page.write('<body><p>Old draft'); page.close();
    page.{editing}</script>""")
    [editor] = await areas(xuexi, "write", "pick")
    assert (editor["label"], editor["value"]) == ("Why is the sky blue?", "Old draft")
    await write(xuexi, editor, LINES)
    await ok(xuexi, "hand_click", text="Send")
    [(_, body)] = site.posts
    assert [line for line in parse_qs(body)["t"][0].splitlines() if line] == LINES.splitlines()


@pytest.mark.parametrize("framed", [False, True])
@pytest.mark.parametrize("code", [CODE, "\n".join([CODE] * 30)], ids=["short", "long"])
async def test_real_code_editors_take_code_exactly(code, framed, libraries, xuexi, tab):
    await tab.goto(libraries.url("code-editors", framed=framed))
    names = list(await asyncio.to_thread(libraries.wait, "code-editors"))
    editors = await areas(xuexi, "write", "pick", "document")
    assert [editor["value"] for editor in editors] == ["# draft\nx = 1"] * len(names)
    await ok(xuexi, "hand_write", writes=batch(editors, *[code] * len(names)))
    wanted = dict.fromkeys(names, code)
    assert await asyncio.to_thread(libraries.wait, "code-editors", wanted.__eq__, 5) == wanted


async def test_an_editor_that_indents_by_itself_is_typed_over(xuexi, tab):
    await tab.show(r"""<p>Write the function.</p><pre contenteditable=plaintext-only id=f>x</pre>
    <script>f.onbeforeinput = (event) => {
      const text = event.inputType.match(/Line|Paragraph/) ? '\n' : event.data;
      if (!text?.includes('\n')) return;
      event.preventDefault();
      document.execCommand('insertText', false, text.replaceAll('\n', '\n  '));
    }</script>""")
    await write(xuexi, (await areas(xuexi))[0], "if x:\n    y()\nz()")
    assert await tab.evaluate("f.innerText") == "if x:\n    y()\nz()"


async def test_an_editor_that_loses_indentation_is_no_success(xuexi, tab):
    await tab.show("""<p>Write the function.</p><pre contenteditable id=f>x</pre>
    <script>f.onblur = () => f.textContent = f.innerText.replace(/^ +/gm, '')</script>""")
    await refused(xuexi, "hand_write", "NOT_TAKEN", writes=batch(await areas(xuexi), CODE))


@pytest.mark.parametrize(
    ("attributes", "text", "code"),
    [
        ("maxlength=3", "long", "BAD_TEXT"),
        ("type=number", "ten", "BAD_TEXT"),
        ("type=date", "2027-02-30", "BAD_TEXT"),
        ("type=range max=10", "11", "BAD_TEXT"),
        ("", "two\nlines", "BAD_TEXT"),
        ("disabled", "x", "LOCKED"),
    ],
)
async def test_a_batch_is_checked_whole_before_any_is_written(attributes, text, code, xuexi, tab):
    await tab.show(THREE % attributes + "<script>onpointerdown = () => window.hit = 1</script>")
    writes = batch(await areas(xuexi), "one", text, "three")
    assert (await refused(xuexi, "hand_write", code, writes=writes)).error.category == "USAGE"
    assert await tab.evaluate("[a.value, c.value, window.hit]") == ["", "", None]


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("b.oninput = () => b.value = b.value.toUpperCase()", "NOT_TAKEN"),
        ("a.onchange = () => b.remove()", "STALE"),
        ("b.oninput = () => alert('No')", "DIALOG_OPEN"),
    ],
)
async def test_a_batch_that_fails_midway_says_what_was_done(script, code, xuexi, tab):
    await tab.show(f"{THREE % ''}<script>{script}</script>")
    a, b, c = fields = await areas(xuexi)
    error = (await refused(xuexi, "hand_write", code, writes=batch(fields, "x", "y", "z"))).error
    account = [error.details[key] for key in ("done", "i", "untried")]
    assert (error.category, account) == ("WORLD", [[a["i"]], b["i"], [c["i"]]])
    if code == "DIALOG_OPEN":
        await ok(xuexi, "hand_click", text="OK")
    assert await tab.evaluate("[a.value, c.value]") == ["x", ""]


async def test_a_write_that_a_later_one_undoes_is_no_success(xuexi, tab):
    await tab.show(f"{THREE % ''}<script>c.oninput = () => a.value = ''</script>")
    fields = await areas(xuexi)
    reply = await refused(xuexi, "hand_write", "NOT_TAKEN", writes=batch(fields, "x", "y", "z"))
    assert reply.error.details["i"] == fields[0]["i"]


async def test_a_search_box_is_no_question_but_can_be_written(xuexi, tab):
    await tab.show("<input id=f type=search placeholder='Search courses'>")
    assert not await areas(xuexi)
    await write(xuexi, (await ok(xuexi, "eye_list")).data["items"][0], json.dumps("a'\\"))
    assert await tab.evaluate("f.value") == json.dumps("a'\\")
