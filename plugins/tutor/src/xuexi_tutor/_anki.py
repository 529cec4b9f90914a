"""Cards as an Anki package."""

from __future__ import annotations

import hashlib
import html
import io
import re
from collections.abc import Iterable

import genanki  # type: ignore[import-untyped]
from xuexi_hookspecs.services import Store

from xuexi_tutor._cards import Flashcard
from xuexi_tutor._course import Course
from xuexi_tutor._files.document import one_line

_NOTE_TYPE = genanki.Model(
    1_742_091_563,  # Anki knows a note type again by this number
    "xuexi",
    fields=[{"name": "Front"}, {"name": "Back"}],
    templates=[{"name": "Card", "qfmt": "{{Front}}", "afmt": '{{Front}}<hr id="answer">{{Back}}'}],
    css=".card { font: 20px/1.5 system-ui, sans-serif; max-width: 40em; margin: 1em auto; }",
)
_DISPLAY = re.compile(r"\$\$([^$]+)\$\$")
_INLINE = re.compile(r"(?<![\\$])\$(?!\s)([^$\n]+)(?<![\s\\])\$(?!\d)")


def export(courses: Iterable[Course], store: Store, name: str) -> int:
    """Write a deck for each course, and count the cards. With no cards, nothing is written."""
    decks = []
    for course in courses:
        number = int(hashlib.sha256(course.slug.encode()).hexdigest()[:10], 16)
        deck = genanki.Deck(number, f"xuexi::{course.title}")
        for card in course.cards():
            deck.add_note(_note(course, card))
        decks += [deck] if deck.notes else []
    if decks:
        package = io.BytesIO()
        genanki.Package(decks).write_to_file(package)
        store.write(name, package.getvalue())
    return sum(len(deck.notes) for deck in decks)


def _note(course: Course, card: Flashcard) -> genanki.Note:
    question = card.question
    several = "<p><i>Choose all that apply.</i></p>" if question.multi_select else ""
    options = "".join(f"<li>{_html(option)}</li>" for option in question.options)
    front = f'<p>{_html(question.question)}</p>{several}<ol type="A">{options}</ol>'
    right = [f"{n}. {_html(text)}" for n, text in question.lettered.items() if text in question.key]
    back = f"<p><b>{'<br>'.join(right)}</b></p><p>{_html(question.explanation)}</p>"
    tags = [one_line(tag).replace(" ", "_") for tag in ("xuexi", card.module) if tag]
    # With a lasting guid, a second import updates the notes and keeps Anki's own schedule.
    guid = genanki.guid_for(course.slug, question.id)
    return genanki.Note(_NOTE_TYPE, [front, back], tags=tags, guid=guid)


def _html(text: str) -> str:
    """Text that stays text, with its formulas marked as Anki wants them."""
    marked = _INLINE.sub(r"\\(\1\\)", _DISPLAY.sub(r"\\[\1\\]", text))
    return html.escape(marked).replace("\n", "<br>")
