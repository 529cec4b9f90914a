"""The bound tab's frames and their navigations, kept in memory from events."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator

from attrs import define, field
from xuexi_hookspecs import faults
from xuexi_hookspecs.driver import Event, Frame

from xuexi_cdp.session import Json, Session

_DOUBT_S = 1.0
"""Nothing reports that a navigation which a page asked for never started, and one that the browser
calls over may yet be reported as arrived."""
_SAME_DOCUMENT = ("sameDocument", "historySameDocument")


@define(eq=False)
class Node:
    id: str
    parent: str | None
    session: Session
    url: str = ""
    asked: str | None = None
    """The address of a document that has not arrived yet."""
    loader: str | None = None
    """Names that navigation, once the browser has started it."""
    busy: bool = False
    """The host has been told of a navigation and is owed ``loaded``."""
    traversing: bool = False
    """Its latest navigation is a step through the tab's history."""
    doubt: asyncio.TimerHandle | None = None
    children: dict[str, Node] = field(factory=dict)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children.values():
            yield from child.walk()


class Frames:
    def __init__(self, top: Session, emit: Callable[[Event], None]) -> None:
        self.top = Node(top.target, None, top)
        self.dialog = False
        """A JavaScript dialog is open."""
        self.suggestion = ""
        """The text that its field starts with."""
        self._nodes = {self.top.id: self.top}
        self._emit = emit

    def __getitem__(self, frame: str) -> Node:
        self.top.session.check()
        if frame not in self._nodes:
            raise faults.frame_gone()
        return self._nodes[frame]

    def __contains__(self, frame: str) -> bool:
        return frame in self._nodes

    def list(self) -> list[Frame]:
        self.top.session.check()
        return [
            Frame(n.id, n.parent, n.url or n.asked or "", n.id == n.session.target, bool(n.asked))
            for n in self.top.walk()
            if not n.session.ended
        ]

    def watch(self, session: Session) -> None:
        session.on(
            {
                "Page.frameAttached": self._attached,
                "Page.frameDetached": self._detached,
                "Page.frameRequestedNavigation": self._requested,
                "Page.frameStartedNavigating": self._started,
                "Page.frameNavigated": self._navigated,
                "Page.documentOpened": self._opened,
                "Page.navigatedWithinDocument": self._moved,
                "Page.frameStoppedLoading": self._stopped,
                "Network.loadingFailed": self._failed,
                "Page.javascriptDialogOpening": self._dialog_opened,
                "Page.javascriptDialogClosed": self._dialog_closed,
            }
        )

    def read(self, session: Session) -> asyncio.Future[Json]:
        """Learn the frames that a session had before we listened."""
        return session.post(
            "Page.getFrameTree", then=lambda reply: self._adopt(session, reply["frameTree"])
        )

    def place(self, frame: str, parent: str | None, session: Session) -> Node | None:
        """Note a frame, or its move to another process. None if its parent is unknown."""
        if node := self._nodes.get(frame):
            node.session = session
        elif parent in self._nodes:
            node = self._nodes[frame] = Node(frame, parent, session)
            self._nodes[parent].children[frame] = node
        return node

    def release(self, session: Session) -> None:
        """A frame's process has let it go: it was removed, or is moving to its parent's."""
        node = self._nodes.get(session.target)
        if node and node.parent and node.session is session:
            self._drop_children(node)
            node.session = home = self._nodes[node.parent].session

            # A frame of an outgoing page can be announced late, and its removal never is.
            def verify(owner: asyncio.Future[Json]) -> None:
                if owner.exception() and node.session is home:
                    self._remove(node)

            home.post("DOM.getFrameOwner", {"frameId": node.id}).add_done_callback(verify)

    def _adopt(self, session: Session, tree: Json) -> None:
        frame = tree["frame"]
        if node := self.place(frame["id"], frame.get("parentId"), session):
            node.url = _address(frame) or node.url
            for child in tree.get("childFrames", ()):
                self._adopt(session, child)

    def _attached(self, session: Session, params: Json) -> None:
        if params["frameId"] not in self._nodes:  # Its own process may have been heard first.
            self.place(params["frameId"], params["parentFrameId"], session)

    def _detached(self, _: Session, params: Json) -> None:
        node = self._nodes.get(params["frameId"])
        if node and params.get("reason") != "swap":
            self._remove(node)

    def _remove(self, node: Node) -> None:
        if node.parent and self._nodes.get(node.id) is node:
            del self._nodes[node.parent].children[node.id]
            self._drop(node)

    def _drop(self, node: Node) -> None:
        self._drop_children(node)
        del self._nodes[node.id]
        self._finish(node)

    def _drop_children(self, node: Node) -> None:
        while node.children:
            self._drop(node.children.popitem()[1])

    def _requested(self, _: Session, params: Json) -> None:
        node = self._nodes.get(params["frameId"])
        in_place = params["disposition"] == "currentTab"
        url = params["url"]
        if node and in_place and url != node.asked and not url.startswith("javascript:"):
            self.begin(node, url, None)
            self._doubt(node)

    def _doubt(self, node: Node) -> None:
        """End the navigation unless more is heard of it."""
        node.loader = None
        if node.doubt:
            node.doubt.cancel()
        node.doubt = asyncio.get_running_loop().call_later(_DOUBT_S, self._give_up, node)

    def _give_up(self, node: Node) -> None:
        if node.asked and node.loader is None and not node.session.ended:
            if self.dialog:
                self._doubt(node)
            else:
                self._finish(node)

    def _started(self, _: Session, params: Json) -> None:
        node = self._nodes.get(params["frameId"])
        if node is None:
            return
        node.traversing = params["navigationType"].startswith(("history", "restore"))
        if params["navigationType"] not in _SAME_DOCUMENT:
            self.begin(node, params["url"], params["loaderId"])

    def begin(self, node: Node, url: str, loader: str | None) -> None:
        known = node.asked == url
        node.asked, node.loader, node.busy = url, loader, True
        if not known:
            self._emit(Event("navigating", node.id, url=url))

    def _navigated(self, session: Session, params: Json) -> None:
        frame = params["frame"]
        node = self.place(frame["id"], frame.get("parentId"), session)
        if node is None:
            return
        node.url, node.asked, node.loader, node.busy = _address(frame), None, None, True
        self._drop_children(node)
        self._emit(Event("navigated", node.id, url=node.url))
        if params.get("type") == "BackForwardCacheRestore":
            session.handle("restored", params)
            self._finish(node)

    def _opened(self, _: Session, params: Json) -> None:
        if node := self._nodes.get(params["frame"]["id"]):  # document.open ends a navigation.
            node.url = _address(params["frame"])
            self._finish(node)

    def _moved(self, _: Session, params: Json) -> None:
        if node := self._nodes.get(params["frameId"]):
            node.url = params["url"]
            self._emit(Event("url_changed", node.id, url=node.url))
            if node.asked == node.url and node.loader is None:
                self._finish(node)

    def _stopped(self, session: Session, params: Json) -> None:
        node = self._nodes.get(params["frameId"])
        if node is None or node.session is not session:
            return
        if node.asked:
            self._doubt(node)
        else:
            node.busy = True  # The load may have begun before we attached.
            self._finish(node)

    def _failed(self, _: Session, params: Json) -> None:
        if params["type"] == "Document" and params.get("canceled"):
            for node in [n for n in self._nodes.values() if n.loader == params["requestId"]]:
                self._finish(node)

    def _finish(self, node: Node) -> None:
        owed = node.busy
        node.asked, node.loader, node.busy = None, None, False
        if owed:
            self._emit(Event("loaded", node.id))

    def _dialog_opened(self, _: Session, params: Json) -> None:
        self.dialog, self.suggestion = True, params.get("defaultPrompt", "")
        self._emit(Event("dialog", id=params["type"], text=params["message"]))

    def _dialog_closed(self, *_: object) -> None:
        self.dialog = False
        self._emit(Event("dialog_closed"))


def _address(frame: Json) -> str:
    """Empty while the frame still holds its initial blank document."""
    url: str = frame.get("unreachableUrl") or frame["url"] + frame.get("urlFragment", "")
    return "" if url == ":" else url
