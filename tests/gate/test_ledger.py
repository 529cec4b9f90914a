"""Identity, words and storage. No browser."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xuexi_gate.gate import identity, ledger
from xuexi_gate.gate.ledger import Entry, Ledger, Opinion
from xuexi_gate.words import Vocabulary, Words

from xuexi_core.store import Store

SITE = "https://course.example"


@pytest.mark.parametrize(
    ("label", "senses"),
    [
        ("SUBMIT", {"hand_in"}),
        ("提 交", {"hand_in"}),
        ("Submit and go to next", {"hand_in", "onward"}),
        ("Submitted", {"graded"}),
        ("已提交", {"neutral"}),
        ("Finish attempt…", {"onward"}),
        ("Finish attempt", {"finish", "about_answers"}),
        ("Checklist", set()),
        ("Antworten abgeben", {"about_answers", "hand_in"}),
    ],
)
def test_words_match_whole_and_the_longest_phrase_counts(label, senses):
    assert Vocabulary(Words()).senses(label) == senses


@pytest.mark.parametrize("number", ["3. ", "3、", "(3) ", "Question 3 of 9: ", "第 3 题 "])
def test_a_questions_number_is_no_part_of_it(number):
    assert identity.stem(f"{number}Why?") == "Why?"


@pytest.mark.parametrize("label", ["3.5 + 1 = ?", "2 + 2 = ?", "Question 3"])
def test_other_numbers_are(label):
    assert identity.stem(label) == label


@settings(derandomize=True, database=None)
@given(st.permutations(["A cat", "x²", "x2", "北京"]))
def test_a_choice_is_the_same_however_the_options_are_lettered(texts):
    options = [f"{letter}. {text}" for letter, text in zip("ABCD", texts, strict=True)]
    for letter, option, text in zip("abcd", options, texts, strict=True):
        for label in (letter, option, text):
            assert identity.choice([label], options) == (text,)
    assert identity.choice(["E"], options) is None


def test_pages_of_one_attempt_share_a_place_and_other_quizzes_do_not():
    place = identity.place
    assert place(f"{SITE}/a.php?attempt=7") == place(f"{SITE}/a.php?page=2&attempt=7#q5")
    assert place(f"{SITE}/quiz/7/page/1") == place(f"{SITE}/quiz/7/page/2")
    assert place(f"{SITE}/a.php?attempt=7") != place(f"{SITE}/a.php?attempt=8")
    assert place(f"{SITE}/#/quiz/7") != place(f"{SITE}/#/quiz/8")


def test_two_processes_share_a_ledger_through_compaction_and_a_torn_line(tmp_path, monkeypatch):
    monkeypatch.setattr(ledger, "LONGEST_LOG", 5)
    one, other = Ledger(Store(tmp_path), SITE), Ledger(Store(tmp_path), SITE)
    entry = Entry("k", "pick", "Why?", ("a", "b"), False, False, first={"r": Opinion(("a",), True)})
    for n in range(8):
        entry.answer = (str(n),)
        one.save(entry)
    (log,) = tmp_path.glob("gate/*.jsonl")
    with log.open("ab") as file:
        file.write(b'{"version": 1, "entr')
    other.refresh()
    assert (other.entries, log.read_bytes()) == ({"k": entry}, b"")
    other.entries["k"].left = "dissent"
    other.save(other.entries["k"])
    one.refresh()
    assert one.entries["k"].left == "dissent"
