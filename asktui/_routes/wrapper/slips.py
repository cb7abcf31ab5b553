"""Keeps a doubled key from the agent, when its first press has closed a dialog.

There, Enter would send what the prompt holds, and Esc or Ctrl+C would stop the agent or clear its prompt.
"""

import re
from math import inf

from asktui._routes.wrapper.review_key import NOT_TYPED, name_of

_WAYS_OUT = ("enter", "escape", "ctrl+c")
_TOO_SOON = 0.4  # Seconds. Nobody has read the agent's screen again by then.


class Slips:
    def __init__(self) -> None:
        self._until = -inf

    def expect(self, now: float) -> None:
        self._until = now + _TOO_SOON

    def without(self, data: bytes, now: float) -> bytes:
        """A key that is held down stays out. Whoever types anything is back at the prompt."""
        if now >= self._until:
            return data
        if NOT_TYPED.sub(b"", data):
            self._until = -inf
            return data
        kept = NOT_TYPED.sub(_unless_way_out, data)
        if kept != data:
            self.expect(now)
        return kept


def _unless_way_out(key: re.Match[bytes]) -> bytes:
    return b"" if name_of(key[0]) in _WAYS_OUT else key[0]
