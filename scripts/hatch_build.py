"""A build hook that lets plain ``pip install .`` find xuexi's other distributions.

uv finds them through the workspace. pip knows no workspaces and would ask an index for their names,
where anyone could have published something. So a wheel that pip builds for itself names them by
their folders. A wheel from any other front end, as in ``tox -e build``, holds no path.
"""

import os
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet


def _read(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


def _members(root: Path) -> dict[str, Path]:
    patterns = _read(root)["tool"]["uv"]["workspace"]["members"]
    files = [file for pattern in patterns for file in root.glob(f"{pattern}/pyproject.toml")]
    return {_read(file.parent)["project"]["name"]: file.parent for file in files}


def _by_folder(text: str, members: dict[str, Path]) -> str:
    requirement = Requirement(text)
    if requirement.name not in members:
        return text
    requirement.specifier = SpecifierSet()
    requirement.url = members[requirement.name].as_uri()
    return str(requirement)


class MembersByFolder(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if "PIP_BUILD_TRACKER" not in os.environ:  # How hatchling itself recognises pip.
            return
        members = _members(Path(self.root))
        core = self.metadata.core
        # Adding to build_data is not enough: pip would look the plain names up first.
        for requirements in (core.dependencies, *core.optional_dependencies.values()):
            requirements[:] = [_by_folder(text, members) for text in requirements]
