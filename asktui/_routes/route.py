"""What a route is, and what it gives back."""

from __future__ import annotations

from asktui._config.setting_table import Settings
from asktui._frontends.call import Call
from asktui._result.model import Result
from asktui._terminal.interrupts import Interrupts

WAYS = (
    "To fix this, the user can run `asktui inbox` in another terminal, start the agent inside tmux or "
    "zellij, or set `launcher` in asktui's config.toml."
)
CURE = f"{WAYS} `asktui doctor` tests the way."


class Asked:
    """A question that a route has taken. This one has its result already."""

    ticket = ""  # While it is open, and can be waited for.
    has_ticket = False  # Someone holds that ticket, so it outlives whoever waits now.

    def __init__(self, result: Result | None = None) -> None:
        self._result = result

    def poll(self) -> Result | None:
        return self._result

    def detach(self) -> None:
        """Stay open after this process has ended."""

    def close(self, *, delivered: bool) -> None:
        """Take it off the screen, if it is there. What was entered is kept unless it was `delivered`."""


class Route:
    def check(self, settings: Settings) -> None:
        """Raises Unavailable, with the reason, where it would not reach the person now."""

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        """Raises Unavailable, with the reason."""
        raise NotImplementedError
