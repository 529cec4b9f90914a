"""xuexi as a plugin of the ``llm`` program: a toolbox, a template and DeepSeek's models."""

from __future__ import annotations

import atexit
import json
import math
import re
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import click
import llm
from anyio.from_thread import start_blocking_portal
from llm.plugins import pm
from xuexi_hookspecs.errors import XuexiError

from xuexi_llm._compatible import (
    DEEPSEEK_VISION,
    RAW,
    AsyncCompatible,
    Compatible,
    Endpoint,
    deepseek,
)
from xuexi_llm._messages import attachments
from xuexi_llm._model import LlmModel

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from anyio.from_thread import BlockingPortal
    from xuexi_hookspecs.services import Session

CHAIN_LIMIT = 500


@contextmanager
def _open(
    preset: str, overrides: Sequence[str] = (), workspace: str | None = None
) -> Iterator[tuple[BlockingPortal, Session]]:
    """A session on a loop of its own, since ``llm`` keeps none running between tool calls."""
    from xuexi_core import open_session

    opening = open_session(preset, overrides=overrides, workspace=workspace)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as session:
        yield portal, session


class Xuexi(llm.Toolbox):
    """The tools of a xuexi preset, working in your browser."""

    def __init__(
        self, preset: str = "course", overrides: Sequence[str] = (), workspace: str | None = None
    ) -> None:
        # Toolboxes have no teardown, so the session ends with the command, or else the process.
        stack = ExitStack()
        context = click.get_current_context(silent=True)
        try:
            self._portal, self._session = stack.enter_context(_open(preset, overrides, workspace))
        except XuexiError as error:
            if context:
                raise click.ClickException(str(error)) from None
            raise
        if context:
            context.call_on_close(stack.close)
        else:
            atexit.register(stack.close)
        for tool in self._session.tools:
            if tool.role == "lead":
                run = partial(self._call, tool.name)
                self.add_tool(
                    llm.Tool(tool.name, tool.description, dict(tool.parameters), run, "xuexi")
                )

    def _call(self, tool: str, /, **arguments: Any) -> str | llm.ToolOutput:
        if RAW in arguments:
            return f"Nothing was done: the arguments are not a JSON object. Call {tool} again."
        call = partial(self._session.call, tool, arguments, limit_s=math.inf)
        running = self._portal.start_task_soon(call)
        try:
            reply = running.result()
        finally:
            running.cancel()  # Ctrl-C reaches only this thread.
        return llm.ToolOutput(reply.text, attachments(reply.images))


class _Servers:
    """Offers ``llm`` models on OpenAI-compatible servers."""

    def __init__(self, *endpoints: Endpoint) -> None:
        self.endpoints = endpoints

    @llm.hookimpl(trylast=True)  # The last model of a name wins.
    def register_models(self, register: Callable[..., None]) -> None:
        for endpoint in self.endpoints:
            register(Compatible(endpoint), AsyncCompatible(endpoint))


def _model_name(session: Session) -> str | None:
    """The model that xuexi would use, made known to ``llm``; None leaves the choice to ``llm``."""
    try:
        model = session.model()
    except XuexiError:
        return None
    if not isinstance(model, LlmModel):
        return None
    if isinstance(model.backend, AsyncCompatible):
        pm.register(_Servers(model.backend.endpoint))
    return model.backend.model_id


def _load_template(preset: str) -> llm.Template:
    """A xuexi preset's prompt and tools: xuexi:course, or xuexi:FILE"""
    with _open(preset) as (_, session):
        return llm.Template(
            name=f"xuexi:{preset}",
            system=session.prompt.replace("$", "$$"),
            model=_model_name(session),
            tools=[f"Xuexi({json.dumps(preset)})"],
        )


def _longer_chain(context: click.Context, option: click.Parameter, limit: int) -> int:
    """``llm`` stops after five rounds of tools, and a template cannot say otherwise."""
    given = context.get_parameter_source("chain_limit") is not click.core.ParameterSource.DEFAULT
    # Options on the command line are parsed before those left to their defaults.
    values = (context.params.get(name) for name in ("template", "tools"))
    names = [name for value in values for name in (value if isinstance(value, tuple) else [value])]
    ours = any(re.match(r"xuexi:|Xuexi\b", str(name)) for name in names)
    return CHAIN_LIMIT if ours and not given else limit


@llm.hookimpl
def register_commands(cli: click.Group) -> None:
    for name in ("prompt", "chat"):
        for option in cli.commands[name].params:
            if option.name == "chain_limit" and option.callback is None:
                option.callback = _longer_chain


@llm.hookimpl
def register_models(register: Callable[..., None]) -> None:
    _Servers(*map(deepseek, DEEPSEEK_VISION)).register_models(register)


@llm.hookimpl
def register_tools(register: Callable[[type[llm.Toolbox]], None]) -> None:
    register(Xuexi)


@llm.hookimpl
def register_template_loaders(register: Callable[[str, Callable[..., Any]], None]) -> None:
    register("xuexi", _load_template)
