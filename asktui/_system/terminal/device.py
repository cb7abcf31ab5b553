"""The person's terminal. Whatever `enter` switches on, `leave` switches off."""

from __future__ import annotations

import codecs
import fcntl
import os
import select
import sys
import termios
from collections.abc import Callable

from asktui._model.result.result import Unavailable
from asktui._system.config.loading import locale_codeset

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any
else:
    import _signal as signal  # The same, without the enums that are slow to make.

_PENDIN = getattr(termios, "PENDIN", 0)  # macOS sets it when line mode comes back.
_TIOCGDEV = 0x80045432
# Places in what `tcgetattr` gives.
_IFLAG = 0
_OFLAG = 1
_LFLAG = 3
_CC = 6

# For terminals with no alternate screen.
# In two parts, since erasing from the top would save it all as history.
_ERASE = "\x1b[2H\x1b[J\x1b[H\x1b[2K"
_MAY_HAVE_ONE_SCREEN = ("screen", "linux", "vt")
# Alternate screen and no auto-wrap. kitty keeps its key mode per screen, so that comes and goes with it:
# flags 1 and 4 tell keys apart and give their Latin place. Terminals ignore the modes that they lack.
_SCREEN_ON = "\x1b[?1049h\x1b[?7l\x1b[>5u"
_SCREEN_OFF = f"\x1b[<u\x1b[0m{_ERASE}\x1b[?7h\x1b[?1049l\x1b[?25h"
# Bracketed paste, focus reports and modifyOtherKeys. A few old terminals take the last for a style.
_INPUT_ON = "\x1b[?2004h\x1b[?1004h\x1b[>4;2m\x1b[0m"
_INPUT_OFF = "\x1b[>4m\x1b[0m\x1b[?1004l\x1b[?2004l"
# Presses, drags, and coordinates as numbers.
_MOUSE_ON = "\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_MOUSE_OFF = "\x1b[?1006l\x1b[?1002l\x1b[?1000l"


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.gone = False
        self.encoding = _encoding()
        self._found: list[Any] | None = None  # The modes to put back, while ours are set.
        self._original: list[Any] | None = None
        self._input_off = ""
        self._on_screen = False

    @classmethod
    def find(cls) -> Terminal:
        """A standard stream that is a terminal, else the process's own. Raises Unavailable."""
        for stream in (0, 2, 1):
            if os.isatty(stream):
                try:
                    # Opened afresh, as the stream may be one-way or non-blocking.
                    return cls(os.open(os.ttyname(stream), os.O_RDWR | os.O_NOCTTY))
                except OSError:
                    continue
        try:
            return cls(os.open("/dev/tty", os.O_RDWR | os.O_NOCTTY))
        except OSError:
            if os.isatty(0):
                return cls(os.dup(0))
            raise Unavailable("this process has no terminal") from None

    @property
    def in_foreground(self) -> bool:
        try:
            return os.tcgetpgrp(self.descriptor) == os.getpgrp()
        except OSError:  # It was handed to us, and is not our controlling terminal.
            return True

    @property
    def of_another_session(self) -> bool:
        """A detached process may still hold its parent's terminal as a stream."""
        try:
            os.tcgetpgrp(self.descriptor)
        except OSError:
            from asktui._system.processes import is_controlling

            return is_controlling(self.descriptor)
        return False

    @property
    def identity(self) -> tuple[int, int]:
        """Tells it from other terminals, even in sandboxes, where process ids repeat."""
        try:
            # As /dev/tty, every terminal has the same number, so Linux is asked for the real one.
            number = int.from_bytes(fcntl.ioctl(self.descriptor, _TIOCGDEV, bytes(4)), sys.byteorder)
            return number, os.stat("/dev/pts").st_dev
        except OSError:
            from asktui._system.processes import device_behind

            return device_behind(self.descriptor), 0

    @property
    def raw(self) -> bool:
        """A raw terminal is being read by another program, which would get half of the keys."""
        return not termios.tcgetattr(self.descriptor)[_LFLAG] & termios.ICANON

    @property
    def changed(self) -> bool:
        """Whether its modes are no longer those that were remembered."""
        try:
            now = termios.tcgetattr(self.descriptor)
            then = list(self.remember())
        except termios.error:
            return False
        now[_LFLAG] |= _PENDIN
        then[_LFLAG] |= _PENDIN
        return now != then

    def size(self) -> tuple[int, int]:
        """A terminal that was never told its size reports 0×0, and is taken for the classic one."""
        try:
            columns, rows = os.get_terminal_size(self.descriptor)
        except OSError:
            columns = rows = 0
        return (columns, rows) if columns or rows else (80, 24)

    def window(self) -> bytes:
        """Its size as the kernel has it, pixels included."""
        try:
            return fcntl.ioctl(self.descriptor, termios.TIOCGWINSZ, bytes(8))
        except OSError:
            return bytes(8)

    def remember(self) -> list[Any]:
        """The modes to go back to. Read only once: after a suspension, they may be the shell's own."""
        if self._original is None:
            self._original = termios.tcgetattr(self.descriptor)
        return self._original

    def recover(self) -> None:
        """Tidy up after a process that was killed while it had the terminal."""
        self._found = self.remember()
        # It may not have been on the alternate screen, so nothing is erased.
        self._input_off = _INPUT_OFF + _MOUSE_OFF + _SCREEN_OFF.replace(_ERASE, "")
        self.leave()

    def enter(self, *, mouse: bool) -> None:
        self._change_modes(_make_raw)
        input_on = _INPUT_ON
        self._input_off = _INPUT_OFF
        if mouse:
            input_on += _MOUSE_ON
            self._input_off += _MOUSE_OFF
        self.show_screen(True)
        self.write(input_on)

    def pass_everything(self) -> None:
        """For a program on another pty, whose own modes decide what becomes of each byte."""

        def change(modes: list[Any]) -> None:
            _make_raw(modes)
            modes[_IFLAG] &= ~(termios.BRKINT | termios.PARMRK)
            modes[_OFLAG] &= ~termios.OPOST

        self._change_modes(change)

    def show_screen(self, ours: bool) -> bool:
        """Whether that is a change."""
        if ours == self._on_screen:
            return False
        self._on_screen = ours
        self.write(_SCREEN_ON if ours else _SCREEN_OFF)
        if ours and os.environ.get("TERM", "").startswith(_MAY_HAVE_ONE_SCREEN):
            _, rows = self.size()
            self.write("\n" * rows)  # So that what it shows goes to its history, and is not drawn over.
        return True

    def read_lines(self, *, echo: bool) -> None:
        def change(modes: list[Any]) -> None:
            modes[_IFLAG] |= termios.ICRNL
            modes[_IFLAG] &= ~termios.IXON  # Ctrl+S would hold up every caller.
            modes[_LFLAG] |= termios.ICANON | termios.ISIG
            if echo:
                modes[_LFLAG] |= termios.ECHO
            else:
                modes[_LFLAG] &= ~termios.ECHO

        self._change_modes(change)

    def unfinished_line(self) -> bytes:
        """What was typed since the last Enter. Leaving line mode hands it over."""
        self._change_modes(_make_raw)
        return self.read() if self.readable(0) else b""

    def leave(self, *, keep_input: bool = False) -> None:
        # Blocked, or being in the background would stop us halfway.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTTOU})
        try:
            self.write(self._input_off)
            self._input_off = ""
            self.show_screen(False)
            if self._found:
                if not keep_input:
                    # Keys and reports still on their way were meant for us, not for the shell.
                    termios.tcflush(self.descriptor, termios.TCIFLUSH)
                termios.tcsetattr(self.descriptor, termios.TCSANOW, self._found)
        except termios.error:
            self.gone = True
        finally:
            self._found = None
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def readable(self, seconds: float) -> bool:
        return bool(select.select([self.descriptor], [], [], seconds)[0])

    def read(self) -> bytes:
        try:
            data = os.read(self.descriptor, 1 << 16)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data:
            self.gone = True
        return data

    def write(self, text: str) -> None:
        self.write_bytes(text.encode(self.encoding, "replace"))

    def write_bytes(self, data: bytes) -> None:
        try:
            write_all(self.descriptor, data)
        except OSError:
            self.gone = True

    def _change_modes(self, change: Callable[[list[Any]], None]) -> None:
        try:
            original = self.remember()
            modes = list(original)
            modes[_CC] = list(original[_CC])
            change(modes)
            termios.tcsetattr(self.descriptor, termios.TCSANOW, modes)
            self._found = original
        except termios.error:
            self.gone = True


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        try:
            written = os.write(descriptor, rest)
            rest = rest[written:]
        except BlockingIOError:
            select.select([], [descriptor], [])


def _make_raw(modes: list[Any]) -> None:
    modes[_IFLAG] &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.IGNCR | termios.ISTRIP)
    modes[_LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
    # A read returns as soon as there is one byte.
    modes[_CC][termios.VMIN] = 1
    modes[_CC][termios.VTIME] = 0


def _encoding() -> str:
    """The C locale says nothing of the terminal, which by now nearly always speaks UTF-8."""
    codeset = locale_codeset()
    if codeset in ("", "utf8", "ascii"):
        return "utf-8"
    try:
        return codecs.lookup(codeset.replace("iso8859", "iso8859-")).name
    except LookupError:
        return "ascii"
