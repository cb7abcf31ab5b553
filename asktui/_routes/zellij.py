"""The route through a floating zellij pane, and what runs in that pane."""

from __future__ import annotations

from contextlib import suppress

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute, PaneServer
from asktui._system.environment import variable
from asktui._system.programs import run_program
from asktui._system.terminal.interrupts import Interrupts

_LOWER_PART = ("-x", "2%", "-y", "32%", "--width", "96%", "--height", "66%")
_CORNER = ("-x", "75%", "-y", "0", "--width", "25%", "--height", "5")


class Zellij(PaneRoute):
    name = "zellij"

    def place(self, settings: Settings) -> str:
        if not variable("ZELLIJ_SESSION_NAME"):
            raise Unavailable("not inside zellij ($ZELLIJ_SESSION_NAME is not set)")
        return f"{variable('ZELLIJ_SESSION_NAME')} {variable('ZELLIJ_PANE_ID')}"

    def check(self, settings: Settings) -> None:
        super().check(settings)
        run_program("zellij", "action", "query-tab-names")

    def start(self, command: list[str], settings: Settings) -> None:
        how = ("--floating", "--close-on-exit", "--name", "asktui", *_LOWER_PART)
        run_program("zellij", "run", *how, "--", *command)

    def serve(self, interrupts: Interrupts, state_dir: str, queue: str, *words: str) -> None:
        _ZellijPane(queue, interrupts, state_dir).serve()


class _ZellijPane(PaneServer):
    """It floats over its caller, so for a peek it shrinks into a corner."""

    def begin_peek(self) -> str:
        self._move(*_CORNER)
        return "\nAny key goes back."

    def end_peek(self) -> None:
        self._move(*_LOWER_PART)

    def _move(self, *place: str) -> None:
        pane = variable("ZELLIJ_PANE_ID")
        with suppress(Unavailable):  # An older zellij cannot.
            run_program("zellij", "action", "change-floating-pane-coordinates", "--pane-id", pane, *place)
