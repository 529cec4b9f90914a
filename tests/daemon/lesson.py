"""What the tests of whole lessons share."""

import json
from contextlib import contextmanager

import psutil
from xuexi_agent.practice import serve

from fixtures.scripted_lead import REVIEWERS
from tests.daemon.user import until


@contextmanager
def lesson(user, skin):
    """Give the lesson's address. Afterwards its server must credit all but the person's task, and
    the browser that xuexi launched must be gone."""
    preset = {"cdp": {"headless": True}, "gate": {"reviewers": REVIEWERS}}
    user.preset.write_text(json.dumps(preset), encoding="utf-8")
    with serve() as course:
        yield course.url(skin)
        score = course.score(skin)
    assert [task.credited for task in score] == [not task.for_person for task in score], score
    until(lambda: not browsers(user))


def browsers(user):
    """The processes that use a browser profile in the user's folder."""
    flag = f"--user-data-dir={user.root}"
    processes = psutil.process_iter(["cmdline"])
    return [process for process in processes if flag in " ".join(process.info["cmdline"] or ())]
