"""A file of replay scripts, one a line, and its `.played` file, which says how far a run has come."""

import fcntl
import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

from asktui._model.record import Record
from asktui._model.text import decode_text
from asktui._system.files import content_of


class ScriptError(Exception):
    """The message names the file and the cause."""


class Turn(Record):
    """One call of a run. It holds no answer, since one may be a secret."""

    request: Mapping[str, Any]
    fault: str = ""
    clock: float = 0.0  # Where the run's cast ends.
    recorded: Sequence[str] = ()  # The recordings that the run has begun.


class Run:
    """`.played` is JSON lines: the stamp of the script that it is about, and then each turn."""

    def __init__(self, path: str, lines: list[tuple[int, str]], stamp: bytes, played: BinaryIO) -> None:
        self.lines = lines
        self._played = played
        played.seek(0)
        if played.readline() != stamp:
            played.truncate(0)
            played.write(stamp)
        try:
            self.turns = [Turn(**json.loads(line)) for line in played]
        except (ValueError, TypeError):
            raise ScriptError(f"{path}.played is damaged; delete it to start again") from None

    @property
    def left(self) -> list[tuple[int, str]]:
        """The lines still to play, each with its number in the file."""
        return self.lines[len(self.turns) :]

    def add(self, turn: Turn) -> None:
        self._played.write(json.dumps(vars(turn)).encode() + b"\n")
        self.turns.append(turn)


@contextmanager
def locked_run(path: str) -> Iterator[Run]:
    """Waits until no other thread or process has the run. Raises ScriptError."""
    lines, stamp = _read(path)
    try:
        with open(f"{path}.played", "a+b", opener=_open_private) as played:
            fcntl.flock(played, fcntl.LOCK_EX)
            yield Run(path, lines, stamp, played)
    except OSError as error:
        raise ScriptError(f"{path}.played cannot be written: {reason(error)}") from None


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def holds_steps(line: str) -> bool:
    """It is neither blank nor a comment."""
    return bool(line.strip()) and not line.lstrip().startswith("# ")


def _read(path: str) -> tuple[list[tuple[int, str]], bytes]:
    """Its scripts with their line numbers, and its stamp."""
    try:
        written = os.stat(path).st_mtime_ns
        data = content_of(path) or b""
        text = decode_text(data)
    except OSError as error:
        raise ScriptError(f"{path} cannot be read: {reason(error)}") from None
    except ValueError as error:
        raise ScriptError(f"{path}, {error}") from None
    # Not `splitlines`, which also cuts at characters that a script may type.
    numbered = enumerate(re.split(r"\r\n?|\n", text), 1)
    lines = [(number, line) for number, line in numbered if holds_steps(line)]
    # With the time, since writing the same script again also starts again.
    stamp = {"written": written, "sha256": hashlib.sha256(data).hexdigest()}
    return lines, json.dumps(stamp).encode() + b"\n"
