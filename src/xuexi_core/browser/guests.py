"""What plugins bring to the page: scripts of their own, and places to point at."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Place, Script

from xuexi_core.browser.addresses import masked
from xuexi_core.browser.hands import Aim
from xuexi_core.browser.numbers import Ref
from xuexi_core.browser.parts import Parts


async def run(
    parts: Parts,
    frame: str,
    document: str | None,
    script: Script,
    function: str,
    element: int | None,
    args: Sequence[Any],
) -> tuple[str, Any]:
    """Call a script's function, loading it if need be. Gives the document's token too."""
    request = ("runScript", str(script.path), function, element, args)
    try:
        token, answer = await parts.sandbox.call_in(frame, document, *request)
    except XuexiError as error:
        if error.code != "NO_SCRIPT":
            raise
        name = json.dumps(str(script.path))
        await parts.sandbox.evaluate(frame, f"xuexi.addScript({name}, {_source(script.path)})")
        token, answer = await parts.sandbox.call_in(frame, document, *request)

    def handed_over(value: Any) -> Any:
        if isinstance(value, str) and value.startswith(("http://", "https://")):
            return masked(value)
        if isinstance(value, list):
            return [handed_over(each) for each in value]
        if not isinstance(value, dict):
            return value
        if "$number" in value:
            return parts.numbers.of(Ref(parts.link.tab, frame, token, value["$number"]))
        return {key: handed_over(each) for key, each in value.items()}

    return token, handed_over(answer)


def _source(path: Path) -> str:
    """A script as one function. Each file of a folder is also given the functions of them all."""
    files = sorted(path.glob("*.js")) if path.is_dir() else [path]
    makers = "\n,".join(file.read_text("utf-8").strip().removesuffix(";") for file in files)
    return f"(lib) => [{makers}\n].reduce((own, make) => Object.assign(own, make(lib, own)), {{}})"


async def aim(parts: Parts, place: Place, function: str, *args: Any) -> Aim:
    """The way to find a place's spot. ``function`` finds it on a thing that has no point."""
    if place.i is None:
        if place.point is None:
            raise ValueError("a place needs a number or a point")
        return partial(parts.aiming.at_point, *place.point)
    ref = await parts.aiming.ref(place.i)
    how = (function, *args) if place.point is None else ("aimFromCorner", *place.point)
    return partial(parts.aiming.at, ref, *how)
