"""The route through this process's own terminal."""

from __future__ import annotations

import fcntl
import os
import select
import stat
import termios

from asktui._drivers.call import Call, Host
from asktui._drivers.present import present
from asktui._files.folder import Folder
from asktui._model import Result, Unavailable
from asktui._terminal.device import Terminal
from asktui._terminal.interrupts import Interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._drivers.present import Deliver


def ask_here(call: Call, interrupts: Interrupts, deliver: Deliver) -> Result:
    """Raises Unavailable unless the terminal is ours to take."""
    terminal, turn = Terminal.find(), None
    try:
        turn = interrupts.blocking(lambda: _wait_for_turn(call.settings.state_dir))
        check_free(terminal, insist=call.settings.via != "auto")
        return present(call, terminal, interrupts, Host(), deliver)
    finally:
        os.close(terminal.descriptor)
        if turn is not None:
            os.close(turn)


def check_free(terminal: Terminal, *, insist: bool = False) -> None:
    if not terminal.in_foreground or (not insist and terminal.of_another_session):
        raise Unavailable("another program is in the terminal's foreground")
    if terminal.raw and not insist:
        raise Unavailable("another program is reading the terminal")


def stdin_is_piped() -> bool:
    """Whether replies could come from it: a pipe or a file, which the request has not used up."""
    status = os.fstat(0)
    if stat.S_ISREG(status.st_mode):
        return os.lseek(0, 0, os.SEEK_CUR) < status.st_size
    if stat.S_ISCHR(status.st_mode):
        return False
    return not select.select([0], [], [], 0)[0] or any(fcntl.ioctl(0, termios.FIONREAD, bytes(4)))


def _wait_for_turn(state_dir: str) -> int | None:
    """Calls that share a terminal share its foreground process group, so they lock that byte of one file."""
    try:
        lock = Folder(state_dir, "questions").open("terminal.lock", os.O_RDWR | os.O_CREAT)
        fcntl.lockf(lock, fcntl.LOCK_EX, 1, os.getpgrp())
    except OSError:
        return None  # Asking matters more than queueing.
    return lock
