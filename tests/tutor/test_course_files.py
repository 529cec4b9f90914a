"""The files of a course, which another program may have begun and the person edits."""

from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xuexi_tutor._library import slug_of

from tests.tutor.kit import FOLDER, HALF, MODULES, code, ok, quiz, read, write

FOREIGN = """# Fractions

> Kept by another tutor · opened 2026-01-05

## Goal

Bake by halves

## Starting level

_Unknown — to be asked._

## Modules

- [x] m1 · Halves
   - Halve a number
- [ ] m2 · Thirds

## Sources

- [A book](https://example.org/book)

## Progress

Ticked as quizzes are passed.
"""


def ticks(status):
    return {module["id"]: module["done"] for module in status["modules"]}


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("linear algebra", "linear-algebra"),
        ("线性代数", "线性代数"),
        ("../../etc", "etc"),
        ("C:\\x", "C-x"),
        ("..", "course"),
        ("nul.txt", "nul_.txt"),
        ("x" * 99, "x" * 60),
    ],
)
def test_a_slug_keeps_letters_and_drops_what_a_path_would_obey(name, slug):
    assert slug_of(name) == slug


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.text("./\\:- \0con"))
def test_any_slug_is_one_folder_inside_the_library(name):
    slug = slug_of(name)
    assert PureWindowsPath(slug).parts == Path(slug).parts == (slug,)
    assert 0 < len(slug.encode()) < 255
    assert not slug.startswith(".")


@pytest.mark.parametrize(
    "edit",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("- [x]", "* [X]").replace("- [ ]", "+ [ ]"),
        lambda text: text.replace("- [x]", "1. [x]").replace("- [ ] m2 · ", "2. [ ] m2: "),
        lambda text: text.replace("- [ ] m2", "\nMine.\n\n- [ ] buy a book\n- [ ] m2").rstrip(),
        lambda text: text + "\n```\n- [ ] m9 · An example\n```\n",
    ],
)
async def test_an_edited_syllabus_opens_as_it_is_and_a_tick_changes_one_character(empty, edit):
    write("syllabus.md", before := edit(FOREIGN))
    status = await ok(empty, "edu_course", action="open", course="fractions")
    assert (ticks(status), status["goal"]) == ({"m1": True, "m2": False}, "Bake by halves")
    assert read("syllabus.md") == before
    await quiz(empty, [HALF], [("4",)], module="m2")
    await ok(empty, "edu_course", action="complete", module="m2")
    assert read("syllabus.md") == before.replace("[ ] m2", "[x] m2")


async def test_replanning_keeps_ticks_by_id_and_all_that_the_person_wrote(tutor):
    mine = ["Also for my exam.", "     - ask Li about this", "* [ ] m7 - My own", "## Diary"]
    text = read("syllabus.md").replace("- [ ] m1", "* [X] m1").replace("Share", f"Share\n{mine[0]}")
    text = text.replace("a number", f"a number\n{mine[1]}") + f"{mine[2]}\n\n{mine[3]}\n"
    write("syllabus.md", text.replace("\n", "\r\n"))
    modules = [
        {"id": "m0", "title": "Wholes"},
        {"id": "m1", "title": "Halving", "objectives": ["Halve anything"]},
    ]
    status = await ok(tutor, "edu_course", action="open", goal="Divide", modules=modules)
    assert list(ticks(status).items()) == [("m0", False), ("m1", True), ("m7", False)]
    after = read("syllabus.md")
    assert set(mine) | {"* [X] m1 · Halving", "Divide"} <= set(after.split("\r\n"))
    assert not any(old in after for old in ("Share", "Halve a number", "Thirds"))
    assert after.count("\n") == after.count("\r\n")


async def test_opening_twice_with_the_same_plan_changes_nothing(tutor):
    plan = {"goal": "1. Share", "modules": MODULES, "sources": [{"title": "A [b]", "url": "u v"}]}
    await ok(tutor, "edu_course", action="open", **plan)
    first = read("syllabus.md")
    await ok(tutor, "edu_course", action="open", **plan)
    assert read("syllabus.md") == first
    assert "- [A \\[b\\]](u%20v)" in first


async def test_no_text_from_the_model_can_tick_a_module(tutor):
    forged = "[x] m2 · Thirds"
    status = await ok(
        tutor,
        "edu_course",
        action="open",
        goal=f"- {forged}",
        level=f"a\n- {forged}",
        sources=[{"title": forged}, {"title": "x", "url": "m2 · Thirds"}],
        modules=[{"id": "m1", "title": f"a\n- {forged}", "objectives": [forged]}, MODULES[1]],
    )
    assert [(m["id"], m["done"]) for m in status["modules"]] == [("m1", False), ("m2", False)]


async def test_a_repeated_lesson_is_refused_without_replace(tutor):
    await ok(tutor, "edu_notes", lesson="One", markdown="First", key_points=["Point"])
    before = read("notes.md")
    assert await code(tutor, "edu_notes", lesson=" one", markdown="Other") == "DUPLICATE_LESSON"
    assert read("notes.md") == before


async def test_replacing_a_lesson_keeps_the_persons_additions_and_the_other_lessons(tutor):
    await ok(tutor, "edu_notes", lesson="One", markdown="Stale", key_points=["Old point"])
    await ok(tutor, "edu_notes", lesson="Two", markdown="Second")
    edited = read("notes.md").replace("- Old point", "* Old point\n* My point\n\nMy remark")
    write("notes.md", edited)
    for markdown in ("Staler", "Fresh"):
        await ok(tutor, "edu_notes", lesson="One", markdown=markdown, replace=True)
    notes = read("notes.md")
    counts = [notes.count(text) for text in ("Fresh", "My point", "My remark", "Your additions")]
    assert counts == [1, 1, 1, 1]
    assert "Stale" not in notes and "Old point" not in notes
    assert notes.endswith(edited[edited.index("## Two") :])
    assert "Old point" in read("replaced-notes.md")


async def test_headings_and_open_code_in_a_lesson_do_not_swallow_the_next(tutor):
    await ok(tutor, "edu_notes", lesson="C#", markdown="# Top\n## Two\n```sh\n## a comment")
    write("notes.md", read("notes.md") + "~~~~\nleft open by the person")
    await ok(tutor, "edu_notes", lesson="Two", markdown="```\nclosed\n```")
    assert (await ok(tutor, "edu_course", action="status"))["lessons"] == ["C#", "Two"]
    recalled = await ok(tutor, "edu_course", action="read", lesson="c#")
    assert "### Top\n#### Two\n```sh\n## a comment\n```" in recalled["markdown"]
    assert read("notes.md").endswith("```\nclosed\n```\n")


async def test_a_file_in_another_encoding_is_named_and_left_alone(tutor):
    (FOLDER / "notes.md").write_bytes(content := "# 笔记".encode("gbk"))
    assert await code(tutor, "edu_notes", lesson="One", markdown="x") == "NOT_UTF8"
    assert (FOLDER / "notes.md").read_bytes() == content


async def test_off_closes_the_course_and_status_lists_it(tutor):
    await ok(tutor, "edu_course", action="off")
    assert await code(tutor, "edu_notes", lesson="One", markdown="x") == "NO_COURSE"
    assert (await ok(tutor, "edu_course", action="status"))["courses"] == ["Fractions"]
