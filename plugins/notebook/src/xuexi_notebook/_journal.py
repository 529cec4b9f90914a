"""The journal: every call and every recorded fact, one JSON line each.

A run has a file of its own, which `--resume` goes on with. Calls made outside a run share a file
for the day. This is on the path of every call, so it never waits for the disk.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import Factory, define, frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.page import Action, View
from xuexi_hookspecs.services import Store
from xuexi_hookspecs.tools import Call, Result, Tool

from xuexi_notebook import _secrets
from xuexi_notebook._names import Names, of_target

VERSION = 1
FOLDER = "journal"
SUMMARY_TOOL = "run_summary"


@frozen
class NoArguments:
    pass


@define
class _Running:
    """What is known of a call before its result."""

    started: float = Factory(time.monotonic)
    names: dict[str, dict[str, Any]] = Factory(dict)
    actions: list[dict[str, Any]] = Factory(list)
    secret: bool = False


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._file = f"{FOLDER}/{time.strftime('%Y-%m-%d')}.jsonl"
        self._names = Names()
        self._running: dict[int, _Running] = {}
        self._url = ""
        self._title = ""
        self._marks: dict[str, dict[str, tuple[str, ...]]] = {}
        """What stood beside each page's media and documents, at looks since the last entry."""

    @hookimpl
    def xuexi_add_tools(self, register: Callable[[Tool], None]) -> None:
        about = "What the journal shows of this run: done, needs the person, skipped, tokens."
        register(
            Tool(SUMMARY_TOOL, about, NoArguments, self._summary, browser=False, read_only=True)
        )

    @hookimpl
    def xuexi_on_record(self, kind: str, facts: Mapping[str, Any]) -> None:
        if kind == "run":
            self._file = f"{FOLDER}/{facts['id']}.jsonl"
        self._write(kind, {"facts": dict(facts)})

    @hookimpl
    def xuexi_after_look(self, view: View) -> None:
        self._names.saw(view)
        self._url, self._title = view.url, view.title
        marks = {a.label: a.marks for a in view.areas if a.kind in {"media", "document"}}
        if marks:
            self._marks[view.url] = marks

    @hookimpl
    def xuexi_before_call(self, call: Call) -> None:
        self._running[id(call)] = _Running(names=self._names.of(call.arguments))

    @hookimpl
    def xuexi_after_action(self, action: Action, call: Call) -> None:
        secret = _secrets.reaches_secret(action)
        caller: Call | None = call
        while secret and caller is not None:
            if running := self._running.get(id(caller)):
                running.secret = True
            caller = caller.parent
        step_of_an_answer = action.area is not None and action.kind in {"press", "key", "text"}
        if not step_of_an_answer and (running := self._running.get(id(call))):
            running.actions.append(_described(action))
            running.names = of_target(call.arguments, action.target) | running.names

    @hookimpl
    def xuexi_after_result(self, call: Call, result: Result) -> None:
        running = self._running.pop(id(call), None) or _Running()
        if call.tool.name == SUMMARY_TOOL:
            return
        if call.tool.name == "eye_list" and result.error is None:
            self._names.listed(result.data["items"])
        entry = {
            "tool": call.tool.name,
            "role": call.tool.role,
            "nested": call.parent is not None,
            "read_only": call.tool.read_only,
            "seconds": round(time.monotonic() - running.started, 3),
            "url": self._url,
            "title": self._title,
            "names": running.names or self._names.of({"i": result.data.get("i"), **call.arguments}),
            "actions": running.actions,
            "pictures": self._pictures(result),
            "marks": self._marks,
        }
        self._marks = {}
        self._write("call", entry | _outcome(call, result, running.secret))

    def _write(self, kind: str, entry: Mapping[str, Any]) -> None:
        line = {"kind": kind, "at": round(time.time(), 3), **entry}
        self._store.append(self._file, VERSION, line, durable=False)

    def _pictures(self, result: Result) -> list[str]:
        files = [image.file or self._store.keep_picture(image).file for image in result.images]
        if not files and {"file", "width", "height"} <= result.data.keys():
            files = [Path(result.data["file"])]
        root = self._store.path()
        return [f.relative_to(root).as_posix() for f in files if f and f.is_relative_to(root)]

    async def _summary(self, call: Call, arguments: NoArguments) -> Result:
        from xuexi_notebook._summary import summarise

        summary = summarise(self._store.records(self._file, VERSION))
        return Result(summary.as_text(), summary.as_json())


def _described(action: Action) -> dict[str, Any]:
    """An act without what it typed, which the call's arguments hold if it may be kept."""
    thing = action.area or action.target
    return {"kind": action.kind, "label": thing.label if thing else ""}


def _outcome(call: Call, result: Result, secret: bool) -> dict[str, Any]:
    withheld: list[str] = []
    arguments = dict(call.arguments)
    if secret or (result.error is not None and _secrets.may_type(call)):
        arguments = _secrets.withhold(arguments, withheld)
    elif (offered := _secrets.OFFERED_TEXTS) in arguments:
        arguments[offered] = _secrets.withhold(arguments[offered], [])
    error = result.error and {
        "category": result.error.category,
        "code": result.error.code,
        "message": _secrets.without(result.error.message, withheld),
    }
    return {"arguments": arguments, "error": error, "data": {} if withheld else dict(result.data)}
