"""A stand-in learner and a small course."""

import sys
from pathlib import Path

XUEXI = [sys.executable, "-m", "xuexi_core"]
FOLDER = Path("edu-notes/Fractions")
MODULES = [
    {"id": "m1", "title": "Halves", "objectives": ["Halve a number"]},
    {"id": "m2", "title": "Thirds"},
]
HALF = {
    "question": "Half of 8?",
    "options": ["2", "4", "6"],
    "answer": ["4"],
    "explanation": "Two fours make eight.",
}
EVEN = {
    "question": "Which are even?",
    "options": ["1", "2", "4"],
    "answer": ["2", "4"],
    "multi_select": True,
}
WHY = {"question": "Why halve?", "answer": ["To share"]}


class Learner:
    """Gives the replies that it is told to, and keeps all that it is shown."""

    reachable = True

    def __init__(self):
        self.replies, self.asked, self.told = [], [], []

    async def ask(self, title, prompts, *, intro=""):
        self.asked.append((title, list(prompts), intro))
        reply = self.replies.pop(0)
        return await reply if hasattr(reply, "__await__") else reply

    def tell(self, text):
        self.told.append(text)


async def ok(session, tool, **arguments):
    reply = await session.call(tool, arguments)
    assert reply.ok, reply.text
    return reply.data


async def code(session, tool, **arguments):
    reply = await session.call(tool, arguments)
    assert not reply.ok, reply.text
    return reply.error.code


async def quiz(session, questions, answers, **more):
    session.person.replies.append(answers)
    return await ok(session, "edu_quiz", topic="Check", questions=questions, **more)


def read(name):
    return (FOLDER / name).read_bytes().decode("utf-8")


def write(name, text):
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_bytes(text.encode("utf-8"))
