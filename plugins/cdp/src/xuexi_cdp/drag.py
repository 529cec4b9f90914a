"""HTML drag and drop. Left to itself, the browser hands a drag to the system's real pointer."""

from __future__ import annotations

from xuexi_hookspecs.driver import PointerStep

from xuexi_cdp.session import Json, Session


class Drag:
    def __init__(self, top: Session) -> None:
        self.cargo: Json | None = None
        """What is being dragged, once the page has begun a drag."""
        self._top = top
        self._expected = False
        self._over: Session | None = None
        top.on({"Input.dragIntercepted": self._began})

    def expect(self) -> None:
        if not self._expected:
            self._expected = True
            self._top.post("Input.setInterceptDrags", {"enabled": True})

    async def carry(self, session: Session, step: PointerStep) -> None:
        kinds = [] if session is self._over else ["dragEnter"]
        kinds += ["dragOver", "drop"] if step.kind == "up" else ["dragOver"]
        self._over = session
        for kind in kinds:
            await session.send(
                "Input.dispatchDragEvent", type=kind, x=step.x, y=step.y, data=self.cargo
            )
            await session.round_trip()
        if step.kind == "up":
            self.cargo = None

    def end(self) -> None:
        """Abandon a drag that was not dropped, and give dragging back to the person."""
        if self.cargo:
            cancel = {"type": "dragCancel", "x": 0, "y": 0, "data": self.cargo}
            (self._over or self._top).post("Input.dispatchDragEvent", cancel)
        if self._expected:
            self._top.post("Input.setInterceptDrags", {"enabled": False})
        self.cargo, self._over, self._expected = None, None, False

    def _began(self, _: Session, params: Json) -> None:
        self.cargo = params["data"]
