"""No seeking from outside a player: by a chapter, a transcript, a button or an address."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, urldefrag, urlsplit

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action, Outcome, Target, View

from xuexi_gate.rules.media import STEP, refuse_seeking
from xuexi_gate.words import Vocabulary

_ALSO_FOR_PAGES = frozenset({"forward", "backward", "jump", "skip", "avancer", "跳过"})
"""Outside a player, these seek only if they say by how much."""
_SIGNS = "+-−«»‹›<>←→↺↻⏩⏪ "
_SECONDS = re.compile(r"\d{1,5}(?:\.\d+)?")
"""A longer number is the time of day, put there to defeat a cache."""
_TIME = re.compile(r"(?:\d+[hms]){1,3}|(?:npt:)?\d+(?::\d\d){1,2}(?:\.\d+)?|npt:[\d.]+")
_RECORDINGS = frozenset({".mp4", ".m4v", ".webm", ".mov", ".ogv", ".mp3", ".m4a", ".ogg", ".wav"})


class Seeking:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._player_at: str | None = None
        """The page's address, if it has a player in any of its frames."""
        self._caught: set[tuple[str, ...]] = set()
        """The kinds of act that turned out to seek."""

    @hookimpl
    def xuexi_after_look(self, view: View) -> None:
        if view.dialog is None:
            self._player_at = view.url if any(a.kind == "media" for a in view.areas) else None

    @hookimpl
    def xuexi_before_action(self, action: Action) -> None:
        if action.kind in {"navigate", "open_tab"}:
            _check_address(action.url, self._player_at)
        target = action.target
        if target is None or target.area is not None or action.area is not None:
            return
        if not self._caught.isdisjoint(self._kinds(action, target)):
            refuse_seeking("One like it moved the player's position on this page.")
        if not _presses(action) or target.editable:
            return
        has_player = bool(self._player_at or target.media)
        _check_address(target.href, target.url if has_player else None)
        if has_player and not _leads_away(target) and (target.cue or self._says_so(target.label)):
            refuse_seeking()

    @hookimpl
    def xuexi_after_action(self, action: Action, outcome: Outcome) -> None:
        if action.target and any(change.kind == "seek" for change in outcome.changes):
            self._caught.update(self._kinds(action, action.target))

    def _kinds(self, action: Action, target: Target) -> list[tuple[str, ...]]:
        """What an act has in common with others: its key, control, label or list."""
        page = urldefrag(target.url).url
        if action.chord and not _presses(action):
            return [] if target.editable else [("key", page, action.chord.key)]
        if not (_presses(action) or action.kind == "drag"):
            return []
        kinds: list[tuple[str, ...]] = [("control", target.document, str(target.i), target.label)]
        if target.label:
            kinds.append(("label", page, target.role, target.label))
        # A row of buttons may hold Next or Submit as well.
        does_more = self._vocabulary.senses(target.label) - {"seek"} or _leads_away(target)
        if target.series and not does_more:
            kinds.append(("series", target.document, target.series))
        return kinds

    def _says_so(self, label: str) -> bool:
        """Whether a label is a command to seek and no more: not a title, nor a countdown."""
        rest, steps = STEP.subn("", label.lower())
        words = rest.strip(_SIGNS).removesuffix(" by")
        if not words:
            return bool(steps and rest.strip())
        is_command = self._vocabulary.knows(words) and "seek" in self._vocabulary.senses(words)
        return is_command and bool(steps or words not in _ALSO_FOR_PAGES)


def _presses(action: Action) -> bool:
    return action.kind == "press" or bool(action.chord and action.chord.key in {" ", "Enter"})


def _leads_away(target: Target) -> bool:
    """Whether it links to another page, or to another route of a single-page app."""
    address, fragment = urldefrag(target.href or "")
    is_route = fragment.startswith(("/", "!/")) and target.href != target.url
    return address.startswith("http") and (address != urldefrag(target.url).url or is_route)


def _check_address(url: str | None, player_at: str | None) -> None:
    try:
        seeks = url is not None and _starts_midway(url, player_at)
    except ValueError:  # not an address
        return
    if seeks:
        hint = "Open it without its `t=`, and call hand_play, which plays it through."
        raise XuexiError("USAGE", "NO_SEEKING", "That address starts a recording midway.", hint)


def _starts_midway(url: str, player_at: str | None) -> bool:
    """A bare number under ``t`` may name a topic or a tab, so it counts only for a recording's
    own address, or where it is all that a link adds to the address of a player's page."""
    page, start = _without_start(url)
    if not re.search("[1-9]", start):
        return False
    if _TIME.fullmatch(start):
        return True
    is_recording = PurePosixPath(urlsplit(url).path).suffix.lower() in _RECORDINGS
    is_here = player_at is not None and _without_start(player_at) in {(page, ""), (page, "0")}
    return bool(_SECONDS.fullmatch(start)) and (is_recording or is_here)


def _without_start(url: str) -> tuple[tuple[str, ...], str]:
    parts = urlsplit(url)
    route, _, tail = parts.fragment.rpartition("?")
    if tail.startswith(("/", "!/")):
        route, tail = tail, ""
    pairs = [*parse_qsl(parts.query), *parse_qsl(tail)]
    others = sorted(f"{key}={value}" for key, value in pairs if key != "t")
    return (parts.netloc, parts.path, route, *others), dict(pairs).get("t", "").partition(",")[0]
