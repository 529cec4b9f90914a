"""Real processes: no note that was confirmed is lost."""

import random
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import pairwise

from tests.tutor import writer
from tests.tutor.kit import ok, read


@contextmanager
def writers(names, count):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with ExitStack() as stack:
        started = []
        for name in names:
            command = [sys.executable, writer.__file__, name, str(count)]
            started.append(stack.enter_context(subprocess.Popen(command, **pipes)))
            stack.callback(started[-1].kill)
        assert all(process.stdout.readline() == "ready\n" for process in started)
        yield started


def go(process):
    print(file=process.stdin, flush=True)


async def assert_whole(session, confirmed):
    lessons, notes = (await ok(session, "edu_course", action="status"))["lessons"], read("notes.md")
    assert set(confirmed) <= set(lessons)
    assert all(notes.count(writer.body(title)) == 1 for title in lessons)
    assert "Your additions" not in notes
    return lessons


async def test_writers_at_once_lose_no_note(tutor):
    with writers("abc", 15) as started:
        for process in started:
            go(process)
        confirmed = [title for process in started for title in process.stdout.read().split()]
        assert [process.wait() for process in started] == [0, 0, 0]
    assert len(confirmed) == 45
    order = [title[0] for title in await assert_whole(tutor, confirmed) if title != "Shared"]
    assert sum(a != b for a, b in pairwise(order)) > 2, "they never overlapped"


async def test_killing_a_writer_loses_no_note_and_leaves_no_lock(tutor):
    chance, confirmed = random.Random(8), []
    with writers("abcdefgh", 10_000) as started:
        for process in started:
            go(process)
            confirmed += [process.stdout.readline().strip() for _ in range(2)]
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
            confirmed += process.stdout.read().split()
            await assert_whole(tutor, confirmed)
    await ok(tutor, "edu_notes", lesson="After", markdown="Still writable")
