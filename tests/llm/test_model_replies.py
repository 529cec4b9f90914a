"""A model's replies, over real HTTP against the scripted server."""

import json
import traceback

import attrs
import llm
import pytest
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message, ModelSpec
from xuexi_hookspecs.tools import Image, ToolSchema
from xuexi_llm import _model
from xuexi_llm._choice import find_model

from fixtures.model_server import CUT_OFF, MALFORMED, Fault, ModelServer, Reply, call, in_order

TOOLS = [ToolSchema("look", "Look.", {"type": "object", "properties": {}})]
ASK = Message("user", "你好")
PICTURE = Image(b"\x89PNG pixels", "image/png", 1, 1)


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(_model, "PAUSES_S", (0, 0))


def model_on(server, name="deepseek-flash", key=None):
    return find_model(ModelSpec(id=name, base_url=server.url, key_env="A_KEY"), key or server.key)


def results_of(turn, images=()):
    return [Message("tool", "seen", images, answers=each) for each in turn.calls]


@pytest.mark.parametrize("name", ["deepseek-flash", "another-thinker"])
@pytest.mark.parametrize("reasoning", ["先看页面", ""])
async def test_reasoning_is_replayed_even_after_a_trip_through_json(name, reasoning):
    first = Reply(calls=(call("look", at="题目"),), reasoning=reasoning)
    with ModelServer(in_order(first, "完成")) as server:
        model = model_on(server, name)
        turn = await model.reply("Be brief.", [ASK], TOOLS)
        turn = attrs.evolve(turn, extra=json.loads(json.dumps(turn.extra)))
        last = await model.reply("Be brief.", [ASK, turn, *results_of(turn)], TOOLS)
    assert (turn.calls[0].arguments, last.text) == ('{"at": "题目"}', "完成")
    assert server.requests[1].messages[2]["reasoning_content"] == reasoning
    assert server.requests[1].system == "Be brief."
    assert turn.input_tokens + last.input_tokens == server.input_tokens
    assert turn.output_tokens + last.output_tokens == server.output_tokens


async def test_a_server_that_does_not_think_is_sent_no_reasoning():
    with ModelServer(in_order(call("look"), "ok"), thinking=False) as server:
        model = model_on(server, "plain")
        turn = await model.reply("", [ASK], TOOLS)
        await model.reply("", [ASK, turn, *results_of(turn)], TOOLS)
    assert "reasoning_content" not in server.requests[1].messages[1]


@pytest.mark.parametrize(("name", "sent"), [("deepseek-flash", 2), ("deepseek-v4-pro", 0)])
async def test_pictures_follow_all_results_and_reach_only_a_model_with_vision(name, sent):
    with ModelServer(in_order([call("look"), call("look")], "ok")) as server:
        model = model_on(server, name)
        turn = await model.reply("", [ASK], TOOLS)
        await model.reply("", [ASK, turn, *results_of(turn, (PICTURE,))], TOOLS)
    assert server.requests[1].images == [PICTURE.data] * sent


async def test_passing_faults_are_retried_and_malformed_arguments_are_passed_on():
    faults = {1: 429, 2: 500, 3: 503, 4: CUT_OFF, 5: MALFORMED}
    with ModelServer(in_order("mended"), faults=faults) as server:
        model = model_on(server)
        turn = await model.reply("", [ASK], TOOLS)
        last = await model.reply("", [ASK, turn, *results_of(turn)], TOOLS)
    assert (turn.calls[0].arguments, last.text) == ('{"i": 1,', "mended")


@pytest.mark.parametrize(("status", "requests"), [(500, 9), (402, 1)])
async def test_a_lasting_fault_fails_with_the_servers_words(status, requests):
    with (
        ModelServer(lambda _: Fault(status, "No luck")) as server,
        pytest.raises(XuexiError, match="No luck") as caught,
    ):
        await model_on(server).reply("", [ASK])
    assert (caught.value.code, len(server.requests)) == ("MODEL_FAILED", requests)


async def test_a_key_that_the_server_quotes_stays_out_of_the_error():
    key = "sk-wrong-secret"
    with ModelServer(in_order()) as server, pytest.raises(XuexiError) as caught:
        await model_on(server, key=key).reply("", [ASK])
    assert key not in "".join(traceback.format_exception(caught.value))
    assert key not in repr(model_on(server, key=key))
    assert "xuexi model" in caught.value.hint


async def test_a_local_server_is_reached_without_the_proxy_and_gets_no_other_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openai")
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-deepseek")
    with ModelServer(in_order()) as proxy, ModelServer(lambda _: "hi", key=None) as server:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        extra = [{"model_id": "mine", "model_name": "served", "api_base": server.url}]
        (llm.user_dir() / "extra-openai-models.yaml").write_text(json.dumps(extra), "utf-8")
        for spec in (ModelSpec(id="deepseek-flash", base_url=server.url), ModelSpec(id="mine")):
            assert (await find_model(spec).reply("", [ASK])).text == "hi"
    assert [request.headers["authorization"] for request in server.requests] == ["Bearer none"] * 2
    assert server.requests[1].body["model"] == "served"


@pytest.mark.parametrize("kind", ["Chat", "AsyncChat"])
async def test_llms_own_models_work_and_pass_malformed_arguments_on(kind, monkeypatch):
    from llm.default_plugins import openai_models

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ModelServer(in_order(call("look", i=2)), faults={1: MALFORMED}, thinking=False) as server:
        backend = getattr(openai_models, kind)(
            "gpt", key=server.key, api_base=server.url, supports_tools=True
        )
        model = _model.LlmModel("gpt", False, backend, server.key, "")
        turns = [await model.reply("Be brief.", [ASK], TOOLS) for _ in range(2)]
    assert [turn.calls[0].arguments for turn in turns] == ['{"i": 1,', '{"i": 2}']
    assert server.requests[0].system == "Be brief."
