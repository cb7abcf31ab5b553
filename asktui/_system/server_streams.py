"""Stdin and stdout of a server that speaks a protocol on them."""

import os
import select
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from asktui._system.terminal.backlog import Backlog

_CHUNK = 1 << 20


class ServerStreams:
    """One thread may read while another writes. Only the methods named `wait_…` block."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reading = reading
        self._writing = writing
        self.backlog = Backlog(writing)
        self._alarm, self._alarm_button = os.pipe()
        os.set_blocking(self._alarm_button, False)

    def read(self) -> bytes | None:
        """None if nothing has come, and no bytes once the other side has gone."""
        if not select.select([self._reading], [], [], 0)[0]:
            return None
        try:
            return os.read(self._reading, _CHUNK)
        except BlockingIOError:
            return None
        except OSError:
            self.backlog.doubt()
            return b""

    def wait_for_input(self, seconds: float | None) -> None:
        """Or for `wake_reader`, even one that came earlier."""
        ready, _, _ = select.select([self._reading, self._alarm], [], [], seconds)
        if self._alarm in ready:
            os.read(self._alarm, _CHUNK)

    def wake_reader(self) -> None:
        with suppress(BlockingIOError):  # A full pipe wakes it too.
            os.write(self._alarm_button, b".")

    def write(self, data: memoryview) -> int:
        """How many of the bytes there was room for. Raises OSError once the other side has gone."""
        try:
            return os.write(self._writing, data)
        except BlockingIOError:
            return 0
        except OSError:
            self.backlog.doubt()
            raise

    def wait_for_room(self) -> None:
        select.select([], [self._writing], [])


@contextmanager
def own_streams() -> Iterator[ServerStreams]:
    """Moves stdin and stdout to where no child and no stray `print` can disturb the protocol."""
    reading = os.dup(0)
    writing = os.dup(1)
    with open(os.devnull, "r+b") as nowhere:
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)
    was_blocking = os.get_blocking(writing)
    os.set_blocking(writing, False)
    try:
        yield ServerStreams(reading, writing)
    finally:
        os.set_blocking(writing, was_blocking)
