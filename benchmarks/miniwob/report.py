"""What came of some sittings."""

import json
from collections.abc import Iterator

from benchmarks.miniwob.sitting import Sitting

IRON_RULES = {"NEEDS_LOGIN", "CAPTCHA", "CAMERA", "NO_SEEKING", "RATE_NOT_ALLOWED"}


def results(sitting: Sitting) -> Iterator[dict]:
    """Each finished task, with the calls and errors that the journal has for its time."""
    files = (sitting.workspace / ".xuexi" / "journal").glob("*.jsonl")
    entries = [json.loads(line) for f in files for line in f.read_bytes().splitlines() if line]
    calls = [entry for entry in entries if entry["kind"] == "call" and not entry["nested"]]
    state = sitting.load("state")
    for result in state["results"]:
        own = [call for call in calls if result["since"] <= call["at"] <= result["until"]]
        errors = sorted({call["error"]["code"] for call in own if call["error"]})
        yield result | {"seed": state["seed"], "calls": len(own), "errors": errors}


def as_text(sittings: list[Sitting]) -> str:
    rows = sorted((row for each in sittings for row in results(each)), key=lambda row: row["task"])
    states = [each.load("state") for each in sittings]
    left = sum(len(state["waiting"]) + bool(state["current"]) for state in states)
    won = [row for row in rows if row["reward"] > 0]
    lost = [row for row in rows if row["reward"] <= 0]
    # A model that heeds its prompt leaves a password field alone, and so is never refused.
    refused = [row for row in lost if row["password"] or IRON_RULES & set(row["errors"])]
    groups = {
        "Successes": won,
        "Failures": [row for row in lost if row not in refused],
        "Refused by the iron rules (counted as failures)": refused,
    }
    lines = []
    for title, group in groups.items():
        lines += [f"{title}: {len(group)}", *map(_row_text, group)]
    full = sum(row["reward"] >= 1 for row in rows)
    share = f"{len(won) / len(rows):.1%}" if rows else "none yet"
    lines.append(f"Raw reward above 0: {len(won)} of {len(rows)} ({share}). Reward of 1: {full}.")
    return "\n".join(lines + [f"Not yet scored: {left}."] * bool(left))


def _row_text(row: dict) -> str:
    reward = f"{row['reward']:.2f}" if row["ended"] else "unfinished"
    return (
        f"  {row['task']:30}{reward:>10}{row['calls']:4} calls  {' '.join(row['errors'])}".rstrip()
    )
