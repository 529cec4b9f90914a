"""DeepSeek Harness: our row in a ``cordis.patch.yml``, which is a YAML list of patches."""

import math
import textwrap
from importlib.resources import files
from typing import Any

import yaml
from attrs import frozen

from xuexi_mcp.install.entry import merged

MCP_CLIENT = "@deepseek-ai/dsh-mcp-client"
_SCRIPT_TAG = "tag:yaml.org,2002:js"


class _Script(str):
    """A ``!!js`` expression, which DSH evaluates and we only carry along."""


class _Loader(yaml.SafeLoader):
    pass


class _Dumper(yaml.SafeDumper):
    pass


_Loader.add_constructor(_SCRIPT_TAG, lambda _, node: _Script(node.value))
_Dumper.add_representer(_Script, lambda dumper, text: dumper.represent_scalar(_SCRIPT_TAG, text))


def client_row(name: str, server: dict[str, Any]) -> dict[str, Any]:
    """The row that gives an agent our tools, and our prompt with them."""
    config = {"serverName": name, "transport": "stdio", **server}
    return {"id": f"mcp-{name}", "name": MCP_CLIENT, "config": config}


def preset_row(name: str, server: dict[str, Any]) -> dict[str, Any]:
    """The row that adds an agent preset."""
    template = files(__package__).joinpath("dsh-preset.yaml").read_text(encoding="utf-8")
    config = {"id": name, **yaml.safe_load(template)}
    config["plugins"].append(client_row(name, server))
    if name != "xuexi":
        config["name"] = name
    return {"id": f"preset-{name}", "name": "@deepseek-ai/dsh-agent-preset", "config": config}


@frozen
class PatchList:
    """A ``Format`` whose entry is the one row that a patch of its own inserts."""

    row_id: str

    def split(self, text: str) -> tuple[Any, Any]:
        patches = _load(text)
        index = self._index(patches)
        return None if index is None else patches.pop(index)["insert"][0], patches

    def put(self, text: str, entry: Any) -> str:
        old = self.split(text)[0]
        row = _updated(old, entry)
        if row == old:
            return text
        start, end, indent = self._place(text)
        written = yaml.dump(
            [{"insert": [row]}], Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=math.inf
        )
        head = text[:start] if text[:start].endswith("\n") or not start else text[:start] + "\n"
        return head + textwrap.indent(written, " " * indent) + text[end:]

    def remove(self, text: str) -> str:
        others = self.split(text)[1]
        start, end, _ = self._place(text)
        # DSH refuses a file that holds only comments.
        return text[:start] + ("" if others else "[]\n") + text[end:]

    def server(self, entry: Any) -> Any:
        rows = [entry, *entry.get("config", {}).get("plugins", [])]
        return next((row["config"] for row in rows if row.get("name") == MCP_CLIENT), {})

    def _index(self, patches: list[dict[str, Any]]) -> int | None:
        for index, patch in enumerate(patches):
            rows = patch.get("insert") or []
            if any(isinstance(row, dict) and row.get("id") == self.row_id for row in rows):
                if len(rows) > 1 or len(patch) > 1:
                    raise ValueError(f"the row {self.row_id} needs an `- insert:` of its own")
                return index
        return None

    def _place(self, text: str) -> tuple[int, int, int]:
        """The lines that our patch has or should have, as start and end, and their indentation."""
        root = yaml.compose(text, _Loader)
        if not isinstance(root, yaml.SequenceNode):
            return len(text), len(text), 0
        if root.flow_style and root.value:
            raise ValueError("its list is in brackets; write each patch on lines begun by `- `")
        start, end, indent = root.start_mark.index, root.end_mark.index, root.start_mark.column
        if root.flow_style:
            return start - indent, end + text.startswith("\n", end), 0
        index = self._index(_load(text))
        if index is None:
            return end, end, indent
        patch = root.value[index]
        dash = text.rindex("-", 0, patch.start_mark.index)
        return dash - indent, _end_of_lines(text, patch), indent


def _load(text: str) -> list[dict[str, Any]]:
    try:
        patches = yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise ValueError(
            " ".join(str(error).replace('in "<unicode string>",', "at").split())
        ) from error
    if patches is None:
        return []
    if not (isinstance(patches, list) and all(isinstance(patch, dict) for patch in patches)):
        raise ValueError("it should hold a YAML list of patches")
    return patches


def _updated(old: Any, new: dict[str, Any]) -> Any:
    """Our row over the old one. A preset's plugins are matched by id, and the user's own stay."""
    row = merged(old, new)
    if old and "plugins" in new["config"]:
        before, after = (
            {plugin.get("id", at): plugin for at, plugin in enumerate(config.get("plugins", []))}
            for config in (old.get("config", {}), new["config"])
        )
        row["config"] = row["config"] | {"plugins": list(merged(before, after).values())}
    return row


def _end_of_lines(text: str, node: yaml.Node) -> int:
    """Where a node's last line ends. A block's own end takes in the comments that follow it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return text.find("\n", node.end_mark.index - 1) + 1 or len(text)
