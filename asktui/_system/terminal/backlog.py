"""How much of what we wrote its reader has yet to read."""

import fcntl
import os
import select
import socket
import stat
import sys
import termios
import time
from time import monotonic

_LONGEST_WATCH = 3600
_SECONDS_BEFORE_LEAVING = 0.02


class Backlog:
    """Python clients give their server a pipe, and Node clients one of a pair of sockets."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        mode = os.fstat(descriptor).st_mode
        is_socket = stat.S_ISSOCK(mode)
        self._is_pipe = stat.S_ISFIFO(mode)
        self._socket = socket.socket(fileno=os.dup(descriptor)) if is_socket else None
        self._reset = False
        # Otherwise a backlog of 0 proves nothing.
        self.is_known = sys.platform == "linux" and (self._is_pipe or is_socket)

    def size(self) -> int:
        """Where it is known, never too little: a socket counts its own overhead too."""
        if not self.is_known:
            # macOS tells it as the size of a pipe, but only while the reader is there.
            return os.fstat(self._descriptor).st_size if self._is_pipe else 0
        if self._socket is None:
            return self._count(termios.FIONREAD)
        # In this order: a peer that closes with bytes unread sets the error, and then drops them.
        size = self._count(termios.TIOCOUTQ)
        if self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            self.doubt()
        return sys.maxsize if self._reset else size

    def doubt(self) -> None:
        """A socket reports its error only once, and a read or a write may be what gets it."""
        self._reset = True

    def _count(self, request: int) -> int:
        return int.from_bytes(fcntl.ioctl(self._descriptor, request, bytes(4)), sys.byteorder)


def stdout_gets_read(exit_status: int) -> bool:
    """False if its reader goes away first.

    Some callers read only once we have ended. If they are slow, this process ends and a copy watches on.
    """
    backlog = Backlog(1)
    began = monotonic()
    is_the_copy = False
    while backlog.is_known and backlog.size() and monotonic() < began + _LONGEST_WATCH:
        if _reader_has_gone():
            return backlog.size() == 0  # It may have read all just before it went.
        if not is_the_copy and monotonic() > began + _SECONDS_BEFORE_LEAVING:
            _go_on_as_a_copy(exit_status)
            is_the_copy = True
        time.sleep(0.02 if is_the_copy else 0.001)
    return True


def _go_on_as_a_copy(exit_status: int) -> None:
    if os.fork() != 0:
        os._exit(exit_status)
    os.close(2)  # The caller may read stderr to its end first.


def _reader_has_gone() -> bool:
    try:
        os.write(1, b"")
    except OSError:
        return True
    if not stat.S_ISFIFO(os.fstat(1).st_mode):
        return False
    # The writing end of a pipe is readable only once its reader has gone.
    readable, _, _ = select.select([1], [], [], 0)
    return bool(readable)
