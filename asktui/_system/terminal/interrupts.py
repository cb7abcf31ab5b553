"""Signals, turned into facts that the dialog looks at when it is ready to."""

from __future__ import annotations

import _thread
import fcntl
import os
import select
import stat
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import TypeVar

    from asktui._model.result.result import Status

    T = TypeVar("T")
else:
    import _signal as signal  # The same, without the enums that are slow to make.


class Interrupted(BaseException):
    def __init__(self, status: Status) -> None:
        self.status = status


class Interrupts:
    """Owns the process's signals. Nothing is broken off halfway, except inside `blocking`."""

    def __init__(self, *, handle: bool = True) -> None:
        """Without `handle`, signals keep their default actions, for a process that has nothing to restore."""
        self.status: Status | None = None  # Set once a signal asks for the end.
        self.seen: set[int] = set()
        self.descriptor, self._wake = os.pipe()  # Readable after any signal.
        os.set_blocking(self.descriptor, False)
        os.set_blocking(self._wake, False)
        self._blocking = False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            signal.signal(number, self._end if handle else signal.SIG_DFL)

    def note(self, *numbers: int) -> None:
        """From now on, add these signals to `seen`."""
        for number in numbers:
            signal.signal(number, self._note)

    def take(self) -> set[int]:
        """The signals that have come since the last time."""
        try:
            os.read(self.descriptor, 4096)
        except BlockingIOError:
            return set()
        seen = self.seen
        self.seen = set()
        return seen

    def blocking(self, work: Callable[[], T]) -> T:
        """Do something that may wait for ever. A signal, earlier ones included, raises Interrupted."""
        self._blocking = True
        try:
            if self.status:
                raise Interrupted(self.status)
            return work()
        finally:
            self._blocking = False

    def sleep(self, seconds: float) -> None:
        self.blocking(lambda: select.select([], [], [], seconds))

    def watch_reader(self, descriptor: int) -> None:
        """Treat it as a hang-up when nobody can read this pipe or socket any more."""
        try:
            mode = os.fstat(descriptor).st_mode
        except OSError:
            return
        if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            _start_deaf_thread(_wait_for_hang_up, descriptor, _thread.get_ident())

    def _end(self, number: int, _: object) -> None:
        if self.status is None:
            self.status = "cancelled" if number == signal.SIGINT else "dismissed"
        self._note(number, None)
        if self._blocking:
            self._blocking = False
            raise Interrupted(self.status)

    def _note(self, number: int, _: object) -> None:
        self.seen.add(number)
        try:
            os.write(self._wake, b".")
        except BlockingIOError:
            return


def ignore_suspension() -> None:
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)


class JobControl:
    """Ctrl+Z, `fg` and a resized terminal, for a dialog that has to tidy up or draw again after them."""

    def __init__(self, interrupts: Interrupts) -> None:
        self._interrupts = interrupts
        # Inside `$(…)` a shell ignores SIGTSTP, as there would be no job for `fg`. A stop would hang it.
        self.can_suspend = signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN
        self._signals = [signal.SIGWINCH, signal.SIGCONT]
        if self.can_suspend:
            self._signals.append(signal.SIGTSTP)
        self._seen: set[int] = set()

    def catch_signals(self) -> None:
        self._interrupts.note(*self._signals)

    def release_signals(self) -> None:
        for number in self._signals:
            signal.signal(number, signal.SIG_DFL)

    def catch_continuation(self) -> None:
        self._interrupts.note(signal.SIGCONT)

    def release_continuation(self) -> None:
        signal.signal(signal.SIGCONT, signal.SIG_DFL)

    def take_signals(self) -> None:
        """The two properties below tell of those that have come since the last time."""
        self._seen = self._interrupts.take()

    @property
    def is_told_to_suspend(self) -> bool:
        return signal.SIGTSTP in self._seen

    @property
    def was_continued(self) -> bool:
        return signal.SIGCONT in self._seen

    def suspend(self) -> None:
        """The whole job, as the key would have stopped it. Returns after `fg` or `bg`."""
        os.killpg(0, signal.SIGTSTP)


def _start_deaf_thread(work: Callable[..., None], *arguments: object) -> None:
    """Start a thread that takes no signal, so that each one interrupts the main thread's wait."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, range(1, 32))
    try:
        _thread.start_new_thread(work, arguments)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _wait_for_hang_up(descriptor: int, main_thread: int) -> None:
    """With `select`, since some builds of Python for macOS have no `poll`.

    The writing end of a pipe is readable only once its reader has gone. A socket has to be tried.
    """
    status = os.fstat(descriptor)
    is_pipe = stat.S_ISFIFO(status.st_mode)
    if is_pipe and fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_RDWR:
        return  # We are a reader ourselves.
    # There, only a named pipe is on a device. It is made of sockets, and is readable while it holds data.
    is_named_on_macos = is_pipe and sys.platform == "darwin" and status.st_dev != 0
    try:
        if not is_named_on_macos:
            select.select([descriptor], [], [])
        if is_named_on_macos or not is_pipe:
            _try_until_it_fails(descriptor)
    except OSError:
        pass
    signal.pthread_kill(main_thread, signal.SIGHUP)


def _try_until_it_fails(descriptor: int) -> None:
    while True:
        os.write(descriptor, b"")  # It fails once the peer has gone.
        time.sleep(0.25)
