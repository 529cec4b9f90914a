"""The scripted server really refuses what DeepSeek documents that it refuses."""

import httpx2
import pytest

from fixtures.model_server import ModelServer

USER = {"role": "user", "content": "hi"}
CALL = {"id": "a", "type": "function", "function": {"name": "look", "arguments": "{}"}}
TURN = {"role": "assistant", "content": "", "reasoning_content": "", "tool_calls": [CALL]}
RESULT = {"role": "tool", "tool_call_id": "a", "content": "seen"}
PICTURE = [{"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}]
GOOD = {"model": "deepseek-flash", "messages": [USER, TURN, RESULT], "tools": [CALL]}


def post(body):
    with ModelServer(lambda _: "fine", key=None) as server:
        return httpx2.post(f"{server.url}/chat/completions", json=body, trust_env=False).json()


def test_a_good_request_is_answered_without_streaming():
    assert post(GOOD)["choices"][0]["message"]["content"] == "fine"


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"tool_choice": "required"}, "forced tool_choice"),
        ({"response_format": {"type": "json_schema"}}, "json_schema"),
        ({"messages": [USER, TURN | {"reasoning_content": None}, RESULT]}, "passed back"),
        ({"messages": [USER, TURN | {"content": None}, RESULT]}, "null"),
        ({"messages": [USER, TURN, USER, RESULT]}, "followed by a tool message"),
        ({"messages": [USER, RESULT]}, "must answer a call"),
        ({"messages": [USER, TURN, RESULT | {"content": PICTURE}]}, "user messages only"),
        ({"model": "deepseek-v4-pro", "messages": [USER | {"content": PICTURE}]}, "no images"),
    ],
)
def test_a_broken_rule_fails_the_test(change, rule):
    with pytest.raises(AssertionError, match=rule):
        post(GOOD | change)
