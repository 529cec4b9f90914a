"""The actions that enter something: text, keys, choices and files. Each state is read back."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from xuexi_hookspecs.driver import Chord
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Host

from xuexi_browse._refs import INSPECT, folded, number, written
from xuexi_browse._steps import Step

_KEYS = {"\n": "Enter", "\t": "Tab"}
_KEYS_AT_ONCE = 200


class Entering:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._page = host.page

    async def focus(self, step: Step) -> str:
        await self._page.keys([], step.i)
        return "Focused."

    async def fill(self, step: Step) -> str:
        i, text = number(step.ref or ""), step.text or ""
        if (await self._page.see()).dialog is not None:
            await self._page.answer_prompt(i, text)
            return "Answered."
        try:
            await self._host.use("hand_write", {"writes": [{"i": i, "text": text}]})
        except XuexiError as error:
            if error.code == "LOCKED":
                hint = "If a click on it opens a picker, use that."
                message = f"{written(i)} is read-only or disabled."
                raise XuexiError("USAGE", "LOCKED", message, hint) from None
            if error.code == "WRONG_KIND":
                raise _wrong_kind(i, "a field", "Use select, or click it and type.") from None
            raise
        with suppress(XuexiError):  # the page may have taken the text and moved on
            facts = await self._facts(i)
            if text and facts["focused"] and facts["type"] in {"text", "search"}:
                await self._page.keys([Chord("End")])  # suggestions often wait for a key
        return "Filled and read back."

    async def type(self, step: Step) -> str:
        text = (step.text or "").replace("\r\n", "\n")
        if not all(char.isprintable() or char in _KEYS for char in text):
            message = "The text has a character that no key types."
            raise XuexiError("ARG", "BAD_KEY", message, "Use fill.")
        if step.i is not None and not (facts := await self._facts(step.i))["focused"]:
            if facts["editable"]:
                await self._page.keys([Chord("End", frozenset({"Control"}))], step.i)
            else:
                await self._page.press(step.i)
        await self._page.keys([Chord(_KEYS.get(char, char)) for char in text])
        return "Typed."

    async def press(self, step: Step) -> str:
        keys = ((step.text or "").split() or [step.text or ""]) * step.times
        if len(keys) > _KEYS_AT_ONCE:
            message = f"At most {_KEYS_AT_ONCE} keys can be pressed in one step."
            raise XuexiError("ARG", "BAD_KEY", message, "Write text with fill.")
        await self._host.use("hand_press", {"keys": keys, **_at(step.i)})
        return "Pressed."

    async def scroll(self, step: Step) -> str:
        data = (await self._host.use("hand_scroll", {"px": step.px, **_at(step.i)})).data
        return f"Scrolled to {data['position']}{', the end' if data['at_end'] else ''}."

    async def check(self, step: Step) -> str:
        i, wanted = number(step.ref or ""), step.action == "check"
        facts = await self._facts(i)
        if facts["ticked"] is None:
            raise _wrong_kind(i, "something that tells whether it is checked", "Click it.")
        if facts["ticked"] == wanted:
            return f"It was {step.action}ed already."
        if facts["type"] == "radio" and not wanted:
            raise _wrong_kind(i, "a checkbox", "Check another of its group instead.")
        await self._page.press(i)
        for _ in range(8):
            if (await self._facts(i))["ticked"] == wanted:
                return f"{step.action.capitalize()}ed and read back."
            await asyncio.sleep(0.1)
        raise _not_taken(f"{written(i)} was clicked, and is not {step.action}ed.")

    async def select(self, step: Step) -> str:
        i = number(step.ref or "")
        options = (await self._facts(i)).get("options")
        labels = [label for label, _ in options or ()]
        wanted = [_option(each, labels) for each in step.wanted] if options else step.wanted
        if (area := (await self._page.target(i)).area) is not None:
            await self._host.use("hand_pick", {"picks": [{"i": area, "choose": wanted}]})
        elif options and len(wanted) == 1:
            await self._step_to(i, labels.index(wanted[0]))
        else:
            raise _wrong_kind(i, "a list of options", "Click it, then click the option.")
        return "Selected and read back."

    async def _step_to(self, i: int, place: int) -> None:
        """Work a select that is no question to the host, such as one in a toolbar."""
        options = (await self._facts(i))["options"]
        for _ in options:
            at = next((n for n, (_, chosen) in enumerate(options) if chosen), -1)
            if at == place:
                return
            await self._page.keys([Chord("ArrowDown" if at < place else "ArrowUp")], i)
            options = (await self._facts(i))["options"]
        raise _not_taken(f"{written(i)} did not take that option.")

    async def upload(self, step: Step) -> str:
        i = number(step.ref or "")
        files = [self._in_workspace(name) for name in step.wanted]
        if (await self._facts(i))["type"] != "file":
            raise _wrong_kind(i, "a file field", "Give a ref whose role is file.")
        if "upload" not in self._page.capabilities:
            message = "This driver cannot upload."
            raise XuexiError("USAGE", "NOT_SUPPORTED", message, "Ask the person to.")
        await self._page.upload(i, files)
        return "The page was given the files."

    def _in_workspace(self, name: str) -> Path:
        workspace = self._host.workspace.resolve()
        try:
            file = (workspace / name).resolve()
            exists = file.is_file()
        except (OSError, ValueError, RuntimeError):
            file, exists = workspace, False
        if not file.is_relative_to(workspace) or (exists and self._is_xuexis(file, workspace)):
            message = "Only the user's own files in the workspace can be uploaded."
            hint = f"Ask the person to copy it into {workspace}."
            raise XuexiError("USAGE", "OUTSIDE_WORKSPACE", message, hint)
        if not exists:
            message = f"There is no such file in {workspace}."
            raise XuexiError("USAGE", "NO_FILE", message, "Give its path from there.")
        return file

    def _is_xuexis(self, file: Path, workspace: Path) -> bool:
        """The data folder, with the browser's cookies, can lie in the workspace too."""
        ours = [store.path() for store in (self._host.store, self._host.home)]
        folders = [folder for folder in file.parents if folder.is_relative_to(workspace)]
        return any(own.exists() and own.samefile(folder) for own in ours for folder in folders)

    async def _facts(self, i: int) -> Any:
        return await self._page.run(INSPECT, "facts", i=i)


def _at(i: int | None) -> dict[str, int]:
    return {} if i is None else {"i": i}


def _option(wanted: str, labels: list[str]) -> str:
    found = [wanted] if wanted in labels else [x for x in labels if folded(x) == folded(wanted)]
    if not found:
        message = "It has no such option. It has:\n" + untrusted("\n".join(labels[:300]))
        raise XuexiError("USAGE", "OUT_OF_RANGE", message, "Give one of those.")
    return found[0]


def _wrong_kind(i: int, wanted: str, hint: str) -> XuexiError:
    return XuexiError("USAGE", "WRONG_KIND", f"{written(i)} is not {wanted}.", hint)


def _not_taken(message: str) -> XuexiError:
    return XuexiError("WORLD", "NOT_TAKEN", message, "Look with browser_snapshot.")
