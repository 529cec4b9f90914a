"""Stopping for the person, which happens for a login, a CAPTCHA, the camera or a limit, only."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any, Literal

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Prompt, Session
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_agent._display import Display

POLL_S = 1.0
GO_ON, STOP = "Go on", "Stop the run"
PERSON_CAME = "The person has dealt with that. Look at the page again, and go on."

ON_THE_PAGE = {
    "NEEDS_LOGIN": "Please log in, in the browser. xuexi never types a password.",
    "CAPTCHA": "Please answer the CAPTCHA in the browser.",
    "CAMERA": "This page uses the camera. Please do that part yourself, then leave the page.",
}
LIMITS = frozenset({"CIRCUIT_OPEN", "DAILY_QUOTA"})
_REASONS = {"login": "NEEDS_LOGIN", "captcha": "CAPTCHA", "camera": "CAMERA"}


@frozen
class CallPerson:
    reason: Literal["login", "captcha", "camera"] = arg()


async def _kept_by_the_agent(call: Call, arguments: CallPerson) -> Result:
    raise NotImplementedError("the agent answers this itself")


CALL_PERSON = Tool(
    "call_person",
    "Wait for the person to deal with a login, CAPTCHA or camera check that blocks this page. "
    "Anything else goes in hand_note, tag pending.",
    CallPerson,
    _kept_by_the_agent,
)


def needs_person(error: XuexiError) -> bool:
    return error.code in ON_THE_PAGE or error.code in LIMITS


class Waiting:
    def __init__(self, session: Session, display: Display, limit_s: float) -> None:
        self._session = session
        self._display = display
        self._limit_s = limit_s

    async def called(self, arguments: Mapping[str, Any]) -> Result:
        """The model asks for the person. The page has to bear it out."""
        reason = self._session.structure(arguments, CallPerson, CALL_PERSON.name).reason
        code = _REASONS[reason]
        if not await self._shows(code):
            return Result(
                f"The page shows no {reason} check, so the person was not called. Bring it up "
                "first, or else note it as pending and go on with what you can do."
            )
        await self.until_mended(XuexiError("WORLD", code, ON_THE_PAGE[code]))
        return Result(PERSON_CAME)

    async def until_mended(self, cause: XuexiError) -> None:
        """Return once the page or the person says to go on; else raise, ending the run."""
        request = ON_THE_PAGE.get(cause.code, cause.message)
        self._session.record("waiting", text=request, code=cause.code)
        self._display.ring()
        self._display.notice(request)
        waits = [asyncio.create_task(self._told(cause)), asyncio.create_task(self._cleared(cause))]
        try:
            done, _ = await asyncio.wait(
                waits, timeout=self._limit_s, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            for wait in waits:
                wait.cancel()
            await asyncio.gather(*waits, return_exceptions=True)
        if not (done and all(wait.result() for wait in done)):
            self._session.record("pending", text=request)
            raise XuexiError("WORLD", cause.code, request)
        self._display.hint("Going on.")

    async def _told(self, cause: XuexiError) -> bool:
        person = self._session.person
        if not person.reachable:
            return await _never() if cause.code in ON_THE_PAGE else False
        intro = ON_THE_PAGE.get(cause.code, cause.message)
        answers = await person.ask("xuexi needs you", [Prompt(intro, (GO_ON, STOP))])
        return answers is not None and STOP not in answers[0]

    async def _cleared(self, cause: XuexiError) -> bool:
        """Watch the obstacle come and go. Twice gone, since a page is blank between two forms."""
        if cause.code in LIMITS:
            return await _never()
        seen, gone = False, 0
        while gone < 2:
            shown = await self._shows(cause.code)
            seen = seen or bool(shown)
            gone = gone + 1 if seen and shown is False else 0
            await asyncio.sleep(POLL_S)
        return True

    async def _shows(self, code: str) -> bool | None:
        """None while the page cannot be read, as when the person is between two pages."""
        page = self._session.page
        try:
            async with page.hold():
                if code == "CAMERA":
                    return await page.camera()
                view = await page.see()
        except XuexiError:
            return None
        if code == "CAPTCHA":
            return view.captcha
        return view.login or any(area.secret for area in view.areas)


async def _never() -> bool:
    return await asyncio.Future()
