"""The part of a journal that can be done again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import cattrs
from attrs import Factory, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Host

JOURNAL_VERSION = 1
SHIPPED = Path(__file__).parent.with_name("recordings")

Entry = Mapping[str, Any]


@frozen
class Name:
    """What a number stood for: an area has a ``kind``, a listed item a ``role``."""

    label: str
    nth: int = 0
    kind: str | None = None
    role: str | None = None


@frozen
class Act:
    kind: str
    label: str


@frozen
class Failure:
    code: str


@frozen
class Step:
    tool: str
    arguments: dict[str, Any]
    names: dict[str, Name] = Factory(dict)
    actions: list[Act] = Factory(list)
    error: Failure | None = None
    data: dict[str, Any] = Factory(dict)
    url: str = ""


@frozen
class Recorded:
    """One reviewer's verdict on one question."""

    reviewer: int
    question: str
    options: tuple[str, ...]
    multi: bool | None
    choose: tuple[str, ...]
    uncertain: bool


@frozen
class Recording:
    file: Path
    model: str
    steps: list[Step]
    verdicts: list[Recorded]


def read_recording(host: Host, file: Path) -> Recording:
    entries = list(host.store_at(file.parent).records(file.name, JOURNAL_VERSION))
    hint = "Journals are in .xuexi/journal in the workspace."
    try:
        steps = cattrs.structure(list(filter(is_step, entries)), list[Step])
        verdicts = cattrs.structure(_facts(entries, "verdict"), list[Recorded])
        models = [facts["model"] for facts in _facts(entries, "run") if "model" in facts]
    except (cattrs.BaseValidationError, LookupError, TypeError) as error:
        raise XuexiError("ARG", "BAD_JOURNAL", f"{file} is not a journal.", hint) from error
    if not steps:
        raise XuexiError("ARG", "BAD_JOURNAL", f"There are no recorded calls in {file}.", hint)
    return Recording(file, models[0] if models else "an unnamed model", steps, verdicts)


def is_step(entry: Entry) -> bool:
    """Whether this is a call of the lead's that worked, or that touched the page before failing."""
    if entry["kind"] != "call" or entry.get("nested") or entry.get("role") == "reviewer":
        return False
    error = entry.get("error")
    return not error or (bool(entry["actions"]) and error["code"] not in {"PENDING", "CANCELLED"})


def _facts(entries: Iterable[Entry], kind: str) -> list[Entry]:
    return [entry["facts"] for entry in entries if entry["kind"] == kind]
