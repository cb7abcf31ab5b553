"""What a process has from the shell that started it: its words, its variables, its folder and its job."""

from __future__ import annotations

import os
import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from asktui._system.terminal.interrupts import Interrupts


def bytes_of(argument: str) -> bytes:
    """A word of the command line as it was passed, before Python decoded it by the locale."""
    return os.fsencode(argument)


def variable(name: str) -> str:
    """Empty where it is not set."""
    return os.environ.get(name, "")


def variables() -> Mapping[str, str]:
    return os.environ


def working_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # It was deleted.
        return "?"


def from_working_folder(path: str) -> str:
    return os.path.abspath(path)


def path_exists(path: str) -> bool:
    return os.path.exists(path)


def checkout_root() -> str | None:
    """The top of the git checkout that holds the working folder. Raises OSError if that was deleted."""
    folder = os.getcwd()
    while not os.path.exists(os.path.join(folder, ".git")):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return folder


def random_name() -> str:
    return os.urandom(4).hex()


def process_id() -> int:
    return os.getpid()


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
