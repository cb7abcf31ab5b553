"""The two programs that `asktui run` keeps on ptys of their own: the agent, and the dialogs."""

from __future__ import annotations

import fcntl
import os
import select
import signal
import struct
import sys
import termios
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from asktui._system.programs import own_command
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.job import CANNOT_RUN, IGNORED_BY_PYTHON, become

_STREAMS = (0, 1, 2)
_REPORT = struct.Struct("i")
# A terminal or a shell would send these to every process of a job.
_FOR_THE_GROUP = (signal.SIGHUP, signal.SIGTSTP, signal.SIGCONT)
_SECONDS_TO_SAVE = 2.0
_SECONDS_TO_READ_A_REPLY = 1


def winsize(columns: int, rows: int) -> bytes:
    """A size as the kernel takes it, with no pixels."""
    return struct.pack("4H", max(rows, 1), columns, 0, 0)


class Program:
    def __init__(self, terminal: Terminal, window: bytes) -> None:
        """The pty starts with the terminal's modes. `window` is a `struct winsize`."""
        self.master, self.slave = os.openpty()
        termios.tcsetattr(self.slave, termios.TCSANOW, terminal.remember())
        os.set_blocking(self.master, False)
        self.resize(window)
        self.unsent = bytearray()  # A program that is not reading must not stop us from reading it.
        self._pid = 0

    def resize(self, window: bytes) -> None:
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, window)

    def send(self, data: bytes = b"") -> None:
        """What the pty does not take now is sent by `wait_for_input`."""
        self.unsent += data
        try:
            written = os.write(self.master, self.unsent[:4096])
        except BlockingIOError:
            return
        except OSError:
            self.unsent.clear()
        else:
            del self.unsent[:written]

    def read(self) -> bytes | None:
        """None once nothing has the pty open any more."""
        try:
            return os.read(self.master, 1 << 16) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    def signal(self, number: int) -> None:
        with suppress(OSError):
            if number in _FOR_THE_GROUP:
                os.killpg(self._pid, number)
            else:
                os.kill(self._pid, number)

    def hang_up(self) -> None:
        self.signal(signal.SIGHUP)

    def _fork_session(self, work: Callable[[], None], streams: Iterable[int]) -> int:
        """The id of a child that does the work, with the pty as its terminal and as those streams."""
        # Held back until the child has dropped our handlers, which would take its signals for ours.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        pid = os.fork()
        if pid == 0:
            try:
                _drop_signal_handlers()
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                os.setsid()
                fcntl.ioctl(self.slave, termios.TIOCSCTTY, 0)
                for stream in streams:
                    os.dup2(self.slave, stream)
                os.close(self.master)
                work()
            finally:
                os._exit(CANNOT_RUN)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return pid


class Dialogs(Program):
    """asktui itself, which shows a review, or a queue's questions until there are none."""

    def start(self, words: Sequence[str]) -> None:
        its_end, self._replies = os.pipe()  # Apart from the pty, where a reply would mix with keys.
        os.set_blocking(self._replies, False)

        def become_dialog() -> None:
            os.set_inheritable(its_end, True)
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # It has no shell to suspend to.
            os.execv(sys.executable, [*own_command(), *words, str(its_end)])

        self._pid = self._fork_session(become_dialog, _STREAMS)
        os.close(self.slave)
        os.close(its_end)

    def reply(self, text: str = "") -> None:
        """The dialog waits for it. One that has stopped reading holds the wrapper up only briefly."""
        data = text.encode(errors="replace") + b"\0"
        with suppress(OSError):
            while data:
                _, writable, _ = select.select([], [self._replies], [], _SECONDS_TO_READ_A_REPLY)
                if not writable:
                    return
                written = os.write(self._replies, data)
                data = data[written:]

    def end(self) -> None:
        """It saves its draft on a hang-up, so it is killed only when it has closed its pty or gone quiet."""
        self.hang_up()
        while True:
            readable, _, _ = select.select([self.master], [], [], _SECONDS_TO_SAVE)
            if not readable or self.read() is None:
                break
        self.signal(signal.SIGKILL)

    def reap(self) -> int:
        """Its exit code, or the negative of its signal."""
        os.close(self.master)
        os.close(self._replies)
        _, status = os.waitpid(self._pid, 0)
        return os.waitstatus_to_exitcode(status)


class Wrapped(Program):
    """The agent. Without a parent in its own session, the kernel would discard its Ctrl+Z, so it gets one:

        asktui run ── the leader of the pty's session ── the agent, in the pty's foreground

    Only the leader can wait for the agent. The pipe `reports` brings the agent's process id, and then
    each status that the leader's waiting gives.
    """

    exit_code: int | None = None  # Once it has ended: its code, or the negative of its signal.

    def start(self, command: Sequence[str], added_variables: Mapping[str, str], terminal: Terminal) -> None:
        self.reports, its_end = os.pipe()

        def lead() -> None:
            os.close(self.reports)
            os.close(terminal.descriptor)
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # Or taking the foreground would stop the taker.
            agent = os.fork()
            if agent == 0:
                os.setpgid(0, 0)
                os.tcsetpgrp(self.slave, os.getpid())
                signal.signal(signal.SIGTTOU, signal.SIG_DFL)
                os.write(its_end, _REPORT.pack(os.getpid()))
                become(command, added_variables)
            self._report_on(agent, its_end)

        # A stream that was redirected stays so.
        self._leader = self._fork_session(lead, filter(os.isatty, _STREAMS))
        os.close(its_end)
        self._pid = self._next_report() or self._leader

    def take_report(self) -> None:
        """Call it when `reports` is readable. If `exit_code` is still None, the agent has been stopped."""
        status = self._next_report()
        if status is None:  # The leader itself has died.
            _, status = os.waitpid(self._leader, 0)
        if not os.WIFSTOPPED(status):
            self.exit_code = os.waitstatus_to_exitcode(status)

    @property
    def reads_raw_keys(self) -> bool:
        """Otherwise a line feed would send a line to whatever reads there."""
        return self.exit_code is None and Terminal(self.slave).raw

    @property
    def folder(self) -> str:
        """That of the job in its foreground, which under a shell is not ours. Empty with no /proc."""
        try:
            return os.readlink(f"/proc/{os.tcgetpgrp(self.master)}/cwd")
        except OSError:
            return ""

    def resume(self) -> None:
        self.signal(signal.SIGCONT)

    def _next_report(self) -> int | None:
        data = os.read(self.reports, _REPORT.size)
        return _REPORT.unpack(data)[0] if data else None

    def _report_on(self, agent: int, pipe: int) -> None:
        """The rest of the leader's life."""
        while True:
            _, status = os.waitpid(agent, os.WUNTRACED)
            if not os.WIFSTOPPED(status):
                break
            os.write(pipe, _REPORT.pack(status))
        with suppress(OSError):  # So that our own end hangs up on nothing that it left running.
            os.tcsetpgrp(self.slave, os.getpid())
        os.write(pipe, _REPORT.pack(status))
        signal.pause()  # On macOS, a leader's end drops what was not read yet.


def wait_for_input(sources: Iterable[int], programs: Iterable[Program], seconds: float | None) -> list[int]:
    """The sources that can be read. It also returns, after sending more, if a program has made room."""
    behind = {program.master: program for program in programs if program.unsent}
    readable, writable, _ = select.select(sources, behind, [], seconds)
    for master in writable:
        behind[master].send()
    return readable


def _drop_signal_handlers() -> None:
    """A signal that was ignored when asktui started stays so, as under `nohup`."""
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)) or number in IGNORED_BY_PYTHON:
            signal.signal(number, signal.SIG_DFL)
