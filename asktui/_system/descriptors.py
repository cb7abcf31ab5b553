"""Small jobs on open pipes and terminals, for the routes."""

from __future__ import annotations

import fcntl
import os
import select
import stat
import termios

_CHUNK = 1 << 16


def close(descriptor: int) -> None:
    os.close(descriptor)


def keep_from_children(descriptor: int) -> None:
    os.set_inheritable(descriptor, False)


def read_within(descriptor: int, seconds: float) -> bytes:
    """Nothing if none comes in that time, or the other end has gone."""
    if not select.select([descriptor], [], [], seconds)[0]:
        return b""
    return os.read(descriptor, _CHUNK)


def stdin_has_more() -> bool:
    """Whether it is a pipe or a file that has not been read to its end."""
    status = os.fstat(0)
    if stat.S_ISREG(status.st_mode):
        return os.lseek(0, 0, os.SEEK_CUR) < status.st_size
    if stat.S_ISCHR(status.st_mode):
        return False
    is_still_open = not select.select([0], [], [], 0)[0]
    return is_still_open or any(fcntl.ioctl(0, termios.FIONREAD, bytes(4)))


def set_size(terminal: int, columns: int, rows: int) -> None:
    try:
        termios.tcsetwinsize(terminal, (rows, columns))
    except termios.error:  # It has closed.
        return


def wait_for_turn(file: int, identity: tuple[int, int]) -> None:
    """Processes that share a terminal and a process group lock the same byte, until they close the file."""
    fcntl.lockf(file, fcntl.LOCK_EX, 1, hash((os.getpgrp(), *identity)) % 2**31)
