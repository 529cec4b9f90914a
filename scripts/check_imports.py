"""Hold the packages to their layers, with import-linter.

The contracts are made here, not written out, so that they cover every folder of ``plugins/``.
"""

import configparser
import sys
import tempfile
from pathlib import Path

from importlinter.cli import lint_imports

ROOT = Path(__file__).resolve().parents[1]
HOST_ADAPTERS = ["xuexi_agent", "xuexi_llm", "xuexi_mcp"]


def forbid(sources: list[str], forbidden: list[str], **options: str) -> dict[str, str]:
    return {
        "type": "forbidden",
        "source_modules": "\n".join(sources),
        "forbidden_modules": "\n".join(forbidden),
        "allow_indirect_imports": "True",
        **options,
    }


def contracts(plugins: list[str]) -> dict[str, dict[str, str]]:
    others = [name for name in plugins if name not in HOST_ADAPTERS]
    adapter_modules = [name + suffix for name in HOST_ADAPTERS for suffix in ("", ".**")]
    return {
        "The hook specifications import no other part": forbid(
            ["xuexi_hookspecs"], ["xuexi_core", *plugins]
        ),
        "The core imports no plugin": forbid(["xuexi_core"], plugins),
        "No plugin imports another": {"type": "independence", "modules": "\n".join(plugins)},
        "Only host adapters import the core": forbid(others, ["xuexi_core"]),
        "Host adapters import only the core's public names": forbid(
            adapter_modules, ["xuexi_core.**"], as_packages="False"
        ),
    }


def main() -> int:
    plugins = sorted(file.parent.name for file in ROOT.glob("plugins/*/src/*/__init__.py"))
    config = configparser.ConfigParser()
    packages = ["xuexi_hookspecs", "xuexi_core", *plugins]
    config["importlinter"] = {"root_packages": "\n".join(packages)}
    for number, (name, contract) in enumerate(contracts(plugins).items()):
        config[f"importlinter:contract:{number}"] = {"name": name, **contract}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "contracts.ini")
        with path.open("w", encoding="utf-8") as file:
            config.write(file)
        return lint_imports(config_filename=str(path), no_cache=True, no_logo=True)


if __name__ == "__main__":
    sys.exit(main())
