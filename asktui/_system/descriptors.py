"""Jobs on the standard streams, and on open pipes and terminals."""

from __future__ import annotations

import fcntl
import os
import select
import stat
import sys
import termios

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from typing import NoReturn

STDIN = 0
STDOUT = 1
STDERR = 2
_CHUNK = 1 << 16


def fill_closed_streams() -> None:
    """Or the next file opened would take a stream's number.

    A new descriptor gets the lowest free number, so going in order puts each stand-in in its place.
    """
    if _is_closed(STDIN):
        os.open(os.devnull, os.O_RDWR)
    if _is_closed(STDOUT):
        # A pipe that nobody reads, so that an answer written there counts as not delivered.
        reader, writer = os.pipe()
        os.dup2(writer, reader)
        os.close(writer)
    if _is_closed(STDERR):
        os.open(os.devnull, os.O_RDWR)


def _is_closed(stream: int) -> bool:
    try:
        os.fstat(stream)
    except OSError:
        return True
    return False


def flush_and_exit(status: int) -> NoReturn:
    """At once. Taking the interpreter apart would keep the caller waiting for nothing."""
    for stream in (sys.stdout, sys.stderr):
        if stream is None:
            continue
        try:
            stream.flush()
        except OSError:
            continue
    os._exit(status)


def is_terminal(descriptor: int) -> bool:
    return os.isatty(descriptor)


def columns_of(terminal: int) -> int:
    return os.get_terminal_size(terminal).columns


def close(descriptor: int) -> None:
    os.close(descriptor)


def keep_from_children(descriptor: int) -> None:
    os.set_inheritable(descriptor, False)


def is_readable_within(descriptor: int, seconds: float) -> bool:
    """Its end counts too."""
    return bool(select.select([descriptor], [], [], seconds)[0])


def read_within(descriptor: int, seconds: float) -> bytes:
    """Nothing if none comes in that time, or the other end has gone."""
    if not is_readable_within(descriptor, seconds):
        return b""
    return os.read(descriptor, _CHUNK)


def new_event_loop() -> AbstractEventLoop:
    """One that can watch /dev/tty, which macOS's default selector, kqueue, cannot."""
    import asyncio
    import selectors

    return asyncio.SelectorEventLoop(selectors.SelectSelector())


def read_to_end(descriptor: int, limit: int) -> bytes:
    """Stops just past the limit, so that endless input can be refused at once."""
    data = bytearray()
    while len(data) <= limit:
        try:
            chunk = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            select.select([descriptor], [], [])
            continue
        if not chunk:
            break
        data += chunk
    return bytes(data)


def read_path_to_end(path: str, limit: int) -> bytes:
    """It may name a pipe, as a shell's `<(…)` does."""
    with open(path, "rb", buffering=0) as file:
        return read_to_end(file.fileno(), limit)


def has_unread_bytes(descriptor: int) -> bool:
    """Raises OSError for a device that cannot tell."""
    count = fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4))
    return count != bytes(4)


def stdin_has_more() -> bool:
    """Whether it is a pipe or a file that has not been read to its end."""
    status = os.fstat(STDIN)
    if stat.S_ISREG(status.st_mode):
        return os.lseek(STDIN, 0, os.SEEK_CUR) < status.st_size
    if stat.S_ISCHR(status.st_mode):
        return False
    is_still_open = not select.select([STDIN], [], [], 0)[0]
    return is_still_open or has_unread_bytes(STDIN)


def set_size(terminal: int, columns: int, rows: int) -> None:
    try:
        termios.tcsetwinsize(terminal, (rows, columns))
    except termios.error:  # It has closed.
        return


def wait_for_turn(file: int, identity: tuple[int, int]) -> None:
    """Processes that share a terminal and a process group lock the same byte, until they close the file."""
    byte = hash((os.getpgrp(), *identity)) % 2**31
    fcntl.lockf(file, fcntl.LOCK_EX, 1, byte)
