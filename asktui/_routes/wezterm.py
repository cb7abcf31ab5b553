"""The route through a WezTerm split."""

import os
import shutil

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.splits import SplitRoute, rows_of


class WezTerm(SplitRoute):
    def place(self, settings: Settings) -> str:
        if not os.environ.get("WEZTERM_PANE"):
            raise Unavailable("not inside WezTerm ($WEZTERM_PANE is not set)")
        return f"{os.environ.get('WEZTERM_UNIX_SOCKET')} {os.environ['WEZTERM_PANE']}"

    def rows(self) -> int:
        return rows_of(
            os.environ["WEZTERM_PANE"],
            _remote("list", "--format", "json"),
            lambda panes: ((pane["pane_id"], pane["size"]["rows"]) for pane in panes),
        )

    def opener(self, *, split: bool) -> list[str]:
        how = ["split-pane", "--bottom"] if split else ["spawn"]
        return _remote(*how, "--pane-id", os.environ["WEZTERM_PANE"])


def _remote(*words: str) -> list[str]:
    # The folder of a macOS application is seldom on PATH.
    program = shutil.which("wezterm", path=os.environ.get("WEZTERM_EXECUTABLE_DIR")) or "wezterm"
    # Otherwise, with its window gone, it would start a server whose panes nobody sees.
    return [program, "cli", "--no-auto-start", *words]


ROUTE = WezTerm()
