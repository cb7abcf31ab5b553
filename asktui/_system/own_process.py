"""How this process starts and ends. It loads before the signals are taken over, so it imports little."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_STDIN, _STDOUT, _STDERR = range(3)


def fill_closed_streams() -> None:
    """Or the next file opened would take a stream's number.

    A new descriptor gets the lowest free number, so going in order puts each stand-in in its place.
    """
    if _is_closed(_STDIN):
        os.open(os.devnull, os.O_RDWR)
    if _is_closed(_STDOUT):
        # A pipe that nobody reads, so that an answer written there counts as not delivered.
        reader, writer = os.pipe()
        os.dup2(writer, reader)
        os.close(writer)
    if _is_closed(_STDERR):
        os.open(os.devnull, os.O_RDWR)


def exit_at_once(status: int) -> NoReturn:
    """Taking the interpreter apart would keep the caller waiting for nothing."""
    for stream in (sys.stdout, sys.stderr):
        if stream is None:
            continue
        try:
            stream.flush()
        except OSError:
            continue
    os._exit(status)


def _is_closed(stream: int) -> bool:
    try:
        os.fstat(stream)
    except OSError:
        return True
    return False
