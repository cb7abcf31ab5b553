"""A program on a pty of its own."""

from __future__ import annotations

import errno
import fcntl
import os
import select
import shutil
import signal
import struct
import sys
import termios
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NoReturn

from asktui._model.text import safe
from asktui._system.programs import own_command
from asktui._system.terminal.device import Terminal

_REPORT = struct.Struct("i")


class Program:
    def __init__(self, terminal: Terminal, size: bytes) -> None:
        """The pty starts with the terminal's modes. `size` is a `struct winsize`."""
        self.master, self.slave = os.openpty()
        termios.tcsetattr(self.slave, termios.TCSANOW, terminal.remember())
        os.set_blocking(self.master, False)
        self.resize(size)
        self.unsent = bytearray()  # A program that is not reading must not stop us from reading it.
        self.pid = 0

    def resize(self, size: bytes) -> None:
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def send(self, data: bytes = b"") -> None:
        self.unsent += data
        try:
            del self.unsent[: os.write(self.master, self.unsent[:4096])]
        except BlockingIOError:
            return
        except OSError:
            self.unsent.clear()

    def read(self) -> bytes | None:
        """None once nothing has the pty open any more."""
        try:
            return os.read(self.master, 1 << 16) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    def signal(self, number: int) -> None:
        """What a terminal or a shell would send to the whole job goes to its group."""
        with suppress(OSError):
            (os.killpg if number in (signal.SIGHUP, signal.SIGTSTP, signal.SIGCONT) else os.kill)(
                self.pid, number
            )

    def _in_new_session(self, work: Callable[[], None], streams: Iterable[int]) -> int:
        """Forks. The child has the pty as its terminal and as those streams, and never returns."""
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        if not (pid := os.fork()):
            try:
                for number in signal.valid_signals():
                    if callable(signal.getsignal(number)) or number in (signal.SIGPIPE, signal.SIGXFSZ):
                        signal.signal(number, signal.SIG_DFL)
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                os.setsid()
                fcntl.ioctl(self.slave, termios.TIOCSCTTY, 0)
                for stream in streams:
                    os.dup2(self.slave, stream)
                os.close(self.master)
                work()
            finally:
                os._exit(126)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return pid


class Dialogs(Program):
    """asktui itself, which shows a queue's questions until there are none."""

    def start(self, state_dir: str, queue: str) -> None:
        reading, self.replies = os.pipe()  # Apart from the pty, where a reply would mix with keys.
        os.set_blocking(self.replies, False)

        def become_dialog() -> None:
            os.set_inheritable(reading, True)
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # It has no shell to suspend to.
            os.execv(sys.executable, [*own_command(), "_under", state_dir, queue, str(reading)])

        self.pid = self._in_new_session(become_dialog, (0, 1, 2))
        os.close(self.slave)
        os.close(reading)

    def reply(self, text: str = "") -> None:
        """The dialog waits for it. One that has stopped reading holds the wrapper up only briefly."""
        data = text.encode(errors="replace") + b"\0"
        with suppress(OSError):
            while data and select.select([], [self.replies], [], 1)[1]:
                data = data[os.write(self.replies, data) :]


class Wrapped(Program):
    """A small process leads its session. Without a parent there, the kernel would discard its Ctrl+Z."""

    def start(self, command: Sequence[str], environ: Mapping[str, str], *close: int) -> None:
        self.reports, writing = os.pipe()  # Its process id, and then each status that waiting for it gives.

        def lead() -> None:
            for descriptor in (self.reports, *close):
                os.close(descriptor)
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)
            if not (pid := os.fork()):
                os.setpgid(0, 0)
                os.tcsetpgrp(self.slave, os.getpid())
                signal.signal(signal.SIGTTOU, signal.SIG_DFL)
                os.write(writing, _REPORT.pack(os.getpid()))
                become(command, environ)
            while os.WIFSTOPPED(status := os.waitpid(pid, os.WUNTRACED)[1]):
                os.write(writing, _REPORT.pack(status))
            with suppress(OSError):  # So that our own end hangs up on nothing that it left running.
                os.tcsetpgrp(self.slave, os.getpid())
            os.write(writing, _REPORT.pack(status))
            signal.pause()  # On macOS, a leader's end drops what was not read yet.

        self._leader = self._in_new_session(lead, filter(os.isatty, (0, 1, 2)))
        os.close(writing)
        self.pid = self._report() or self._leader

    def status(self) -> int:
        """As `waitpid` gave it. Call it when `reports` is readable."""
        report = self._report()
        return os.waitpid(self._leader, 0)[1] if report is None else report

    def _report(self) -> int | None:
        data = os.read(self.reports, _REPORT.size)
        return _REPORT.unpack(data)[0] if data else None


def winsize(size: tuple[int, int]) -> bytes:
    return struct.pack("4H", max(size[1], 1), size[0], 0, 0)


def become(command: Sequence[str], environ: Mapping[str, str]) -> NoReturn:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and that would be inherited.
        signal.signal(number, signal.SIG_DFL)
    try:
        try:
            os.execvpe(command[0], list(command), environ)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            os.execve("/bin/sh", ["sh", shutil.which(command[0]) or command[0], *command[1:]], environ)
    except (OSError, ValueError) as error:
        missing = isinstance(error, FileNotFoundError | ValueError)
        cause = "command not found" if missing else str(getattr(error, "strerror", "")).lower()
        os.write(2, f"asktui run: {safe(command[0])}: {cause}\n".encode(errors="replace"))
        os._exit(127 if missing else 126)
