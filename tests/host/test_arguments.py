from __future__ import annotations

from typing import Literal

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.tools import Result, arg

from tests.host.kit import bare, plugin, tool
from xuexi_core.values.fields import as_json, fields_of
from xuexi_core.values.schema import tool_schema
from xuexi_core.values.structure import structure_argument


@frozen
class Pick:
    i: int = arg("The question", low=1)
    choose: tuple[str, ...] = arg()


@frozen
class Point:
    x: float = arg()
    y: float = arg()


@frozen
class Sample:
    picks: list[Pick] = arg("", (), low=1, high=3)
    start: int | Point | None = arg("", None, name="from")
    page: int = arg("Which page", 1, low=1)
    text: str | None = arg("", None, high=5)
    either: int | str | None = arg("", None)
    action: Literal["back", "reload"] | None = arg("", None)
    force: bool = arg("", False)
    rates: dict[str, float] | None = arg("", None)

    def __attrs_post_init__(self):
        if self.text and self.action:
            raise ValueError("give text or action, not both")


def read(value):
    return structure_argument(value, Sample, "sample")


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ({"page": "3"}, Sample(page=3)),
        ({"page": 3.0}, Sample(page=3)),
        ({"page": None, "text": None}, Sample()),
        ({"text": 42}, Sample(text="42")),
        ({"force": "false"}, Sample(force=False)),
        ({"either": "3"}, Sample(either="3")),
        ({"from": "7"}, Sample(start=7)),
        ({"from": {"x": 1, "y": "2.5"}}, Sample(start=Point(x=1, y=2.5))),
        ({"picks": [{"i": 1, "choose": "AB"}]}, Sample(picks=[Pick(i=1, choose=("AB",))])),
        ({"picks": [{"i": 1, "choose": "[1]"}]}, Sample(picks=[Pick(i=1, choose=("[1]",))])),
        ({"picks": {"i": 1, "choose": [4]}}, Sample(picks=[Pick(i=1, choose=("4",))])),
        ({"picks": '[{"i": 1, "choose": []}]'}, Sample(picks=[Pick(i=1, choose=())])),
    ],
)
def test_slips_with_one_meaning_are_understood(sent, meant):
    assert read(sent) == meant


@pytest.mark.parametrize(
    ("sent", "code", "words"),
    [
        ({"page": True}, "BAD_TYPE", "page must be a whole number, not true"),
        ({"page": 1.5}, "BAD_TYPE", "not 1.5"),
        ({"page": "1_0"}, "BAD_TYPE", "whole number"),
        ({"page": 0}, "OUT_OF_RANGE", "page must be at least 1, not 0"),
        ({"page": 10**400}, "OUT_OF_RANGE", "page"),
        ({"rates": {"a": float("nan")}}, "OUT_OF_RANGE", "rates.a"),
        ({"force": 1}, "BAD_TYPE", "true or false"),
        ({"text": True}, "BAD_TYPE", "a text"),
        ({"text": "abcdef"}, "OUT_OF_RANGE", "at most 5"),
        ({"pgae": 1}, "UNKNOWN_KEY", 'Did you mean "page"?'),
        ({"start": 1}, "UNKNOWN_KEY", "from"),
        ({"action": "forward"}, "BAD_TYPE", "one of back, reload"),
        ({"from": {"x": 1}}, "MISSING_KEY", "from.y is missing"),
        ({"picks": []}, "OUT_OF_RANGE", "at least 1"),
        ({"picks": ["junk"] * 4}, "OUT_OF_RANGE", "at most 3"),
        ({"picks": [{"i": 1, "choose": None}]}, "MISSING_KEY", "picks[0].choose is missing"),
        ({"picks": [{"i": 1, "choose": [{}]}]}, "BAD_TYPE", "picks[0].choose[0] must be a text"),
        ({"picks": [{"i": 1, "choose": ["a"] * 10_001}]}, "OUT_OF_RANGE", "at most 10000"),
        ({"text": "a", "action": "back"}, "BAD_VALUE", "give text or action, not both"),
        ([1], "BAD_TYPE", "sample must be an object"),
    ],
)
def test_a_mistake_names_its_key(sent, code, words):
    with pytest.raises(XuexiError) as caught:
        read(sent)
    assert (caught.value.category, caught.value.code) == ("ARG", code)
    assert words in str(caught.value)


KEYS = st.sampled_from([*fields_of(Sample), "i", "choose", "x", "y"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(list(fields_of(Sample))), JSON, max_size=2))
def test_any_json_is_refused_by_name_or_read_stably(value):
    try:
        first = read(value)
    except XuexiError as error:
        assert error.category == "ARG"
        assert error.code != "BAD_VALUE" or "not both" in error.message
    else:
        again = {key: item for key, item in as_json(first).items() if value.get(key) is not None}
        assert read(again) == first


async def sample(call, arguments):
    return Result("", call.arguments)


def test_the_schema_is_derived_from_the_class():
    properties = tool_schema(tool(sample, Sample)).parameters["properties"]
    assert properties["page"] == {
        "type": "integer",
        "description": "Which page",
        "minimum": 1,
        "default": 1,
    }
    assert properties["action"] == {"type": "string", "enum": ["back", "reload"]}
    assert [member["type"] for member in properties["from"]["anyOf"]] == ["integer", "object"]
    assert properties["picks"]["maxItems"] == 3
    assert properties["picks"]["items"]["required"] == ["i", "choose"]


async def test_guards_see_the_arguments_as_they_were_understood():
    async with bare(p=plugin(tool(sample, Sample))) as session:
        reply = await session.call("sample", {"from": "3", "text": None, "page": 1})
    assert reply.data == {"from": 3, "page": 1}
