"""Reads lines without ever blocking past a deadline."""

import os
import select
import sys

from asktui._model.request.request import MAX_BYTES

LONGEST_LINE = 4095 if sys.platform == "linux" else 1023  # Bytes, at which a terminal in line mode cuts one.


class LineReader:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._held = bytearray()
        self.ended = False

    def line(self, seconds: float | None, wake: int | None = None) -> bytes | None:
        """None if no whole line came in one wait, which `wake` can cut short. Raises EOFError at the end.

        A line past the size limit is handed over unfinished, so that endless input cannot fill memory.
        """
        if b"\n" not in self._held and not self.ended:
            watched = [self.descriptor] if wake is None else [self.descriptor, wake]
            readable, _, _ = select.select(watched, [], [], seconds)
            if self.descriptor in readable:
                self._read()
        if self.ended and not self._held:
            raise EOFError
        end = self._held.find(b"\n")
        if end < 0:
            if not self.ended and len(self._held) <= MAX_BYTES:
                return None
            end = len(self._held)
        line = bytes(self._held[:end])
        del self._held[: end + 1]
        return line.removesuffix(b"\r")

    def _read(self) -> None:
        try:
            data = os.read(self.descriptor, 1 << 20)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self._held += data
        self.ended = not data


# Under `--via stdio` the request and the host's replies come down this one stream.
STDIN = LineReader(0)
