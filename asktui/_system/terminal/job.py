"""`asktui run` as a job of the person's shell, which should see no difference from the agent alone."""

from __future__ import annotations

import errno
import os
import resource
import shutil
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn

from asktui._model.text import safe
from asktui._system.terminal.interrupts import Interrupts

# As shells have them.
CANNOT_RUN = 126
_NOT_FOUND = 127
_KILLED_BY = 128  # Plus the signal's number.

_FORWARDED = (
    signal.SIGINT,
    signal.SIGTERM,
    signal.SIGHUP,
    signal.SIGQUIT,
    signal.SIGUSR1,
    signal.SIGUSR2,
    signal.SIGTSTP,
)
IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)  # A program that it starts would inherit that.


class Signalled(NamedTuple):
    continued: bool
    resized: bool
    for_the_agent: set[int]


class Job:
    def __init__(self, interrupts: Interrupts) -> None:
        self._interrupts = interrupts
        self.descriptor = interrupts.descriptor  # Readable after any signal.

    def catch_signals(self) -> None:
        self._interrupts.note(*_FORWARDED, signal.SIGWINCH, signal.SIGCONT)

    def take_signals(self) -> Signalled:
        seen = self._interrupts.take()
        return Signalled(
            continued=signal.SIGCONT in seen,
            resized=signal.SIGWINCH in seen,
            for_the_agent=seen.intersection(_FORWARDED),
        )

    def stop(self) -> None:
        """The whole job, as Ctrl+Z would have stopped it. Returns after `fg`."""
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        self._interrupts.note(signal.SIGTSTP)


def ends_the_job(number: int) -> bool:
    return number in (signal.SIGHUP, signal.SIGTERM)


def is_runnable(program: str) -> bool:
    return shutil.which(program) is not None


def become(command: Sequence[str], added_variables: Mapping[str, str] | None = None) -> NoReturn:
    """Turn this process into the command, or end it as a shell would."""
    for number in IGNORED_BY_PYTHON:
        signal.signal(number, signal.SIG_DFL)
    try:
        _execute(command, {**os.environ, **(added_variables or {})})
    except (FileNotFoundError, ValueError):  # The second is for an empty name.
        _give_up(command[0], "command not found", _NOT_FOUND)
    except OSError as error:
        _give_up(command[0], str(error.strerror).lower(), CANNOT_RUN)


def end_like(code: int) -> int:
    """The status to exit with. A negative code is a signal, and then this process dies of the same one."""
    if code >= 0:
        return code
    number = -code
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Ours would overwrite the agent's.
    with suppress(OSError):  # SIGKILL has no handler to take away.
        signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    return _KILLED_BY + number


def _execute(command: Sequence[str], environ: Mapping[str, str]) -> NoReturn:
    program, *arguments = command
    try:
        os.execvpe(program, list(command), environ)
    except OSError as error:
        if error.errno != errno.ENOEXEC:
            raise
        # A script with no `#!` line.
        os.execve("/bin/sh", ["sh", shutil.which(program) or program, *arguments], environ)


def _give_up(program: str, cause: str, status: int) -> NoReturn:
    os.write(2, f"asktui run: {safe(program)}: {cause}\n".encode(errors="replace"))
    os._exit(status)
