"""What only the person may do: give credentials, solve a CAPTCHA, sit before a camera."""

from __future__ import annotations

from attrs import frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.errors import XuexiError
from xuexi_hookspecs.page import Action
from xuexi_hookspecs.services import Host

SECRETS = {"password": "a password", "code": "a one-time code", "card": "a card number"}
THEN = "in the browser. When they have, call eye_see."


@frozen
class Personal:
    host: Host
    require_camera_watch: bool

    @hookimpl
    async def xuexi_before_action(self, action: Action) -> None:
        if action.kind in {"navigate", "open_tab", "switch_tab"} and action.text != "reload":
            return
        if action.kind != "dialog":
            await self._check_camera()
        if action.kind != "scroll" and any(t and t.captcha for t in (action.target, action.onto)):
            hint = f"Stop, and ask the person to solve it {THEN}"
            raise XuexiError("USAGE", "CAPTCHA", "This is a check for a human.", hint)
        if what := _secret_typed(action):
            hint = f"Stop, and ask the person to enter it {THEN}"
            raise XuexiError("USAGE", "NEEDS_LOGIN", f"xuexi never types {what}.", hint)

    async def _check_camera(self) -> None:
        page = self.host.page
        if "camera" not in page.capabilities:
            if self.require_camera_watch:
                message = "This driver cannot tell whether a page uses the camera."
                hint = "Tell the person: `--set rules.require_camera_watch=false` accepts that."
                raise XuexiError("USAGE", "CAMERA", message, hint)
        elif await page.camera():
            message = "This page asks for or uses the camera, so it expects the person."
            hint = "Stop, and tell the person that this page is theirs. You may only leave it."
            raise XuexiError("USAGE", "CAMERA", message, hint)


def _secret_typed(action: Action) -> str | None:
    leaving = action.chord is not None and action.chord.key in {"Tab", "Escape"}
    if action.onto and action.onto.secret:
        return SECRETS[action.onto.secret]
    if action.kind not in {"write", "text", "key"} or leaving:
        return None
    if action.target and action.target.secret:
        return SECRETS[action.target.secret]
    return "a credential" if action.area and action.area.secret else None
