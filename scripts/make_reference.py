"""Write docs/reference/ from the code, and copy the example plugins into their guide.

Run it with every plugin of the workspace installed. With --check, it only names the stale pages.
"""

from __future__ import annotations

import argparse
import ast
import asyncio
import inspect
import itertools
import json
import os
import re
import sys
import tempfile
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import NoneType
from typing import Any, get_args

import attrs
from xuexi_hookspecs import API_VERSION, driver, page
from xuexi_hookspecs.models import Policy
from xuexi_hookspecs.tools import ToolSchema

from xuexi_core import open_session
from xuexi_core.host.plugins import FAMILIES, discover
from xuexi_core.presets.resolve import CoreSettings, named_presets
from xuexi_core.values import fields

DOCS = Path(__file__).resolve().parent.parent / "docs"
COMMAND = "python scripts/make_reference.py"
NOTICE = f"<!-- Generated from the code by `{COMMAND}`. Do not edit. -->"
EMBEDDED = re.compile(r"(\]\((examples/[^)]+)\):\n\n```\w+\n).*?^```$", re.DOTALL | re.MULTILINE)
WORDS = {str: "text", Path: "path", int: "integer", float: "number", bool: "boolean", Any: "any"}


def document(title: str, parts: Iterable[str]) -> str:
    return "\n\n".join([NOTICE, f"# {title}", *filter(None, parts)]) + "\n"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        cleaned = (" ".join(cell.split()).replace("|", "\\|") for cell in cells)
        return f"| {' | '.join(cleaned)} |"

    body = [line(row) for row in rows]
    return "\n".join([line(head), "|" + "---|" * len(head), *body]) if body else ""


def prose(text: str | None) -> str:
    """A docstring or description as Markdown."""
    text = re.sub(r":\w+:`", "`", inspect.cleandoc(text or "")).replace("``", "`")
    return re.sub(r"(`[^`]*`)|<", lambda found: found[1] or "&lt;", text)


def class_body(cls: type) -> list[ast.stmt]:
    (node,) = ast.parse(textwrap.dedent(inspect.getsource(cls))).body
    assert isinstance(node, ast.ClassDef)
    return node.body


def hooks() -> Iterator[str]:
    yield f"Hook API version {API_VERSION}. [Writing a plugin](../plugins.md) shows them in use."
    yield prose(sys.modules[FAMILIES[0].__module__].__doc__).removeprefix("The hooks. ")
    for family in FAMILIES:
        yield from (f"## {family.__name__}", prose(family.__doc__))
        for node in class_body(family):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                about = ast.get_docstring(node)
                node.decorator_list, node.body, node.args.args = [], [], node.args.args[1:]
                signature = ast.unparse(node).removesuffix(":")
                yield from (f"### {node.name}", f"```python\n{signature}\n```", prose(about))
    for module, name in ((page, "ActionKind"), (driver, "EventKind")):
        listing = inspect.getsource(module).partition(f"{name} = Literal[")[2].partition("\n]")[0]
        kinds = re.findall(r'^ +"(\w+)",(?: +# (.*))?', listing, re.MULTILINE)
        yield f"## Kinds of {name.removesuffix('Kind').lower()}"
        yield table(["Kind", "Fields"], ((f"`{kind}`", about) for kind, about in kinds))


def schema_type(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "anyOf" in schema:
        return " or ".join(map(schema_type, schema["anyOf"]))
    kind: str = schema.get("type", "any")
    return f"array of {schema_type(schema['items'])}" if kind == "array" else kind


def bounds(low: float | None, high: float | None, counted: bool) -> str:
    limits = [f"{word} {n:.10g}" for word, n in (("from", low), ("to", high)) if n is not None]
    text = " ".join(limits if low is not None else ["up", *limits])
    return f" ({'length ' * counted}{text})" if limits else ""


def argument_rows(schema: dict[str, Any], prefix: str = "") -> Iterator[list[str]]:
    for member in schema.get("anyOf", ()):
        yield from argument_rows(member, prefix)
    if "items" in schema:
        yield from argument_rows(schema["items"], f"{prefix[:-1]}[].")
    for key, field in schema.get("properties", {}).items():
        low, high = (
            next((field[k] for k in field if k[:3] == end), None) for end in ("min", "max")
        )
        kind = schema_type(field) + bounds(low, high, field.get("type") in ("string", "array"))
        default = f"`{json.dumps(field['default'])}`" if "default" in field else ""
        default = "required" if key in schema.get("required", ()) else default
        yield [f"`{prefix}{key}`", kind, default, prose(field.get("description"))]
        yield from argument_rows(field, f"{prefix}{key}.")


def tools(offered: dict[str, Sequence[ToolSchema]]) -> Iterator[str]:
    yield "What the model is given. `xuexi --preset NAME tools --json` prints the same as schemas."
    distinct: list[ToolSchema] = []
    for tool in itertools.chain(*offered.values()):
        if tool not in distinct:
            distinct.append(tool)
    for tool in sorted(distinct, key=lambda tool: tool.name):
        marks = {
            " Read-only.": tool.read_only,
            " Cannot be undone.": tool.irreversible,
            " For reviewers only.": tool.role == "reviewer",
        }
        places = ", ".join(f"`{name}`" for name, there in offered.items() if tool in there)
        yield from (f"## {tool.name}", prose(tool.description))
        yield f"In {places}." + "".join(mark for mark, applies in marks.items() if applies)
        yield table(["Argument", "Type", "Default", "Meaning"], argument_rows({**tool.parameters}))


def members(kind: Any) -> list[Any]:
    return [member for member in get_args(kind) if member not in (NoneType, ...)]


def setting_type(kind: Any) -> str:
    inner = members(kind)
    if fields.is_literal(kind):
        return ", ".join(f"`{value}`" for value in inner)
    if fields.is_union(kind):
        return " or ".join(map(setting_type, inner))
    if fields.is_sequence(kind):
        return f"list of {setting_type(inner[0])}"
    return WORDS.get(kind, "mapping")


def attribute_docs(cls: type) -> dict[str, str]:
    return {
        ast.unparse(field.target): str(after.value.value)
        for field, after in itertools.pairwise(class_body(cls))
        if isinstance(field, ast.AnnAssign)
        and isinstance(after, ast.Expr)
        and isinstance(after.value, ast.Constant)
    }


def shown_default(field: fields.Field) -> str:
    if field.required:
        return "required"
    value = field.default.factory() if hasattr(field.default, "factory") else field.default
    if value is None or attrs.has(type(value)):
        return ""
    return f"`{json.dumps(fields.as_json(value), ensure_ascii=False)}`"


def setting_rows(kind: Any, prefix: str = "") -> Iterator[list[str]]:
    step = "[]." if fields.is_sequence(kind) else ".NAME." if fields.is_mapping(kind) else "."
    for member in members(kind):
        yield from setting_rows(member, prefix[:-1] + step)
    if not (isinstance(kind, type) and attrs.has(kind)):
        return
    docs = attribute_docs(kind)
    for key, field in fields.fields_of(kind).items():
        words = setting_type(field.kind)
        words += bounds(field.low, field.high, words.startswith(("text", "list")))
        about = prose(field.about or docs.get(field.attribute))
        yield [f"`{prefix}{key}`", words, shown_default(field), about]
        yield from setting_rows(field.kind, f"{prefix}{key}.")


def settings(policies: dict[str, Policy]) -> Iterator[str]:
    head = ["Key", "Type", "Default", "Meaning"]
    yield (
        "Every key of a preset, with the value that it has where no preset sets it. `xuexi config` "
        "prints the values in force; [Configuration](../configuration.md) says how to set them."
    )
    extends = ["`extends`", "text", "", "The preset, by name or file, that this one builds on"]
    yield from ("## Core", table(head, [extends, *setting_rows(CoreSettings)]))
    for name, plugin in discover().items():
        for (kind,) in plugin.offers("xuexi_add_settings"):
            yield from (f"## {name}", table(head, setting_rows(kind, f"{name}.")))
    yield from ("## Reviewer policies", "The keys, besides `policy`, of a `gate.reviewers` entry.")
    for name, policy in sorted(policies.items()):
        yield from (f"### {name}", table(head, setting_rows(policy.settings)) or "None.")


async def survey(folder: str) -> tuple[dict[str, Sequence[ToolSchema]], dict[str, Policy]]:
    """The tools of each preset, and those of plugins that no preset names; and the policies."""
    offered: dict[str, Sequence[ToolSchema]] = {}
    policies: dict[str, Policy] = {}
    named: set[str] = set()

    async def tools_of(preset: Any) -> Sequence[ToolSchema]:
        async with open_session(preset, workspace=folder) as session:
            for plugin in (*session.installed.values(), *session.dispatcher.plugins.values()):
                if plugin.error:
                    sys.exit(f"The plugin {plugin.name} did not load. {plugin.error}")
            named.update(session.preset.named)
            policies.update(session.policies())
            return session.tools

    installed = discover()
    for name in sorted(named_presets(installed)):
        offered[name] = await tools_of(name)
    for name in sorted(installed.keys() - named):
        added = await tools_of({"extends": "course", "plugins": [name]})
        offered[f"plugins: [{name}]"] = [t for t in added if t not in offered["course"]]
    return offered, policies


def guide() -> str:
    """A link to an example's file, followed by a colon and a code block, shows that file."""

    def fill(found: re.Match[str]) -> str:
        return f"{found[1]}{(DOCS / found[2]).read_text(encoding='utf-8')}```"

    return EMBEDDED.sub(fill, (DOCS / "plugins.md").read_text(encoding="utf-8"))


def pages() -> dict[Path, str]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XUEXI_HOME"] = folder
        offered, policies = asyncio.run(survey(folder))
    return {
        DOCS / "reference" / "hooks.md": document("Hooks", hooks()),
        DOCS / "reference" / "tools.md": document("Tools", tools(offered)),
        DOCS / "reference" / "settings.md": document("Settings", settings(policies)),
        DOCS / "plugins.md": guide(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    check = parser.parse_args().check
    stale = {
        path: text
        for path, text in pages().items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
    names = ", ".join(path.relative_to(DOCS.parent).as_posix() for path in stale)
    if check and stale:
        sys.exit(f"Out of date: {names}. Run `{COMMAND}` and commit the result.")
    for path, text in stale.items():
        path.write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {names}." if stale else "Up to date.")


if __name__ == "__main__":
    main()
