"""A journal as one HTML file that needs nothing else: no script, no request, pictures inside."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path

import jinja2
from attrs import frozen

from xuexi_notebook._summary import CREDIT, Entry, subject, summarise

MEDIA_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
MAX_DETAIL = 4000
HEADLINES = ("text", "goal", "why", "question", "title")
ONLY_SUMMED = frozenset({"tokens", "entered"})


@frozen
class Row:
    """One line of the timeline."""

    time: str
    name: str
    about: str
    problem: str = ""
    seconds: float = 0
    detail: str = ""
    pictures: tuple[str | None, ...] = ()
    """Data addresses; None for a picture that has been pruned."""


def render(entries: Sequence[Entry], root: Path) -> str:
    """``root`` is the folder to which the journal's pictures are relative."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, encoding="utf-8"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    first, last = entries[0]["at"], entries[-1]["at"]
    return environment.get_template("report.html").render(
        summary=summarise(entries),
        caveat=CREDIT,
        started=datetime.fromtimestamp(first).strftime("%Y-%m-%d %H:%M"),
        took=timedelta(seconds=round(last - first)),
        rows=list(_rows(entries, root)),
    )


def _rows(entries: Sequence[Entry], root: Path) -> Iterator[Row]:
    shown: set[str] = set()
    for entry in entries:
        time = datetime.fromtimestamp(entry["at"]).strftime("%H:%M:%S")
        if entry.get("role") == "reviewer":
            continue  # its verdicts follow
        if entry["kind"] == "call":
            new = [name for name in entry["pictures"] if name not in shown]
            shown.update(new)
            yield _call_row(entry, time, tuple(_embedded(root, name) for name in new))
        elif entry["kind"] not in ONLY_SUMMED:
            facts = entry["facts"]
            about = next((facts[key] for key in HEADLINES if key in facts), "")
            if entry["kind"] == "verdict":
                chosen = ", ".join(facts["choose"]) + " (not sure)" * facts["uncertain"]
                about = f"Reviewer {facts['reviewer']}: {chosen} · {about}"
            yield Row(time, entry["kind"], str(about), detail=_detail(facts))


def _call_row(entry: Entry, time: str, pictures: tuple[str | None, ...]) -> Row:
    arguments, error = entry["arguments"], entry["error"]
    about = subject(entry) or arguments.get("text") or arguments.get("url")
    about = about or arguments.get("action") or entry["title"]
    problem = f"{error['code']}: {error['message']}" if error else ""
    detail = _detail({"arguments": arguments, "result": entry["data"]})
    return Row(time, entry["tool"], str(about), problem, entry["seconds"], detail, pictures)


def _detail(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=1)
    return text if len(text) <= MAX_DETAIL else f"{text[:MAX_DETAIL]}…"


def _embedded(root: Path, name: str) -> str | None:
    file = (root / name).resolve()
    media_type = MEDIA_TYPES.get(file.suffix)
    if not (media_type and file.is_relative_to(root.resolve()) and file.is_file()):
        return None
    return f"data:{media_type};base64,{b64encode(file.read_bytes()).decode('ascii')}"
