"""The loop: ask the model, run its calls, and again, until it has nothing more to call."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message, Model, Step, ToolCall
from xuexi_hookspecs.services import Reply, Session
from xuexi_hookspecs.tools import Result

from xuexi_agent import Settings, _journal
from xuexi_agent._display import Display
from xuexi_agent._history import History
from xuexi_agent._person import CALL_PERSON, PERSON_CAME, Waiting, needs_person

NOT_RUN = "Not run, because an earlier call of this turn failed."
NOT_SHOWN = "You cannot be sent pictures. The user can add the `vision` plugin to have them read."


class Agent:
    def __init__(self, session: Session, model: Model, display: Display, name: str) -> None:
        self._session = session
        self._model = model
        self._display = display
        self._name = name
        self._settings: Settings = session.settings("agent")
        self._history = History(self._settings.context_tokens)
        self._waiting = Waiting(session, display, self._settings.wait_s)
        self._tools = [tool for tool in session.tools if tool.role == "lead"]
        if any(tool.name == "eye_open" for tool in self._tools):
            self._tools.append(session.schema(CALL_PERSON))
        self._read_only = {tool.name for tool in self._tools if tool.read_only}

    async def work(self, request: str, background: str = "", *, past_logins: bool = False) -> str:
        """Work until the model stops calling tools, and return its last words.

        With ``past_logins``, stopping at a login counts as asking for the person.

        A spent budget or a refusal that waiting cannot mend raises. After that, or after being
        cancelled, it can be given the next request.
        """
        self._history.ask(request, background)
        settings, tokens = self._settings, 0
        for step in range(settings.max_steps):
            if tokens >= settings.max_tokens:
                raise _spent("TOKEN_BUDGET", f"{settings.max_tokens:,} tokens", "max_tokens")
            affordable = (settings.max_tokens - tokens) * step // tokens if tokens else math.inf
            output = await self._think(request, int(min(settings.max_steps - step, affordable)))
            tokens += output.input_tokens + output.output_tokens
            if not (output.calls or (past_logins and await self._waiting.at_login())):
                return output.text
            self._display.say(output.text)
            if output.calls:
                await self._act(output.calls)
            else:
                logged_in = await self._waiting.called({"reason": "login"})
                self._history.add(Message("user", logged_in.text))
        raise _spent("STEP_BUDGET", f"{settings.max_steps:,} steps", "max_steps")

    async def _think(self, request: str, steps_left: int) -> Message:
        if refusal := await self._pass_guards(Step(self._name, request, steps_left=steps_left)):
            self._history.add(Message("user", f"{refusal.code}: {refusal.message} {PERSON_CAME}"))
        self._history.trim_pictures()
        if self._history.full:
            self._history.cut_back(await _journal.so_far(self._session))
        with self._display.thinking(self._model.id):
            output = await self._model.reply(
                self._session.prompt, self._history.messages, self._tools
            )
        self._session.record(
            "tokens", model=self._model.id, input=output.input_tokens, output=output.output_tokens
        )
        await self._pass_guards(Step(self._name, request, output, steps_left))
        if not (output.calls or output.text.strip()):
            problem = f"{self._model.id} gave an empty reply."
            raise XuexiError("TOOL", "MODEL_FAILED", problem, "Try again, or try another model.")
        self._history.add(output)
        return output

    async def _pass_guards(self, step: Step) -> XuexiError | None:
        """Returns the refusal that the person had to be called for, if there was one."""
        mended = None
        while True:
            try:
                await self._session.before_step(step)
            except XuexiError as refusal:
                if not needs_person(refusal):
                    raise
                await self._waiting.until_mended(refusal)
                mended = refusal
            else:
                return mended

    async def _act(self, calls: tuple[ToolCall, ...]) -> None:
        failed = False
        for call in calls:
            if failed and call.name not in self._read_only:
                self._history.add(Message("tool", NOT_RUN, answers=call))
                continue
            reply = await self._answer(call)
            text, error = reply.text, reply.error
            if error and error.code.startswith("CHALLENGE_"):
                raise error
            if error and needs_person(error):
                await self._waiting.until_mended(error)
                text = f"{text}\n{PERSON_CAME}"
            failed = failed or error is not None
            images = reply.images if self._model.vision else ()
            if reply.images and not images:
                text = f"{text}\n{NOT_SHOWN}"
            self._history.add(Message("tool", text, images, answers=call))

    async def _answer(self, call: ToolCall) -> Reply:
        try:
            arguments = _parsed(call)
            if call.name == CALL_PERSON.name:
                return Reply(await self._waiting.called(arguments))
        except XuexiError as error:
            if error.category != "ARG":
                raise
            self._display.refused(call.name, error)
            return Reply(Result(f"ARG {error.code}: {error}", error=error))
        return await shown_call(self._session, self._display, call.name, arguments)


async def shown_call(
    session: Session, display: Display, tool: str, arguments: Mapping[str, Any]
) -> Reply:
    """Call a tool in view of the person, and wait however long it takes."""
    with display.calling(tool, arguments) as progress:
        reply = await session.call(tool, arguments, limit_s=math.inf, progress=progress)
    display.answered(reply)
    return reply


def _parsed(call: ToolCall) -> dict[str, Any]:
    hint = "Nothing was done. Call it again with one JSON object."
    try:
        arguments = json.loads(call.arguments.strip() or "{}")
    except ValueError as error:
        problem = f"The arguments are not valid JSON: {error}."
        raise XuexiError("ARG", "BAD_JSON", problem, hint) from error
    if not isinstance(arguments, dict):
        raise XuexiError("ARG", "BAD_JSON", "The arguments are not a JSON object.", hint)
    return arguments


def _spent(code: str, amount: str, key: str) -> XuexiError:
    problem = f"The budget of {amount} is spent."
    return XuexiError("USAGE", code, problem, f"`--set agent.{key}=N` changes it.")
