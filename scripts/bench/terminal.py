"""A pty with one program on it, and a stopwatch on its output."""

from __future__ import annotations

import os
import re
import select
import termios
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from typing import Self

from process import Process
from screen import COLUMNS, ROWS, Screen

_PATIENCE = 90.0  # A slow burst should miss its goal, not end the run.
_PAUSE = 0.02
_IDLE_WINDOW, _IDLE_SHARE = 0.2, 0.01
_REPLIES = {
    b"\x1b[6n": b"\x1b[1;1R",
    b"\x1b[c": b"\x1b[?62;22c",
    b"\x1b[>c": b"\x1b[>1;10;0c",
    b"\x1b[?2026$p": b"\x1b[?2026;2$y",
}
_QUERY = re.compile(b"|".join(map(re.escape, _REPLIES)))
# Cut before escapes, so that no sequence is split.
_PIECE = re.compile(rb"\x1b?[^\x1b]+|\x1b")


class Terminal:
    def __init__(self, command: Sequence[str], environ: Mapping[str, str], stdin: str = "") -> None:
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._slave, (ROWS, COLUMNS))
        os.set_blocking(self._master, False)
        self._screen = Screen()
        self._unplayed: deque[tuple[float, bytes]] = deque()
        self.process = Process(command, environ, os.ttyname(self._slave), stdin)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.end()
        os.close(self._master)
        os.close(self._slave)

    def send(self, text: str) -> float:
        """Returns when it began."""
        data, began = memoryview(text.encode()), perf_counter()
        while data:
            try:
                data = data[os.write(self._master, data) :]
            except BlockingIOError:
                select.select([self._master], [self._master], [], _PATIENCE)
                self._read(0)
                self._check(began)
        return began

    def shown(self, *patterns: str, current: str = "") -> float:
        return self.when(lambda screen: screen.shows(*patterns, current=current))

    def when(self, holds: Callable[[Screen], bool]) -> float:
        """The time of the first output, not yet looked at, after which the screen is as wanted."""
        began = perf_counter()
        while True:
            self._read(1)
            while self._read(_PAUSE):
                self._check(began)
            while self._unplayed:
                stamp = self._play()
                if holds(self._screen):
                    self._catch_up()
                    return stamp
            self._check(began)

    def wait_for_bytes(self, text: str) -> None:
        """With no pause and no emulation, for a key that must follow at once."""
        began = perf_counter()
        while text.encode() not in b"".join(data for _, data in self._unplayed):
            self._read(1)
            self._check(began)

    def until_output_ends_in(self, ending: bytes) -> tuple[float, int]:
        """When that came, and after how many bytes. None of it is kept or emulated."""
        began, tail, count = perf_counter(), b"", 0
        while not tail.endswith(ending):
            if select.select([self._master], [], [], 1)[0]:
                data = os.read(self._master, 1 << 16)
                tail, count = (tail + data)[-len(ending) :], count + len(data)
            self._check(began)
        return perf_counter(), count

    def exited(self) -> float:
        began = perf_counter()
        descriptors = [self._master, self.process.descriptor]
        while self.process.descriptor not in select.select(descriptors, [], [], 1)[0]:
            self._read(0)
            self._check(began)
        return perf_counter()

    def printed(self) -> str:
        """All that a program which has exited wrote, with no emulation."""
        while self._read(_PAUSE):
            pass
        return b"".join(data for _, data in self._unplayed).decode()

    def watch(self, seconds: float) -> int:
        """Let time pass. Returns how many bursts of output came."""
        end, last, bursts = perf_counter() + seconds, float("-inf"), 0
        while (left := end - perf_counter()) > 0:
            if self._read(left):
                bursts += perf_counter() - last > _PAUSE
                last = perf_counter()
        self._catch_up()
        return bursts

    def settle(self) -> None:
        """Until work in the background, such as imports after the first frame, is over."""
        began = perf_counter()
        while True:
            before = self.process.cpu_seconds()
            self.watch(_IDLE_WINDOW)
            if self.process.cpu_seconds() - before < _IDLE_WINDOW * _IDLE_SHARE:
                return
            self._check(began)

    def _read(self, seconds: float) -> bool:
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        data = os.read(self._master, 1 << 16)
        self._unplayed.append((perf_counter(), data))
        for query in _QUERY.findall(data):
            os.write(self._master, _REPLIES[query])
        return True

    def _play(self) -> float:
        stamp, data = self._unplayed.popleft()
        for piece in _PIECE.findall(data):
            self._screen.feed(piece)
            self._read(0)  # What arrives meanwhile is still stamped on time.
        return stamp

    def _catch_up(self) -> None:
        while self._unplayed:
            self._play()

    def _check(self, began: float) -> None:
        if perf_counter() - began > _PATIENCE:
            raise TimeoutError(f"gave up waiting, with this on the screen:\n{self._screen.text}")
