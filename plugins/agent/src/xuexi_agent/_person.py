"""Stopping for the person, which happens for a login, a CAPTCHA, the camera or a limit, only."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from datetime import date
from typing import Any, Literal

from attrs import frozen
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.services import Prompt, Session
from xuexi_hookspecs.tools import Call, Result, Tool, arg

from xuexi_agent._display import Display

POLL_S = 1.0
UNATTENDED_S = 300
"""With no terminal and no screen, someone may still be at the browser, but probably is not."""
GO_ON, STOP = "Go on", "Stop the run"
PERSON_CAME = "The person has dealt with that. Look at the page again, and go on."

ON_THE_PAGE = {
    "NEEDS_LOGIN": "Please log in, in the browser. xuexi never types a password.",
    "CAPTCHA": "Please answer the CAPTCHA in the browser.",
    "CAMERA": "This page uses the camera. Please do that part yourself, then leave the page.",
}
LIMITS = {
    "CIRCUIT_OPEN": "The model seems stuck. Please look at the browser and help it on.",
    "DAILY_QUOTA": "Wait for midnight, or stop, raise the limit under `rules`, and resume.",
}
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

    async def at_login(self) -> bool:
        return bool(await self._shows("NEEDS_LOGIN"))

    async def until_mended(self, cause: XuexiError) -> None:
        """Return once the page or the person says to go on; else raise, ending the run."""
        request = ON_THE_PAGE.get(cause.code) or f"{cause.message} {LIMITS[cause.code]}"
        seen = cause.code in ON_THE_PAGE and bool(await self._shows(cause.code))
        self._session.record("waiting", text=request, code=cause.code)
        self._display.ring()
        if not await self._wait(cause.code, request, seen):
            self._session.record("pending", text=request)
            raise XuexiError("WORLD", cause.code, "Stopped while waiting for you.")
        self._display.hint("Going on.")

    async def _wait(self, code: str, request: str, seen: bool) -> bool:
        waits, limit_s = [asyncio.create_task(self._cleared(code, seen))], self._limit_s
        if self._session.person.reachable:
            waits.append(asyncio.create_task(self._told(request)))
        else:
            self._display.notice(request)
            limit_s = min(limit_s, UNATTENDED_S) if code in ON_THE_PAGE else 0
        try:
            done, _ = await asyncio.wait(waits, timeout=limit_s, return_when="FIRST_COMPLETED")
        finally:
            for wait in waits:
                wait.cancel()
            await asyncio.gather(*waits, return_exceptions=True)
        return bool(done) and all(wait.result() for wait in done)

    async def _told(self, request: str) -> bool:
        prompt = Prompt(request, (GO_ON, STOP))
        answers = await self._session.person.ask("xuexi needs you", [prompt])
        return answers is not None and STOP not in answers[0]

    async def _cleared(self, code: str, seen: bool) -> bool:
        if code in ON_THE_PAGE:
            await self._until_gone(code, seen)
        elif code == "DAILY_QUOTA":
            today = date.today()
            while date.today() == today:  # not a timer, which stands still while a laptop sleeps
                await asyncio.sleep(POLL_S)
        else:
            await asyncio.Future()  # only the person can tell
        return True

    async def _until_gone(self, code: str, seen: bool) -> None:
        """An obstacle that was never ``seen`` cannot be seen to go, so the person must say.

        It has to be gone twice running, since a page is blank between two forms.
        """
        gone = 0
        while True:
            shown = await self._shows(code)
            seen = seen or bool(shown)
            gone = gone + 1 if seen and shown is False else 0
            if gone == 2:
                return
            await asyncio.sleep(POLL_S)

    async def _shows(self, code: str) -> bool | None:
        """None while the page cannot be read, as when the person is between two pages."""
        try:
            page = self._session.page
            async with page.hold():
                if code == "CAMERA":
                    return await page.camera()
                view = await page.see()
        except XuexiError:
            return None
        if code == "CAPTCHA":
            return view.captcha
        return view.login or any(area.secret for area in view.areas)
