"""Turn the journal of a real model's work on the practice course into the demo's recordings.

    python -m xuexi_agent.practice      # then have a model finish both lessons, in WORKSPACE
    python scripts/record_demo.py WORKSPACE --model "the model's name"

Only what a replay needs is kept, without this machine's ports and paths.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from xuexi_agent._replay.recording import JOURNAL_VERSION, SHIPPED, Entry, is_step
from xuexi_agent.practice import SKINS

from xuexi_core.store import Store

LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?")
LESSON = re.compile(rf"http://{LOOPBACK.pattern}/({'|'.join(SKINS)})\b")
STAND_IN = "practice.invalid"


@click.command(help=__doc__)
@click.argument("workspaces", nargs=-1, required=True, type=click.Path(True, path_type=Path))
@click.option("--model", required=True, help="The model that did the work, as the demo names it.")
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), default=SHIPPED)
def main(workspaces: tuple[Path, ...], model: str, output: Path) -> None:
    lessons: dict[str, list[Entry]] = {}
    for workspace in workspaces:
        lessons |= by_lesson(workspace)
    if not lessons:
        raise click.ClickException("No journal there shows work on the practice course.")
    for skin, entries in lessons.items():
        lines = [{"kind": "run", "facts": {"model": model}}, *entries]
        text = "".join(
            f"{json.dumps({'version': JOURNAL_VERSION, **line}, ensure_ascii=False)}\n"
            for line in lines
        )
        for path in filter(lambda p: len(p.parts) > 1, [Path.home(), *workspaces]):
            if json.dumps(str(path.resolve()), ensure_ascii=False)[1:-1] in text:
                raise click.ClickException(f"The {skin} lesson's calls mention {path}.")
        file = Store(output).write(f"{skin}.jsonl", LOOPBACK.sub(STAND_IN, text).encode("utf-8"))
        file.chmod(0o644)
        click.echo(f"{file}: {sum(entry['kind'] == 'call' for entry in entries)} steps")


def by_lesson(workspace: Path) -> dict[str, list[Entry]]:
    lessons: dict[str, list[Entry]] = defaultdict(list)
    skin = None
    for entry in journal(workspace):
        if entry["kind"] == "call":
            addresses = entry["arguments"].get("url"), entry["data"].get("url"), entry["url"]
            found = next(filter(None, (LESSON.match(str(address)) for address in addresses)), None)
            skin = found[1] if found else skin
        if skin and entry["kind"] == "verdict":
            lessons[skin].append({"kind": "verdict", "facts": entry["facts"]})
        elif skin and is_step(entry):
            lessons[skin].append(step(entry))
    return lessons


def journal(workspace: Path) -> Iterator[Entry]:
    store = Store(workspace / ".xuexi" / "journal")
    files = store.path().glob("*.jsonl")
    entries = (entry for file in files for entry in store.records(file.name, JOURNAL_VERSION))
    return iter(sorted(entries, key=lambda entry: entry["at"]))


def step(entry: Entry) -> dict[str, Any]:
    kept = {key: entry[key] for key in ("kind", "tool", "arguments", "names", "actions", "url")}
    if entry["error"]:
        kept["error"] = {"code": entry["error"]["code"]}
    elif "finished" in entry["data"]:
        kept["data"] = {key: entry["data"].get(key) for key in ("finished", "stopped_by")}
    return {key: value for key, value in kept.items() if value or key == "arguments"}


if __name__ == "__main__":
    main()
