import json
import math

import pytest
from xuexi_challenge._effort import Effort, written
from xuexi_hookspecs.models import Message, ToolCall

CODE = (
    "def f(items):\n    for item in items:\n        if item and ok(item[0]):\n\n            go()\n"
)


def test_code_is_measured_by_lines_branches_and_nesting():
    effort = Effort.of(CODE)
    assert (effort.size, effort.branches, effort.nesting) == (4, 2, 3)
    complexity = 6 * math.log2(5) + 2.2 * 2 + 4 * 3
    assert effort.difficulty == pytest.approx(1 - math.exp(-complexity / 145))
    assert effort.cost == pytest.approx(4 + 6 * complexity)


def test_one_long_line_counts_by_its_characters():
    assert Effort.of("字" * 1200).size == 10


def test_code_inside_an_argument_counts_as_code():
    call = ToolCall("1", "save", json.dumps({"files": [{"content": CODE}]}))
    effort = Effort.of(written(Message("assistant", calls=(call,))))
    assert (effort.lines, effort.branches, effort.nesting) == (4, 2, 3)


@pytest.mark.parametrize("arguments", ['{"a": ', "[" * 100_000], ids=["cut off", "too deep"])
def test_malformed_arguments_count_as_they_stand(arguments):
    assert arguments in written(Message("assistant", calls=(ToolCall("1", "save", arguments),)))
