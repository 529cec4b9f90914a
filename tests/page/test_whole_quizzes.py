"""A twenty-question quiz inside a site's chrome, built in four ways that hide it from tools."""

import json

import pytest
from pytest_xuexi import until

from tests.page.kit import areas, ok

KINDS = ("radio", "checkbox", "select", "textarea")
STYLE = """<style>label,.choice{display:block;padding:2px}.lit{background:#cfc}
.item{margin:10px;padding:8px;border:1px solid #ccd}iframe{width:100%;height:520px}</style>"""
SEND = """<script>const work = (root) => {
  for (const el of root.querySelectorAll('.choice')) el.addEventListener('click', () => {
    if (el.parentNode.dataset.kind === 'radio')
      for (const other of el.parentNode.children) other.classList.remove('lit');
    el.classList.toggle('lit');
  });
  const held = (item) => [...item.querySelectorAll('input:checked,select,textarea,.lit')]
    .map((el) => el.value ?? el.textContent);
  root.querySelector('button').onclick = () => fetch('/sent', {
    method: 'POST', body: JSON.stringify([...root.querySelectorAll('.item')].map(held))});
}</script>"""


def wording(n):
    return f"Question {n + 1}: which sample holds for trial {n * 7}?"


def options(n):
    return [f"{letter}. sample {n}{letter.lower()}" for letter in "ABCD"]


def answer(n, kind):
    if kind == "textarea":
        return [f"Because of trial {n}."]
    return options(n)[1::2] if kind == "checkbox" else [options(n)[n % 3]]


def native(n, kind):
    if kind == "textarea":
        body = f"<label>Answer {n + 1}</label><textarea></textarea>"
    elif kind == "select":
        body = f"<select><option value=''>Answer<option>{'<option>'.join(options(n))}</select>"
    else:
        row = "<label><input type={0} name=q{1} value='{2}'>{2}</label>"
        body = "".join(row.format(kind, n, option) for option in options(n))
    return f"<fieldset class=item><legend>{wording(n)}</legend>{body}</fieldset>"


def plain(n, kind):
    rows = "".join(f"<div class=choice>{option}</div>" for option in options(n))
    return f"<div class=item data-kind={kind}><div>{wording(n)}</div>{rows}</div>"


def in_a_site(main):
    chapters = "".join(f"<li><a href=#c{n}>Chapter {n}</a>" for n in range(30))
    return f"""{STYLE}<header><nav><a href=#>Home</a><input type=search></nav></header>
    <div style=display:flex><aside><ul>{chapters}</ul></aside>
    <main style=flex:1><h1>Homework</h1>{main}</main></div>"""


def build(how, kinds, site):
    draw = plain if how == "divs" else native
    quiz = "".join(draw(n, kind) for n, kind in enumerate(kinds)) + "<button>Submit</button>"
    if how in {"open", "closed"}:
        return f"""<div id=host></div>{SEND}<script>
        const root = host.attachShadow({{mode: '{how}'}});
        root.innerHTML = {json.dumps(STYLE + quiz)}; work(root)</script>"""
    quiz += f"{SEND}<script>work(document)</script>"
    if how == "divs":
        return quiz
    site.add("/middle", f"{STYLE}<iframe src={site.add('/inner', STYLE + quiz)}></iframe>")
    return f"<iframe src={site.url('/middle', 'localhost')}></iframe>"


@pytest.mark.parametrize("how", ["frames", "open", "closed", "divs"])
async def test_a_quiz_is_answered_in_two_batches(how, xuexi, tab, site):
    kinds = [KINDS[n % (2 if how == "divs" else 4)] for n in range(20)]
    await tab.show(in_a_site(build(how, kinds, site)))
    found = await areas(xuexi, "pick", "write")
    assert len(found) == 20
    picks, writes = [], []
    for n, (area, kind) in enumerate(zip(found, kinds, strict=True)):
        assert area["label"].startswith(wording(n))
        if kind == "textarea":
            writes.append({"i": area["i"], "text": answer(n, kind)[0]})
        else:
            assert area["options"] == options(n)
            picks.append({"i": area["i"], "choose": answer(n, kind)})
    await ok(xuexi, "hand_pick", picks=picks)
    if writes:
        await ok(xuexi, "hand_write", writes=writes)
    await ok(xuexi, "hand_click", text="Submit")
    [(_, sent)] = await until(lambda: site.posts)
    assert json.loads(sent) == [answer(n, kind) for n, kind in enumerate(kinds)]
