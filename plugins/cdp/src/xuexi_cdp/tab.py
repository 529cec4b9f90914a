"""The bound tab: a session for it and for each of its cross-site frames, and what they report."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Event
from xuexi_hookspecs.errors import XuexiError

from xuexi_cdp.camera import Camera
from xuexi_cdp.frames import Frames, Node
from xuexi_cdp.requests import Requests
from xuexi_cdp.sandbox import Sandboxes
from xuexi_cdp.session import Json, Session

_PROBE_S = 0.5
# A new frame waits until it is watched, so that none of its events is missed.
_AUTO_ATTACH = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True}
_UNREADY = (
    "It may be loading, frozen, or showing a dialog that opened before xuexi attached: "
    "ask the person to look at it, or use hand_tab or hand_goto."
)


class BoundTab:
    def __init__(self, session: Session, world: str, emit: Callable[[Event], None]) -> None:
        self.id = session.target
        self.session = session
        self.frames = Frames(session, self._report)
        self.sandboxes = Sandboxes(world, self.frames, self._report)
        self.camera = Camera(self.frames, self.sandboxes)
        self.watchers: list[Callable[[Event], None]] = [emit]
        self.popup_url = ""
        """Where the latest new window is going, which its own target does not know yet."""
        self._sessions: set[Session] = set()
        self._requests = Requests(self._report)
        self._learning: dict[asyncio.Task[None], Session] = {}
        self._watch(session, running=True)
        session.post("Page.setPrerenderingAllowed", {"isAllowed": False})  # It swaps the target.

    async def ready(self, timeout: float | None = None) -> None:
        """Wait until the frames that were there before us are known."""
        while self._learning:
            if self.session in self._learning.values():
                await self.session.wait(asyncio.wait(self._learning), timeout)
            elif not (await asyncio.wait(self._learning, timeout=2))[0]:
                self._learning.clear()  # A frozen frame must not hold up the rest of the page.
        self.session.check()

    def unbind(self, fault: Callable[[], XuexiError]) -> None:
        """Stop listening. Calls that still wait get ``fault``."""
        self.watchers.clear()
        for task in self._learning:
            task.cancel()
        self._end_frames(fault)
        self.session.detach(fault)

    async def show(self) -> None:
        """Bring the tab forward if it is hidden, where it paints nothing and holds back input."""
        if await self.sandboxes.evaluate(self.id, "document.hidden"):
            await self.session.send("Page.bringToFront")

    async def answer_dialog(self, accept: bool, text: str | None) -> None:
        answer = self.frames.suggestion if text is None else text
        try:
            await self.session.send("Page.handleJavaScriptDialog", accept=accept, promptText=answer)
        except faults.RefusedError as error:
            raise XuexiError(
                "WORLD", "NO_DIALOG", "The dialog is no longer open.", faults.LOOK_AGAIN
            ) from error

    def _report(self, event: Event) -> None:
        if event.kind == "navigated":
            self._requests.abandon(lambda frame: frame == event.frame or frame not in self.frames)
        for watcher in tuple(self.watchers):
            watcher(event)

    def _watch(self, session: Session, *, running: bool) -> None:
        self._sessions.add(session)
        session.on_timeout = self._rescue
        session.on(
            {
                "Target.attachedToTarget": self._attached,
                "Inspector.targetCrashed": self._crashed,
                "Inspector.targetReloadedAfterCrash": self._revived,
                "Page.windowOpen": self._window_opened,
                "Page.fileChooserOpened": lambda *_: self._report(Event("file_chooser")),
                "detached": self._detached,
                # A page back from the back-forward cache does not announce its frames.
                "restored": lambda s, _: self._learn(s),
            }
        )
        if session is not self.session:
            session.post("Inspector.enable")
        session.post("Page.enable", {"enableFileChooserOpenedEvent": True})
        self.frames.watch(session)
        if running:
            self._learn(session)
        for part in (self.sandboxes, self._requests, self.camera):
            part.watch(session)
        if not running:
            session.post("Runtime.enable")
            session.post("Target.setAutoAttach", _AUTO_ATTACH)
            session.post("Runtime.runIfWaitingForDebugger")

    def _learn(self, session: Session) -> None:
        task = asyncio.create_task(self._read(session))
        self._learning[task] = session
        task.add_done_callback(lambda _: self._learning.pop(task, None))

    async def _read(self, session: Session) -> None:
        """Catch up with a target that was running before we listened to it."""
        with suppress(XuexiError):
            await self.frames.read(session)
            for child in session.children & self._sessions:
                if child.target not in self.frames:  # It attached before its parent was known.
                    self._learn(child)
            await session.post("Runtime.enable")
            self.camera.suspect(session)
            await session.post("Target.setAutoAttach", _AUTO_ATTACH)
            blank = [n for n in self.frames.top.walk() if n.session is session and not n.url]
            await asyncio.gather(*(self._check_blank(node) for node in blank if node.parent))

    async def _check_blank(self, node: Node) -> None:
        """A frame with no document yet is loading, unless a script is what fills it."""
        with suppress(XuexiError):
            parent = self.frames[node.parent or ""].session
            owner = await parent.post("DOM.getFrameOwner", {"frameId": node.id})
            found = await parent.post("DOM.describeNode", {"backendNodeId": owner["backendNodeId"]})
            flat = found["node"]["attributes"]
            source = dict(zip(flat[::2], flat[1::2], strict=True)).get("src", "").strip()
            if source and not source.startswith(("javascript:", "about:")) and not node.url:
                self.frames.begin(node, source, "")

    def _attached(self, parent: Session, params: Json) -> None:
        info = params["targetInfo"]
        session = Session(parent.wire, params["sessionId"], faults.frame_gone, info["targetId"])
        parent.children.add(session)
        if info["type"] != "iframe":  # A worker, which never starts if it is let go any sooner.
            session.post("Runtime.runIfWaitingForDebugger").add_done_callback(
                lambda _: parent.post("Target.detachFromTarget", {"sessionId": session.id})
            )
            return
        self.frames.place(session.target, info.get("parentFrameId", parent.target), session)
        self._watch(session, running=not params["waitingForDebugger"])

    def _detached(self, session: Session, _: Json) -> None:
        if session is self.session:
            return
        self._sessions.discard(session)
        for part in (self.frames, self.sandboxes, self.camera):
            part.release(session)
        self._requests.abandon(lambda frame: frame == session.target or frame not in self.frames)

    def _end_frames(self, fault: Callable[[], XuexiError]) -> None:
        for session in self.session.descendants():
            session.end(fault)

    def _crashed(self, session: Session, _: Json) -> None:
        if session is self.session:
            session.suspend(faults.tab_crashed)
            self._end_frames(faults.tab_crashed)
            self._report(Event("disconnected", text=str(faults.tab_crashed())))
        else:
            session.suspend(faults.frame_gone)
            self.camera.release(session)

    def _revived(self, session: Session, _: Json) -> None:
        if session is not self.session:
            session.ended = None
            session.post("Runtime.runIfWaitingForDebugger")

    def _window_opened(self, _: Session, params: Json) -> None:
        self.popup_url = params["url"]

    async def _rescue(self, session: Session) -> str:
        """After a timeout, stop a script that has held the page for all that time."""
        if self.frames.dialog:
            return "A dialog is open: answer it first."
        if session in self._learning.values():
            return _UNREADY
        if session.target in self.frames and self.frames[session.target].asked:
            return "It is still waiting for its server. Try again, or use hand_goto."
        if await _answers(session, "Runtime.evaluate", {"expression": "0"}):
            return ""
        if await _answers(session, "Runtime.terminateExecution"):
            return f"A script had frozen it and was stopped. {faults.LOOK_AGAIN}"
        return ""


async def _answers(session: Session, method: str, params: Json | None = None) -> bool:
    try:
        await session.wait(session.post(method, params), _PROBE_S)
    except XuexiError as error:
        return error.code != "TIMEOUT"
    return True


async def blank_if_crashed(session: Session) -> None:
    """Give a crashed tab a blank page. Loading its old one could send an answer a second time."""
    crashes: list[Json] = []
    session.on({"Inspector.targetCrashed": lambda _, params: crashes.append(params)})
    # The browser reports a crash at once, but only a responsive page completes the command.
    session.post("Inspector.enable")
    await session.wire.browser.send("Browser.getVersion")
    if crashes:
        await session.send("Page.navigate", url="about:blank")
