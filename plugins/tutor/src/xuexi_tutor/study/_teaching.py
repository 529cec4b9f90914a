"""Holding the tutor to notes that name their source, and to questions of its own."""

from __future__ import annotations

import re

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import View
from xuexi_hookspecs.tools import Call

from xuexi_tutor._files.document import folded

SHORTEST = 10
"""Fewer letters than this may be shared by chance."""


class OwnWork:
    def __init__(self) -> None:
        self._theirs: set[str] = set()
        """The course's open questions, as far as they have been seen."""

    @hookimpl
    def xuexi_after_look(self, view: View) -> None:
        asked = (_letters(area.label) for area in view.areas if area.answerable)
        self._theirs.update(text for text in asked if len(text) >= SHORTEST)

    @hookimpl
    def xuexi_before_call(self, call: Call) -> None:
        arguments = call.arguments
        if call.tool.name == "edu_notes":
            if not any(source.get("url") for source in arguments.get("sources", ())):
                hint = "Give sources: [{title, url}], with the address of the page that you read."
                raise XuexiError("ARG", "NEEDS_SOURCE", "Notes must link to their source.", hint)
        elif call.tool.name == "edu_quiz":
            for n, question in enumerate(arguments["questions"], 1):
                if self._is_theirs(_letters(question["question"])):
                    message = f"Question {n} is the course's own; grading it would give it away."
                    raise XuexiError("USAGE", "STUDY_ONLY", message, "Write one of your own.")

    def _is_theirs(self, text: str) -> bool:
        pairs = (sorted((text, theirs), key=len) for theirs in self._theirs)
        return any(short in long and len(short) * 2 >= len(long) for short, long in pairs)


def _letters(text: str) -> str:
    """A question without its leading number, spaces and punctuation."""
    return re.sub(r"^\s*\d+[.)、]|\W", "", folded(text))
