"""The route through a kitty split, which kitty's remote control opens."""

import os
import shutil
from typing import Any

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.splits import SplitRoute, rows_of

_SWITCHED_OFF = (
    "its remote control has no socket; add the lines `allow_remote_control socket-only` and "
    "`listen_on unix:kitty` to kitty.conf, and restart kitty"
)


class Kitty(SplitRoute):
    def place(self, settings: Settings) -> str:
        if not os.environ.get("KITTY_WINDOW_ID"):
            raise Unavailable("not inside kitty ($KITTY_WINDOW_ID is not set)")
        # Without a socket it would be controlled through the terminal, which the agent is reading.
        if not os.environ.get("KITTY_LISTEN_ON"):
            raise Unavailable(_SWITCHED_OFF)
        return f"{os.environ['KITTY_LISTEN_ON']} {os.environ['KITTY_WINDOW_ID']}"

    def rows(self) -> int:
        try:
            return rows_of(os.environ["KITTY_WINDOW_ID"], _remote("ls"), _panes)
        except Unavailable as reason:
            if str(reason).startswith("Traceback"):  # An older kitty has no words for a dead socket.
                raise Unavailable(f"nothing answers on {os.environ['KITTY_LISTEN_ON']}") from None
            raise

    def opener(self, *, split: bool) -> list[str]:
        where = "--location=hsplit" if split else "--type=tab"
        return _remote("launch", f"--match=window_id:{os.environ['KITTY_WINDOW_ID']}", where)


def _panes(frames: Any) -> list[tuple[int, int]]:
    tabs = (tab for frame in frames for tab in frame["tabs"])
    return [(pane["id"], pane["lines"]) for tab in tabs for pane in tab["windows"]]


def _remote(*words: str) -> list[str]:
    # An older kitty has no `kitten`.
    return [
        "kitten" if shutil.which("kitten") else "kitty",
        "@",
        "--to",
        os.environ["KITTY_LISTEN_ON"],
        *words,
    ]


ROUTE = Kitty()
