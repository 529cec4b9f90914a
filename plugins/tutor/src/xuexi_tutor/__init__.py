"""The tutor: courses, class notes, quizzes that code grades, and spaced review."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.commands import Command
from xuexi_hookspecs.tools import arg

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.services import Host

XUEXI_API = 1


@frozen
class Settings:
    notes_dir: str = arg("The folder of the courses, from the workspace", "edu-notes", low=1)
    max_quiz_questions: int = arg("The most questions in one quiz", 6, low=1, high=50)
    pass_ratio: float = arg("The share of a quiz's points that passes", 0.8, low=0.01, high=1)
    retention: float = arg("The recall that reviews aim for", 0.9, low=0.7, high=0.99)
    search_url: str | None = arg("A search page's address, with {query} for the words", None)
    private_hosts: tuple[str, ...] = arg("Local hosts open to research: host or host:port", ())

    def __attrs_post_init__(self) -> None:
        url = self.search_url
        if url is not None and not (url.startswith(("http://", "https://")) and "{query}" in url):
            raise ValueError(f"search_url must be like https://host/search?q={{query}}: {url!r}")
        for host in self.private_hosts:
            if "/" in host or not host.strip():
                raise ValueError(f"private_hosts takes names such as localhost:8080: {host!r}")


@hookimpl
def xuexi_add_commands(register: Callable[[Command], None]) -> None:
    register(Command("edu", "Be taught a topic, and review it.", f"{__name__}._cli:edu"))


@hookimpl
def xuexi_add_presets(register: Callable[[str, Path], None]) -> None:
    for name in ("tutor", "study"):
        register(name, Path(__file__).with_name("presets") / f"{name}.yaml")


@hookimpl
def xuexi_add_settings(register: Callable[[type], None]) -> None:
    register(Settings)


@hookimpl
def xuexi_start(host: Host, settings: Settings, register: Callable[[object], None]) -> None:
    from xuexi_tutor._library import Library
    from xuexi_tutor._tools.course import CourseTools
    from xuexi_tutor._tools.quiz import QuizTools
    from xuexi_tutor._tools.research import ResearchTools

    library = Library(host, settings)
    register(CourseTools(library))
    register(QuizTools(host, library, settings))
    register(ResearchTools(host, settings))
