import re
from collections import Counter
from random import Random

import pytest
from xuexi_challenge._banks import MAX_BYTES, load_banks
from xuexi_challenge._quiz import Examiner
from xuexi_challenge._settings import Settings
from xuexi_challenge._templates import draw
from xuexi_hookspecs.errors import XuexiError

from tests.challenge.kit import KNOWN_BANK

HAN = re.compile("[\u4e00-\u9fff]")


@pytest.fixture
async def host(rig_up):
    return (await rig_up()).session


@pytest.fixture
def banks(host):
    return load_banks(host, Settings())


@pytest.fixture
def load(host, tmp_path):
    def load_file(content):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        return load_banks(host, Settings(banks=(path,)))

    return load_file


def test_seven_subjects_have_twelve_templates_each(banks):
    assert [len({t.id for t in bank.questions}) for bank in banks.values()] == [12] * 7
    assert sum(bool(t.let) for bank in banks.values() for t in bank.questions) == 36


def test_every_template_draws_four_shuffled_options_in_both_languages(banks):
    for template in (template for bank in banks.values() for template in bank.questions):
        questions = [draw(template, Random(seed)) for seed in range(60)]
        assert {min(question.answer) for question in questions} == {0, 1, 2, 3}
        for en, zh in (question.texts.values() for question in questions):
            assert len(set(en.options)) == len(set(zh.options)) == 4
            assert HAN.search(zh.ask) and HAN.search(zh.why) and en.why
            assert not HAN.search(repr(en)) and "<<" not in repr((en, zh))
            assert not template.let or en.options == zh.options
        asked = {question.texts["en"].ask for question in questions}
        assert (len(asked) >= 4) == bool(template.let), template.id


def test_the_longest_option_is_no_guide_to_the_answer(banks):
    fixed = [t for bank in banks.values() for t in bank.questions if not t.let]
    for language in ("en", "zh"):
        wordings = [template.wording(language) for template in fixed]
        longest = [w.right for w in wordings if len(w.right) > max(map(len, w.wrong))]
        assert len(longest) <= len(fixed) / 3, longest


def test_quizzes_follow_the_difficulty_and_wear_evenly(host, banks):
    levels = {t.wording("en").ask: t.level for t in banks["history"].questions}

    def asked(examiner, difficulty):
        return [q.texts["en"].ask for q in examiner.quiz("history", difficulty)._questions]

    assert max(map(levels.get, asked(Examiner(host, banks), 0))) <= 0.7
    assert min(map(levels.get, asked(Examiner(host, banks), 1))) >= 0.25
    easy, hard = (
        sum(levels[ask] for _ in range(50) for ask in asked(Examiner(host, banks), d)) / 150
        for d in (0, 1)
    )
    assert easy < 0.3 and hard > 0.7
    examiner = Examiner(host, banks)
    quizzes = [asked(examiner, 0.5) for _ in range(12)]
    assert all(len(set(quiz)) == 3 for quiz in quizzes)
    assert len(Counter(ask for quiz in quizzes for ask in quiz)) == 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_bank_is_read_as_written(load, encoding):
    text = KNOWN_BANK + "  - {ask: '版本 <<x>> {% y', right: 1.10, wrong: [010, null]}\n"
    bank = load(text.replace("\n", "\r\n").encode(encoding))["known"]
    shown = draw(bank.questions[-1], Random(0)).texts["zh"]
    assert (shown.ask, sorted(shown.options)) == ("版本 <<x>> {% y", ["010", "1.10", "null"])


def test_computed_numbers_keep_their_sign_and_lose_their_rounding_errors(load):
    text = "  - {let: {n: 3}, ask: is <<-n>> or <<n * 0.1>> or <<n / 3>>, right: a, wrong: [b]}\n"
    template = load(KNOWN_BANK + text)["known"].questions[-1]
    assert draw(template, Random(0)).texts["en"].ask == "is −3 or 0.3 or 1"


def test_a_users_bank_can_add_to_a_subject_of_ours(load):
    text = "version: 1\nsubject: math\nquestions: [{zh: {ask: 一加一, right: 2, wrong: [3]}}]"
    bank = load(text)["math"]
    assert (len(bank.questions), bank.title["zh"]) == (13, "数学")
    assert draw(bank.questions[-1], Random(0)).texts["en"].ask == "一加一"


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("- {ask: a, right: b}", "needs `ask`, `right` and `wrong`"),
        ("- {ask: a, rihgt: b, wrong: [c]}", "rihgt"),
        ("- {ask: a, right: b, wrong: [b]}", "question 4 does not work: two of its options"),
        ("- {id: q, let: {n: '1'}, ask: <<m>>, right: b, wrong: [c]}", "question q .* 'm'"),
        ("- {let: {n: 9 ** 9 ** 9 ** 9}, ask: <<n>>, right: b, wrong: [c]}", "question 4"),
        ("- {let: {n: pick.__globals__}, ask: <<n>>, right: b, wrong: [c]}", "unsafe"),
        ("- {ask: a, right: b, wrong: [c], ask: d}", "line 7: a key is given twice"),
        ("- {ask: [", "line"),
        pytest.param("#" * MAX_BYTES, "limit of 1 MiB", id="too large"),
    ],
)
def test_a_mistake_in_a_bank_is_named_with_its_file(load, question, said):
    with pytest.raises(XuexiError, match=f"mine.yaml.*{said}") as caught:
        load(f"{KNOWN_BANK}  {question}\n")
    assert caught.value.code == "CHALLENGE_BAD_BANK"


def test_the_manuals_example_bank_works(load, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "challenge.md").read_text(encoding="utf-8")
    example = re.search(r"```yaml\n(version: 1.*?)```", manual, re.DOTALL)[1]
    assert len(load(example)["computing"].questions) == 3
