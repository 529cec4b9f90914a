"""Question banks: ours, and the user's own files."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Any, Literal

import yaml
from attrs import evolve, frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Check, Host
from xuexi_hookspecs.tools import arg

from xuexi_challenge._settings import Language, Settings
from xuexi_challenge._templates import Template, draw

BUILT_IN = ("politics", "history", "chemistry", "physics", "math", "literature", "philosophy")
QUESTIONS = 3
MAX_BYTES = 2**20


@frozen
class Bank:
    version: Literal[1] = arg("The format's version, 1")
    subject: str = arg("Its name; banks of one subject are joined", low=1)
    title: dict[Language, str] | None = arg("What the page calls it, under en and zh", None)
    icon: str = arg("A character for its tile", "", high=2)
    questions: tuple[Template, ...] = arg("The questions", low=1)


class _Loader(yaml.BaseLoader):
    """Every scalar stays text, so that the options `no` and `1.10` are shown as written."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):  # otherwise a forgotten dash would lose a question
            problem = "a key is given twice (does each question begin with a dash?)"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
        return mapping


def load_banks(host: Host, settings: Settings) -> dict[str, Bank]:
    """Every subject's bank. A mistake in a user's file is found now, not in mid-quiz."""
    folder = Path(__file__).with_name("banks")
    banks = {name: _read(folder / f"{name}.yaml", host) for name in BUILT_IN}
    for path in (host.workspace / given.expanduser() for given in settings.banks):
        bank = _read(path, host)
        _try_out(bank, path)
        if known := banks.get(bank.subject):
            bank = evolve(known, questions=known.questions + bank.questions)
        if len(bank.questions) < QUESTIONS:
            raise _bad(f"{path}: a new subject needs at least {QUESTIONS} questions.")
        banks[bank.subject] = bank
    return banks


def check_banks(host: Host, settings: Settings) -> Check:
    try:
        return Check("challenge", True, f"{len(load_banks(host, settings))} subjects")
    except XuexiError as error:
        return Check("challenge", False, error.message, error.hint)


def _read(path: Path, host: Host) -> Bank:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise _bad(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MiB.")
        return host.structure(yaml.load(content, _Loader), Bank, str(path))
    except OSError as error:
        raise _bad(f"Could not read {path}: {error.strerror}.") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = "Indent with spaces, and put quotes round text that holds punctuation."
        raise _bad(f"{path}{line}: {error.problem}.", hint) from error
    except (yaml.YAMLError, RecursionError) as error:
        raise _bad(f"{path} is not YAML in UTF-8.", "Save it as UTF-8.") from error
    except XuexiError as error:
        raise _bad(error.message, error.hint) from error


def _try_out(bank: Bank, path: Path) -> None:
    for number, template in enumerate(bank.questions, 1):
        try:
            draw(template, Random(0))
        except Exception as error:  # an expression can raise anything
            raise _bad(
                f"{path}: question {template.id or number} does not work: {error}."
            ) from error


def _bad(problem: str, hint: str = "Correct it, or take it out of challenge.banks.") -> XuexiError:
    return XuexiError("ARG", "CHALLENGE_BAD_BANK", problem, hint)
