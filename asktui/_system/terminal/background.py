"""Asks the terminal whether it is dark or light. Nothing waits for the reply, except the way out."""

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
        import re

        data = self._tail + data
        self._tail = data[-_LONGEST_REPLY:]
        if b"\x1b[?" in data and re.search(_LAST_REPLY, data):
            self._due = None
        if b"\x1b]11;" not in data:  # Looked for first, so that typing compiles no pattern.
            return None
        colour = re.search(_COLOUR, data)
        if not colour:
            return None
        return "light" if _brightness(colour[1]) > 0.5 else "dark"

    def settle(self) -> None:
        """Take a reply that is still on its way, which the shell would get as typing."""
        terminal = self._terminal
        while self._due is not None and not terminal.gone and terminal.in_foreground:
            seconds_left = self._due - monotonic()
            if seconds_left <= 0 or not terminal.readable(seconds_left):
                break
            self.hear(terminal.read())
        self._due = None


def _brightness(colour: bytes) -> float:
    """From 0 to 1, as the eye has it. A colour is like `ffff/8000/0000`."""
    red, green, blue = map(_fraction, colour.split(b"/"))
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _fraction(digits: bytes) -> float:
    """`ff` and `ffff` are both 1."""
    return int(digits, 16) / int(b"f" * len(digits), 16)
