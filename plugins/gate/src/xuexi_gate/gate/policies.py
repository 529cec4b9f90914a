"""The built-in kinds of reviewer that answer questions blind: a model, and a command."""

from __future__ import annotations

import asyncio
import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from contextvars import ContextVar
from importlib.resources import files
from typing import Any

from attrs import Factory, define, evolve, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.models import Message, Model, ModelSpec, Question, ToolCall, Verdict
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import Call, Image, Result, Tool, arg

MOST_TURNS = 6
TRANSCRIBE = "Transcribe this question and its options exactly, and describe any figure in full."


@frozen
class Verdicts:
    verdicts: tuple[Verdict, ...] = arg("One for each question", low=1, high=1000)


@frozen
class WhichImage:
    n: int = arg("The question's number")


@define
class _Sitting:
    """One reviewer at work. Its tools find it through the task they run in."""

    questions: dict[int, Question]
    verdicts: dict[int, Verdict] = Factory(dict)


_sitting: ContextVar[_Sitting | None] = ContextVar("sitting", default=None)


def _current() -> _Sitting:
    if (sitting := _sitting.get()) is None:
        message = "Only a reviewer that the gate has started can use this tool."
        raise XuexiError("USAGE", "LEAD_CANNOT_JUDGE", message, "Call eye_check to start a review.")
    return sitting


async def _hand_verdict(call: Call, arguments: Verdicts) -> Result:
    sitting = _current()
    if unknown := [v.n for v in arguments.verdicts if v.n not in sitting.questions]:
        raise XuexiError("ARG", "OUT_OF_RANGE", f"There is no question {unknown[0]}.")
    sitting.verdicts.update((verdict.n, verdict) for verdict in arguments.verdicts)
    missing = sorted(sitting.questions.keys() - sitting.verdicts.keys())
    return Result(f"Still to answer: {missing}." if missing else "Recorded.")


async def _read_image(call: Call, arguments: WhichImage) -> Result:
    question = _current().questions.get(arguments.n)
    if question is None or not question.images:
        raise XuexiError("ARG", "OUT_OF_RANGE", f"Question {arguments.n} has no picture.")
    return Result(f"Question {arguments.n}:", images=question.images)


REVIEWER_TOOLS = tuple(
    Tool(name, about, arguments, run, browser=False, read_only=True, role="reviewer")
    for name, about, arguments, run in (
        ("hand_verdict", "Record your answers to the questions.", Verdicts, _hand_verdict),
        ("read_image", "Look at a question's pictures again.", WhichImage, _read_image),
    )
)


def _as_json(question: Question) -> dict[str, Any]:
    return {
        "n": question.n,
        "text": question.text,
        "options": question.options,
        "multi": question.multi,
    }


def _material(questions: Sequence[Question]) -> dict[str, str]:
    return {"material": questions[0].material} if questions[0].material else {}


@frozen
class ModelSettings:
    model: ModelSpec | None = arg("By default, the preset's model", None)


@frozen
class ModelReviewer:
    host: Host
    settings: ModelSettings

    async def ready(self) -> None:
        self.host.model(self.settings.model)

    async def review(self, questions: Sequence[Question]) -> Sequence[Verdict]:
        model = self.host.model(self.settings.model)
        if not model.vision:
            questions = [await self._without_pictures(question) for question in questions]
        sitting = _Sitting({q.n: q for q in questions if q.images or not q.needs_picture})
        if not sitting.questions:
            message = f"{model.id} cannot read pictures, and this question needs one."
            raise XuexiError("TOOL", "NO_MODEL", message)
        token = _sitting.set(sitting)
        try:
            await self._converse(model, sitting)
        finally:
            _sitting.reset(token)
        return list(sitting.verdicts.values())

    async def _converse(self, model: Model, sitting: _Sitting) -> None:
        system = (files(__package__) / "reviewer.md").read_text(encoding="utf-8")
        tools = [self.host.schema(tool) for tool in REVIEWER_TOOLS]
        messages = [_paper(list(sitting.questions.values()))]
        for _ in range(MOST_TURNS):
            turn = await model.reply(system, messages, tools)
            use = {"input": turn.input_tokens, "output": turn.output_tokens}
            self.host.record("tokens", model=model.id, **use)
            replies = [await self._answer(call) for call in turn.calls]
            if sitting.verdicts.keys() == sitting.questions.keys():
                return
            messages = [*messages, turn, *(replies or [Message("user", "Call hand_verdict now.")])]

    async def _answer(self, call: ToolCall) -> Message:
        try:
            result = await self.host.use(call.name, json.loads(call.arguments), role="reviewer")
        except (XuexiError, ValueError) as error:
            return Message("tool", f"Error: {error}", answers=call)
        return Message("tool", result.text, result.images, answers=call)

    async def _without_pictures(self, question: Question) -> Question:
        channel = next(iter(self.host.channels().values()), None)
        if not (channel and question.needs_picture and question.images):
            return evolve(question, images=())
        seen = [await channel.describe(image, TRANSCRIBE) for image in question.images]
        text = "\n\n".join([question.text, "Its picture shows:", *seen])
        return evolve(question, text=text, images=(), needs_picture=False)


def _paper(questions: Sequence[Question]) -> Message:
    images: list[Image] = []
    lines = []
    for question in questions:
        positions = [len(images) + k + 1 for k in range(len(question.images))]
        lines.append(_as_json(question) | ({"pictures": positions} if positions else {}))
        images += question.images
    text = json.dumps({"questions": lines, **_material(questions)}, ensure_ascii=False)
    return Message("user", untrusted(text), tuple(images))


@frozen
class CommandSettings:
    argv: tuple[str, ...] = arg("The program and its arguments; no shell is involved", low=1)


@frozen
class CommandReviewer:
    host: Host
    settings: CommandSettings

    async def ready(self) -> None:
        self._program()

    async def review(self, questions: Sequence[Question]) -> Sequence[Verdict]:
        pictures = [[str(image.file) for image in question.images] for question in questions]
        paper = {
            "questions": [
                _as_json(question) | ({"images": paths} if paths else {})
                for question, paths in zip(questions, pictures, strict=True)
            ],
            "images": [path for paths in pictures for path in paths],
            **_material(questions),
        }
        printed = await self._run(json.dumps(paper).encode())
        return self.host.structure(_verdicts_in(printed), Verdicts, "its output").verdicts

    def _program(self) -> str:
        name = self.settings.argv[0]
        if (found := shutil.which(os.path.expanduser(name))) is None:  # noqa: PTH111
            raise XuexiError("TOOL", "NO_REVIEWER", f"The program {name!r} was not found.")
        return found

    async def _run(self, paper: bytes) -> str:
        # Files, unlike pipes, cannot keep us waiting for a grandchild that outlives the kill.
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
            given.write(paper)
            given.seek(0)
            process = await asyncio.create_subprocess_exec(
                self._program(),
                *self.settings.argv[1:],
                stdin=given,
                stdout=printed,
                stderr=asyncio.subprocess.DEVNULL,
            )
            try:
                status = await process.wait()
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
            if status:
                raise XuexiError("TOOL", "NO_REVIEWER", f"It exited with status {status}.")
            printed.seek(0)
            return printed.read(2**22).decode("utf-8-sig", errors="replace")


def _verdicts_in(printed: str) -> Any:
    """The JSON object in a command's output. A model's CLI may put a code fence round it."""
    return json.loads(printed[printed.find("{") : printed.rfind("}") + 1])
