"""A session under the challenge, a tool to hold, and two people: one on a socket, one at a page."""

import asyncio
import time
from contextlib import asynccontextmanager

import aiohttp
from attrs import frozen
from pytest_xuexi import until
from xuexi_challenge._judge import Input
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.models import Card
from xuexi_hookspecs.tools import Result, Tool, arg

from xuexi_core import open_session

KNOWN_BANK = """\
version: 1
subject: known
questions:
  - {ask: "One?", right: yes, wrong: [no, maybe], why: Because of one.}
  - {ask: "Two?", right: yes, wrong: [no, maybe], why: Because of two.}
  - {ask: "Three?", right: yes, wrong: [no, maybe], why: Because of three.}
"""


@frozen
class Words:
    text: str = arg("", "")


class Toy:
    """A plugin with tools that note their running, and cards that note their results."""

    XUEXI_API = 1

    def __init__(self):
        self.ran, self.cards, self.revised = [], [], []

    def add_card(self, question, options, answer):
        def record(right):
            self.revised.append((question, right))

        self.cards.append(Card(question, options, answer, "So it is.", record))

    @hookimpl
    def xuexi_add_tools(self, register):
        async def write(call, arguments):
            self.ran.append(arguments.text)
            return Result("Written.")

        async def outer(call, arguments):
            return await call.host.use("write", {"text": "if x:\n" * 500})

        for name, run in {"write": write, "chore": write, "outer": outer}.items():
            register(Tool(name, "A toy.", Words, run, browser=False))

    @hookimpl
    def xuexi_add_cards(self, register):
        for card in self.cards:
            register(card)


@frozen
class Rig:
    session: object
    toy: Toy
    told: list

    async def address(self):
        return (await until(lambda: self.told))[0].split()[-1].rpartition("：")[2]


@asynccontextmanager
async def rigged(folder, **settings):
    (folder / "known.yaml").write_text(KNOWN_BANK, encoding="utf-8")
    section = {"enabled": True, "open": False, "banks": ["known.yaml"]} | settings
    preset = {"plugins": ["challenge"], "hide": ["chore"], "challenge": section}
    toy, told = Toy(), []
    async with open_session(preset, workspace=folder, plugins={"toy": toy}) as session:
        session.person.tell = told.append
        yield Rig(session, toy, told)


def flawless(notes, tap_ms=40):
    """The key changes that play these notes exactly, in order of time."""
    changes = []
    for note in notes:
        key = "df"[note.lane]
        changes += [Input(note.at, key, True), Input(note.until + tap_ms, key, False)]
    return sorted(changes, key=lambda change: change.at)


class Player:
    """Speaks as the page does."""

    def __init__(self, socket):
        self.socket, self.heard, self.state = socket, [], None

    async def listen(self):
        async for message in self.socket:
            self.heard.append(message.json())
            if self.heard[-1]["type"] == "state":
                self.state = self.heard[-1]

    async def send(self, kind, **facts):
        name = self.state["round"]["id"] if self.state and self.state["round"] else None
        await self.socket.send_json({"type": kind, "round": name, **facts})

    async def fresh_round(self, patience=60):
        def fresh():
            return (found := self.state["round"]) and not found["game"] and found

        return await until(fresh, patience)

    async def question(self, number):
        def asked():
            game = (self.state["round"] or {}).get("game")
            return game and game["number"] == number and game

        return await until(asked)

    async def quiz(self, *wishes):
        """Take the known quiz, answering each question rightly or wrongly."""
        round_ = await self.fresh_round()
        await self.send("quiz", subject="known")
        for number, right in enumerate(wishes):
            options = (await self.question(number))["options"]["en"]
            await self.send(
                "answer", number=number, chosen=[options.index("yes" if right else "no")]
            )
            await self.send("next", number=number)
        await until(lambda: (self.state["result"] or {}).get("id") == round_["id"])
        return round_

    async def win(self):
        return await self.quiz(True, True, True)

    async def lose(self):
        return await self.quiz(False, False)


@asynccontextmanager
async def playing(address):
    async with (
        aiohttp.ClientSession() as client,
        client.ws_connect(address.replace("index.html", "socket")) as socket,
    ):
        player = Player(socket)
        listening = asyncio.create_task(player.listen())
        try:
            await player.send("hello", language="en-GB")
            await until(lambda: player.state)
            yield player
        finally:
            listening.cancel()


class Hands:
    """Sends Chromium trusted input. In a game each event carries the time that it is meant for, as
    a keyboard's does, so a busy machine changes no grade."""

    AHEAD_S = 0.7

    def __init__(self, tab):
        self.tab = tab

    async def screen(self, name):
        await self.tab.until(f"document.body?.dataset.screen === '{name}'")

    async def text(self, selector):
        return await self.tab.evaluate(f"document.querySelector('{selector}').innerText")

    async def key(self, code, down, **more):
        kind = "keyDown" if down else "keyUp"
        await self.tab.send("Input.dispatchKeyEvent", type=kind, code=code, **more)

    async def press(self, code):
        await self.key(code, True)
        await self.key(code, False)

    async def place(self, selector):
        return await self.tab.evaluate(
            f"(({{x, y, width, height}}) => ({{x: x + width / 2, y: y + height / 2}}))"
            f"(document.querySelector('{selector}').getBoundingClientRect())"
        )

    async def button(self, place, down, **more):
        kind = "mousePressed" if down else "mouseReleased"
        await self.tab.send(
            "Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place, **more
        )

    async def click(self, selector):
        place = await self.place(selector)
        await self.button(place, True)
        await self.button(place, False)

    async def start_song(self):
        """From the choice of games into the song. Gives the time of its first beat."""
        await self.screen("choose")
        await self.press("Digit1")
        await self.screen("ready")
        await self.press("Space")
        await self.screen("rhythm")
        return await self.first_beat()

    async def first_beat(self):
        return await self.tab.evaluate(
            "(performance.timeOrigin + performance.getEntriesByName('first-beat').at(-1).detail)"
            " / 1000"
        )

    async def play(self, changes, first_beat, ahead_s=AHEAD_S):
        sent = []
        pads = {name: await self.place(f"#{name}") for name in ("upper", "lower")}
        for change in changes:
            when = first_beat + change.at / 1000
            await asyncio.sleep(max(when - ahead_s - time.time(), 0))
            if change.key in pads:
                event = self.button(pads[change.key], change.down, timestamp=when)
            else:
                event = self.key(f"Key{change.key.upper()}", change.down, timestamp=when)
            sent.append(asyncio.create_task(event))
        await asyncio.gather(*sent)
