"""Reading back what the journal shows. The notebook keeps it, and a preset may leave that out."""

from __future__ import annotations

import secrets
import time
from collections.abc import Mapping
from typing import Any

from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import untrusted
from xuexi_hookspecs.services import Session
from xuexi_hookspecs.tools import Result


def new_run_id() -> str:
    return f"run-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"


async def summary(session: Session) -> Mapping[str, Any] | None:
    result = await _ask(session)
    return result.data if result else None


async def so_far(session: Session) -> str:
    """An account of the run, for a model that does not remember it."""
    result = await _ask(session)
    return f"The work so far:\n{untrusted(result.text, 'journal')}" if result else ""


async def _ask(session: Session) -> Result | None:
    try:
        return await session.use("run_summary", {})
    except XuexiError as error:
        if error.code != "UNKNOWN_TOOL":
            session.person.tell(f"The journal cannot be read: {error}")
        return None
