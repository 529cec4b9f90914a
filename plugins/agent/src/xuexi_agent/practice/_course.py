"""Starting the course, and reading its score."""

from collections.abc import Iterator
from contextlib import contextmanager

import attrs

from ._lesson import load_lesson
from ._progress import Progress, Task
from ._routes import make_app
from .hosting import hosted

SKINS = ("zh", "en")


@attrs.frozen
class Course:
    """A running course. Each skin is a lesson with a score of its own."""

    origin: str
    _progress: dict[str, Progress] = attrs.field(repr=False)

    def url(self, skin: str) -> str:
        """Give the address at which the skin `zh` or `en` starts."""
        return f"{self.origin}/{_checked(skin)}/"

    def score(self, skin: str) -> list[Task]:
        """Give the server's own record of the skin's tasks, in the lesson's order."""
        return self._progress[_checked(skin)].score()


@contextmanager
def serve(port: int = 0) -> Iterator[Course]:
    """Run a fresh course on the loopback interface. Port 0 takes any free one."""
    progress = {skin: Progress(load_lesson(skin)) for skin in SKINS}
    with hosted(make_app(progress), port) as origin:
        yield Course(origin, progress)


def _checked(skin: str) -> str:
    if skin not in SKINS:
        raise ValueError(f"The practice course has no skin {skin!r}; use {' or '.join(SKINS)}.")
    return skin
