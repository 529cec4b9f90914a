import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from xuexi_hookspecs.services import Prompt

from tests.host.kit import python
from xuexi_core.person.terminal import read_choice

ASK = r"""
    import asyncio, pathlib, sys
    from xuexi_core.person.person import Person
    from xuexi_core.store import Store
    from xuexi_hookspecs.services import Prompt

    async def main():
        person = Person(Store(pathlib.Path("store")))
        if "withdraw" in sys.argv:
            first = asyncio.create_task(person.ask("Old", [Prompt("Too late")]))
            await asyncio.wait([first], timeout=0.5)
            first.cancel()
        prompts = [Prompt("Pick\x1b]0;x\x07", ("a", "b", "c"), multi=True), Prompt("Why?")]
        print(ascii(await person.ask("Quiz", prompts)))

    try:
        asyncio.run(main())
    except BaseException as error:
        print(getattr(error, "code", type(error).__name__), sys.stdin.isatty() or input())
"""


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.shown = descriptor, process, b""

    def answer(self, question, keys):
        """Type once the prompt after ``question`` is up."""
        while b">" not in self.shown.partition(question.encode())[2]:
            self.shown += os.read(self.descriptor, 4096)
        os.write(self.descriptor, keys.encode())

    def outcome(self):
        return self.process.communicate()[0].strip()


@contextmanager
def terminal(*arguments, typed_ahead=b""):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    os.write(ours, typed_ahead)
    environment = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1"}
    with python(ASK, *arguments, stdin=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            os.close(ours)


def test_only_what_is_typed_after_the_question_answers_it():
    with terminal(typed_ahead=b"2\n") as user:
        user.answer("Pick", "9\r")
        user.answer("from 1 to 3", "3, 1\r")
        user.answer("Why?", "因为\r")
        assert user.outcome() == ascii([("a", "c"), ("因为",)])
        assert b"\x1b]0;" not in user.shown


def test_a_withdrawn_question_leaves_the_input_to_the_next():
    with terminal("withdraw") as user:
        user.answer("Pick", "2\r")
        user.answer("Why?", "\r")
        assert user.outcome() == "[('b',), ()]"


@pytest.mark.parametrize(("key", "outcome"), [("\x04", "None"), ("\x03", "KeyboardInterrupt True")])
def test_ctrl_d_dismisses_and_ctrl_c_interrupts(key, outcome):
    with terminal() as user:
        user.answer("Pick", key)
        assert user.outcome() == outcome


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_input_that_is_no_terminal_is_never_read():
    assert python(ASK, stdin=subprocess.PIPE).communicate("1\n")[0] == "NO_PERSON 1\n"


@pytest.mark.parametrize(
    ("typed", "multi", "chosen"),
    [
        ("", False, ()),
        ("２，１", True, ("Yes", "No")),
        ("1 2", False, None),
        ("0", False, None),
        ("no", False, ("No",)),
    ],
)
def test_choices_are_read_as_people_type_them(typed, multi, chosen):
    assert read_choice(typed, Prompt("", ("Yes", "No"), multi)) == chosen
