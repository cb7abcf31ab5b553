"""Stands for an agent. It echoes keys, but `b` starts a burst, and `s` a steady stream of frames."""

from __future__ import annotations

import os
import time
import tty

LINE = b"\x1b[32m2026-01-01 12:00:00\x1b[0m a line of a build's log, of the length that such lines have\r\n"
ROW = "\x1b[38;2;135;175;255m│\x1b[39m \x1b[1m⠋\x1b[22m Waiting for the user to answer"
ROW += " {:<44}\x1b[38;2;135;175;255m│\x1b[39m\r\n"
ROWS, BYTES_A_SECOND, BURST = 20, 50_000, 20_000_000


def write(data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(1, rest) :]


tty.setraw(0)
write(b"ready")
while key := os.read(0, 1):
    write(LINE * (BURST // len(LINE)) + b"over" if key == b"b" else key)
    began, sent = time.monotonic(), 0
    while key == b"s":
        # As Ink draws: erase the last frame's rows, and write them again.
        frame = ("\x1b[?2026h" + "\x1b[2K\x1b[1A" * ROWS + ROW.format(sent) * ROWS + "\x1b[?2026l").encode()
        write(frame)
        sent += len(frame)
        time.sleep(max(0, began + sent / BYTES_A_SECOND - time.monotonic()))
