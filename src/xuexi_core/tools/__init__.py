"""The eye and hand tools."""

from __future__ import annotations

from xuexi_hookspecs.tools import Tool

from xuexi_core.browser import Browser
from xuexi_core.tools.answer import AnswerTools
from xuexi_core.tools.eye import EyeTools
from xuexi_core.tools.move import MoveTools
from xuexi_core.tools.pointer import PointerTools
from xuexi_core.tools.shot import ShotTool
from xuexi_core.tools.study import StudyTools


def core_tools(browser: Browser) -> list[Tool]:
    eye, shot = EyeTools(browser), ShotTool(browser)
    groups = (
        eye,
        shot,
        PointerTools(browser, shot),
        AnswerTools(browser),
        MoveTools(browser, eye),
        StudyTools(browser),
    )
    return [tool for group in groups for tool in group.tools()]
