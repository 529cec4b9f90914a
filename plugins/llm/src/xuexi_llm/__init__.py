"""Model access through the ``llm`` library, which is imported only when a model is wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.commands import Command

if TYPE_CHECKING:
    from collections.abc import Callable

    from xuexi_hookspecs.models import Model, ModelSpec
    from xuexi_hookspecs.services import Check, Host

XUEXI_API = 1


@hookimpl
def xuexi_get_model(spec: ModelSpec | None, host: Host) -> Model:
    from xuexi_llm._choice import default_spec, find_model

    return find_model(spec or default_spec(host.home))


@hookimpl
def xuexi_add_commands(register: Callable[[Command], None]) -> None:
    register(Command("model", "Choose a model, store its key and try it", "xuexi_llm._cli:model"))


@hookimpl
async def xuexi_check_model(model: Model, register: Callable[[Check], None]) -> None:
    from xuexi_llm._checks import check_model

    for check in await check_model(model):
        register(check)
