"""Asks the terminal whether it is dark or light. Nothing waits for the reply, except the way out."""

import re
from time import monotonic

from asktui._system.terminal.device import Terminal

QUERY = "\x1b]11;?\x1b\\"
# Terminals answer in order, and all of them say what they are. So that reply is the last to come.
_WHAT_ARE_YOU = "\x1b[c"
_LAST_REPLY = rb"\x1b\[\?[\d;]*c"
_COLOUR = rb"\x1b\]11;rgba?:((?:[0-9a-fA-F]{1,4}/){2}[0-9a-fA-F]{1,4})[/\x07\x1b]"
_LONGEST_REPLY = 64


class Background:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._due: float | None = None  # Set while a reply is awaited.
        self._tail = b""

    def ask(self, patience: float) -> None:
        self._terminal.write(QUERY + _WHAT_ARE_YOU)
        self._due = monotonic() + patience

    def hear(self, data: bytes) -> str | None:
        """The theme that suits, if this input tells. The decoder drops the replies themselves."""
        if self._due is None:
            return None
        data = self._tail + data
        self._tail = data[-_LONGEST_REPLY:]
        if b"\x1b[?" in data and re.search(_LAST_REPLY, data):
            self._due = None
        if not (colour := b"\x1b]11;" in data and re.search(_COLOUR, data)):
            return None
        red, green, blue = (int(part, 16) / (16 ** len(part) - 1) for part in colour[1].split(b"/"))
        return "light" if 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 else "dark"

    def settle(self) -> None:
        """Take a reply that is still on its way, which the shell would get as typing."""
        terminal = self._terminal
        while self._due and (left := self._due - monotonic()) > 0:
            if terminal.gone or not terminal.in_foreground or not terminal.readable(left):
                break
            self.hear(terminal.read())
        self._due = None
