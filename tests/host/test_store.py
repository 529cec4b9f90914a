import os
import subprocess
import sys
from pathlib import Path

import pytest
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Image

from tests.host.kit import python
from xuexi_core import store as storage
from xuexi_core.store import Store

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions and limits")

OPEN = """
    import itertools, pathlib, sys
    from xuexi_core.store import Store
    store = Store(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def store():
    return Store(Path(".xuexi"), git_ignored=True)


def test_reading_makes_nothing(store):
    assert (store.load("a.json", 1), list(store.records("a.jsonl", 1))) == (None, [])
    assert not store.path().exists()


def test_any_text_survives(store):
    record = {"text": "中\u2028文\r\n\ud83d\x00"}
    store.save("deep/a.json", 1, record)
    store.append("a.jsonl", 1, record)
    assert [store.load("deep/a.json", 1), *store.records("a.jsonl", 1)] == [record, record]


def test_the_folder_is_ignored_by_git(store):
    subprocess.run(["git", "init", "-q"], check=True)
    store.write("pictures/a.png", b"")
    assert subprocess.check_output(["git", "status", "--porcelain", ".xuexi"]) == b""


@posix_only
def test_everything_is_private(store):
    store.save("deep/er/a.json", 1, {})
    store.append("a.jsonl", 1, {})
    made = [path for path in [store.path(), *store.path().rglob("*")] if path.name != ".gitignore"]
    assert [path for path in made if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("name", ["../out", "a/../../out", "/out"])
def test_a_name_cannot_leave_the_folder(store, name):
    with pytest.raises(XuexiError, match="not inside"):
        store.path(name)


def test_a_newer_format_is_refused(store):
    store.save("a.json", 2, {})
    store.append("a.jsonl", 2, {})
    for read in (lambda: store.load("a.json", 1), lambda: list(store.records("a.jsonl", 1))):
        with pytest.raises(XuexiError) as caught:
            read()
        assert caught.value.code == "NEWER_FORMAT"


def test_a_damaged_file_is_named(store):
    store.write("a.json", b"{")
    with pytest.raises(XuexiError, match=r"a\.json"):
        store.load("a.json", 1)


def test_a_torn_line_costs_no_other_record(store):
    store.write("a.jsonl", '{"version": 1, "n": 1}\n{"version": 1, "n": "中'.encode()[:-1])
    store.append("a.jsonl", 1, {"n": 2})
    assert list(store.records("a.jsonl", 1)) == [{"n": 1}, {"n": 2}]


def test_newest_first_is_the_reverse_across_blocks(store):
    written = [{"text": "中" * size} for size in (0, 30_000, 5, 200_000, 1, 21_000)]
    for record in written:
        store.append("a.jsonl", 1, record, durable=False)
    assert list(store.records("a.jsonl", 1, newest_first=True)) == written[::-1]


def test_processes_share_a_file_without_losing_a_change(store):
    work = """
    for _ in range(40):
        with store.lock("log.jsonl"):
            n = (store.load("count.json", 1) or {"n": 0})["n"] + 1
            store.save("count.json", 1, {"n": n}, durable=False)
            store.append("log.jsonl", 1, {"n": n}, durable=False)
    """
    for writer in [python(OPEN + work, store.path()) for _ in range(3)]:
        writer.communicate()
    assert [record["n"] for record in store.records("log.jsonl", 1)] == list(range(1, 121))


@pytest.mark.parametrize("after", [1, 7, 30])
def test_a_kill_loses_nothing_that_was_acknowledged(store, after):
    work = """
    for n in itertools.count():
        store.append("log.jsonl", 1, {"n": n, "pad": "x" * 50_000}, durable=False)
        store.save("last.json", 1, {"n": n, "pad": "x" * 50_000}, durable=False)
        print(n, flush=True)
    """
    with python(OPEN + work, store.path()) as writer:
        told = [writer.stdout.readline() for _ in range(after)]
        writer.kill()
        told += writer.stdout.readlines()
    store.append("log.jsonl", 1, {"n": "next"})
    kept = [record["n"] for record in store.records("log.jsonl", 1)]
    assert (kept[: len(told)], kept[-1]) == (list(range(len(told))), "next")
    assert store.load("last.json", 1)["n"] >= len(told) - 1


@posix_only
def test_a_disk_that_fills_in_mid_write_is_an_error_and_changes_nothing(store):
    store.save("a.json", 1, {"n": 1})
    store.append("a.jsonl", 1, {"n": 1})
    before = {path: path.read_bytes() for path in store.path().iterdir() if path.is_file()}
    work = """
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    for write, name in [(store.save, "a.json"), (store.append, "a.jsonl")]:
        try:
            write(name, 1, {"pad": "x" * 5000})
        except Exception as error:
            print(error.code)
    """
    assert python(OPEN + work, store.path()).communicate()[0].split() == ["DISK_FAILED"] * 2
    assert {path: path.read_bytes() for path in store.path().iterdir() if path.is_file()} == before


@pytest.mark.parametrize(("limit", "value"), [("MAX_PICTURES", 3), ("MAX_PICTURE_BYTES", 30)])
def test_the_oldest_pictures_are_pruned(store, monkeypatch, limit, value):
    monkeypatch.setattr(storage, limit, value)
    files = []
    for n in range(6):
        files.append(store.keep_picture(Image(bytes([n]) * 10, "image/png", 1, 1)).file)
        os.utime(files[-1], (n, n))
    assert sorted(store.path("pictures").iterdir()) == sorted(files[-3:])


@posix_only
def test_a_full_disk_does_not_leave_the_folder_unignored_for_good(store):
    work = """
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    store = Store(store.path(), git_ignored=True)
    try:
        store.save("a.json", 1, {})
    except Exception as error:
        print(error.code)
    """
    assert python(OPEN + work, store.path()).communicate()[0].split() == ["DISK_FAILED"]
    store.save("a.json", 1, {})
    assert store.path(".gitignore").read_bytes() == b"*\n"
