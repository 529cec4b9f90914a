"""Trying a guard without a page."""

from __future__ import annotations

import math

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action
from xuexi_hookspecs.tools import Call, Result, Tool

from xuexi_core.host.session import Session


@frozen
class _NoArguments:
    pass


async def refusal(session: Session, action: Action) -> XuexiError | None:
    """Put ``action`` to the guards from inside a real call, as the page would, and do nothing."""

    async def propose(call: Call, _: _NoArguments) -> Result:
        await session.dispatcher.guard("xuexi_before_action", action=action, call=call)
        return Result("Allowed.")

    tool = Tool("propose", "Put an action to the guards.", _NoArguments, propose, browser=False)
    result = await session._pipeline.run(tool, {}, role="lead", parent=None, limit_s=math.inf)
    return result.error
