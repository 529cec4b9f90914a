"""A plugin that is added to the workspace is installed with it, from the workspace."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]


def read(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("plugins/*/pyproject.toml")), ids=lambda file: file.parent.name
)
def test_the_root_names_the_plugin_and_takes_it_from_the_workspace(file):
    root, plugin = read(ROOT), read(file.parent)["project"]
    lists = [
        root["project"]["dependencies"],
        *root["project"].get("optional-dependencies", {}).values(),
    ]
    pins = {(r.name, str(r.specifier)) for texts in lists for r in map(Requirement, texts)}
    assert (plugin["name"], f"=={plugin['version']}") in pins
    assert root["tool"]["uv"]["sources"][plugin["name"]] == {"workspace": True}
