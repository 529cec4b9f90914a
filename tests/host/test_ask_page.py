"""The page on which the person is asked, in real Chromium."""

import asyncio
import io

import PIL.Image
import pytest
from xuexi_hookspecs.services import Prompt
from xuexi_hookspecs.tools import Image

from xuexi_core.person.form import ask_on_page

MARKUP = "<img src=x onerror=\"document.title='run'\"><b>bold</b>"


@pytest.fixture
def ask(tab, monkeypatch, caplog):
    async def opened(title, prompts, intro=""):
        urls = asyncio.Queue()
        monkeypatch.setattr("xuexi_core.person.screen.show", urls.put_nowait)
        answers = asyncio.create_task(ask_on_page(title, prompts, intro, print))
        await tab.goto(await urls.get())
        await tab.until("document.querySelector('.card')?.checkVisibility()")
        return answers

    yield opened
    assert not caplog.get_records("call")


async def press(tab, *keys, modifiers=0):
    for key in keys:
        code = {"Tab": 9, "Enter": 13, "Backspace": 8}.get(key) or ord(key)
        for kind in ("keyDown", "keyUp"):
            event = {"key": key, "windowsVirtualKeyCode": code, "modifiers": modifiers}
            await tab.send("Input.dispatchKeyEvent", type=kind, **event)


async def test_it_can_be_answered_by_keyboard_alone(tab, ask):
    prompts = [
        Prompt("Skipped", ("a", "b")),
        Prompt("One", ("a", "b")),
        Prompt("Several", ("a", "b", "c"), multi=True),
        Prompt("Why?"),
    ]
    answers = await ask("Quiz", prompts)
    await press(tab, "2", "Backspace", "Tab", "1", "2", "Enter", "Tab", "1", "2", "2", "3", "Tab")
    await tab.send("Input.insertText", text="因为 1")
    assert await tab.evaluate("count.textContent") == "3 of 4 answered"
    await press(tab, "Enter", modifiers=2)
    assert await answers == [(), ("b",), ("a", "c"), ("因为 1",)]
    await tab.until("ending.textContent.startsWith('Sent')")


async def test_pictures_and_formulas_are_drawn_and_markup_stays_text(tab, ask):
    png = io.BytesIO()
    PIL.Image.new("RGB", (30, 20)).save(png, "PNG")
    picture = Image(png.getvalue(), "image/png", 30, 20)
    prompt = Prompt(rf"求 $\frac{{1}}{{x}}$ {MARKUP}", (MARKUP, r"$\text{<b>}$"), images=(picture,))
    answers = await ask(MARKUP, [prompt], MARKUP)
    await tab.until("document.images[0].naturalWidth === 30")
    assert await tab.evaluate("document.querySelectorAll('img, b').length") == 1
    assert (await tab.evaluate("document.body.innerText")).count(MARKUP) == 4
    tops = "[...document.querySelector('mfrac').children].map(e => e.getBoundingClientRect().top)"
    numerator, denominator = await tab.evaluate(tops)
    assert numerator < denominator
    assert await tab.evaluate("dismiss.textContent") == "取消"
    await tab.evaluate("dismiss.click()")
    assert await answers is None


async def test_a_reload_keeps_the_question_and_cancelling_withdraws_it(tab, ask):
    answers = await ask("Hand in?", [Prompt("Sure?", ("Yes", "No"))])
    await tab.goto(await tab.evaluate("location.href"))
    await tab.until("document.querySelector('.card')?.checkVisibility()")
    assert not answers.done()
    answers.cancel()
    await tab.until("ending.textContent.includes('withdrawn') && form.hidden")
    await asyncio.wait([answers])
