"""The route through the `asktui run` that the caller is under."""

from __future__ import annotations

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute
from asktui._routes.posted import open_spool
from asktui._routes.wrappers import own_wrapper


class RunRoute(PaneRoute):
    def place(self, settings: Settings) -> str:
        if not (name := own_wrapper(open_spool(settings).folder)):
            raise Unavailable("not under `asktui run`")
        return name

    def queue(self, settings: Settings) -> str:
        return f"run-{self.place(settings)}"

    def start(self, command: list[str], settings: Settings) -> None:
        """The wrapper starts the dialog itself, once the person is not typing."""
        if not open_spool(settings).folder.ring(f"{self.queue(settings)}.fifo", b"."):
            raise Unavailable("it has ended")


ROUTE = RunRoute()
