"""The speed and size targets, each as a ratio to the best peer of the same run."""

from __future__ import annotations

import statistics
from typing import NamedTuple

Results = dict[str, dict[str, list[float]]]
"""For each metric and each peer, one median a round."""

PEERS = ("playwright", "playwright-tuned", "chrome-devtools", "agent-browser-text", "browser-use")
PEERS_WITHOUT_TEXT = ("agent-browser",)


class Target(NamedTuple):
    work: str
    metric: str
    floor: str = ""
    ratio: float | None = None
    """The best peer's figure over ours must be at least this."""
    most: float | None = None
    """Our figure must be at most this."""
    page: str = ""
    """Only peers that showed and answered every question of this page compete."""


TARGETS = [
    Target("See 20 questions, ms", "observe.quiz20.first.ms", "dom_walk.quiz20.first.ms", 3),
    Target("See them again, ms", "observe.quiz20.repeat.ms", "dom_walk.quiz20.repeat.ms", 3),
    Target("See 200 questions, ms", "observe.quiz200.first.ms", "dom_walk.quiz200.first.ms", 2),
    Target("See 25,000 nodes, ms", "observe.catalogue.first.ms", "dom_walk.catalogue.first.ms", 6),
    Target("Its reply, bytes", "observe.catalogue.bytes", most=16_000),
    Target("Open and see 20 questions, ms", "arrive.quiz20.ms"),
    Target("Open and see 200 questions, ms", "arrive.quiz200.ms"),
    Target("Open and see 25,000 nodes, ms", "arrive.catalogue.ms"),
    Target("Choose an option, ms", "click.ms", "mouse.press_release_pipelined.ms", 2),
    Target("Click a button, ms", "button.ms", "mouse.press_release_pipelined.ms", 2),
    Target("Fill a field, ms", "fill.ms", ratio=2),
    Target("See and answer 20 questions, ms", "answer.quiz20.ms", ratio=2, page="quiz20"),
    Target("The same, bytes", "answer.quiz20.bytes", ratio=2, page="quiz20"),
    Target("The same, calls", "answer.quiz20.calls", most=3, page="quiz20"),
    Target("In nested cross-site frames, ms", "answer.iframe.ms", ratio=4, page="iframe"),
    Target("On plain divs, ms", "answer.divs.ms", ratio=2, page="divs"),
    Target("In a closed shadow root, ms", "answer.shadow-closed.ms", page="shadow-closed"),
    Target("Screenshot, ms", "screenshot.ms", "screenshot.png_fast.ms"),
    Target("Tool schemas, bytes", "schema.bytes"),
    Target("Memory at the end, MB", "rss.end.mb", most=120),
    Target("Start to first look, ms", "cold_start.ms", "sdk_import.ms"),
]


def median(results: Results, metric: str, name: str) -> float | None:
    values = results.get(metric, {}).get(name)
    return statistics.median(values) if values else None


def cell(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def markdown(rows: list[list[str]]) -> str:
    """A table whose first row is its head."""
    return "\n".join(
        f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    )


def table(results: Results) -> str:
    """Our figures beside the peers' and the floor. A peer that got a page wrong is in brackets."""
    names = [name for name in (*PEERS, *PEERS_WITHOUT_TEXT) if name in results["schema.bytes"]]
    rows = [["Work", "xuexi", *names, "CDP floor", "Best peer ÷ xuexi", "Target"]]
    for target in TARGETS:
        ours = median(results, target.metric, "xuexi")
        theirs = {name: median(results, target.metric, name) for name in names}
        fair = {name for name in names if _competes(results, target, name)}
        best = min((value for name in fair if (value := theirs[name])), default=None)
        ratio = best / ours if best and ours else None
        cells = [
            cell(v) if name in fair or v is None else f"({cell(v)})" for name, v in theirs.items()
        ]
        floor = cell(median(results, target.floor, "floor"))
        rows.append(
            [target.work, cell(ours), *cells, floor, cell(ratio), _verdict(target, ours, ratio)]
        )
    return markdown(rows)


def _competes(results: Results, target: Target, name: str) -> bool:
    if target.page:
        scores = (f"answer.{target.page}.{key}" for key in ("correct", "prompts_seen"))
        return all(median(results, metric, name) == 20 for metric in scores)
    is_look = target.metric.startswith(("observe.", "arrive."))
    return not is_look or median(results, "answer.quiz20.prompts_seen", name) == 20


def _verdict(target: Target, ours: float | None, ratio: float | None) -> str:
    if target.ratio and ratio:
        return f"{target.ratio:g}x: {'met' if ratio >= target.ratio else '**missed**'}"
    if target.most and ours:
        return f"≤ {target.most:,g}: {'met' if ours <= target.most else '**missed**'}"
    return ""
