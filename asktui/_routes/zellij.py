"""The route through a floating zellij pane."""

import os

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute, run_program

PLACE = ("-x", "2%", "-y", "32%", "--width", "96%", "--height", "66%")


class Zellij(PaneRoute):
    def place(self, settings: Settings) -> str:
        if not os.environ.get("ZELLIJ_SESSION_NAME"):
            raise Unavailable("not inside zellij ($ZELLIJ_SESSION_NAME is not set)")
        return f"{os.environ['ZELLIJ_SESSION_NAME']} {os.environ.get('ZELLIJ_PANE_ID')}"

    def check(self, settings: Settings) -> None:
        super().check(settings)
        run_program("zellij", "action", "query-tab-names")

    def start(self, command: list[str], settings: Settings) -> None:
        run_program(
            "zellij", "run", "--floating", "--close-on-exit", "--name", "asktui", *PLACE, "--", *command
        )


ROUTE = Zellij()
