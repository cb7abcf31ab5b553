"""The dialogs that have ended, one JSON object a line.

`now.jsonl` takes new lines, and becomes `before.jsonl` when it is full. An entry that cannot be written
there waits in the state folder's `unfiled`, for the next process that can.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from asktui._system.store.folder import Folder, Lock, home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
FILE_BYTES = 2 << 20
_BEFORE = "before.jsonl"
_NOW = "now.jsonl"
_FILES = (_BEFORE, _NOW)
_MOST_UNFILED = 200
_PATIENCE = 0.5


def add(entry: dict[str, Any], state_dir: str) -> None:
    """Never fails, and never waits long."""
    line = json.dumps({"version": VERSION, **entry}, ensure_ascii=False).encode(errors="replace")
    try:
        folder = _folder()
        _file_the_rest(folder, state_dir)
        _append(folder, line)
    except OSError:
        with suppress(OSError):
            _leave_unfiled(line, state_dir)


def _leave_unfiled(line: bytes, state_dir: str) -> None:
    unfiled = Folder(state_dir, "unfiled")
    unfiled.write(f"{time.time_ns():x}-{os.getpid()}", line)
    oldest_first = sorted(unfiled.names())
    for name in oldest_first[:-_MOST_UNFILED]:
        unfiled.remove(name)


def lines(state_dir: str) -> Iterator[bytes]:
    """Raises OSError."""
    if os.path.isdir(home()):
        folder = _folder()
        with suppress(OSError):
            _file_the_rest(folder, state_dir)
        turn = _wait_for_turn(folder)
        filed = [line for name in _FILES for line in _lines_in(folder, name)]
        del turn
        yield from filed
    for unfiled, name in _unfiled(state_dir):
        yield unfiled.read(name) or b""


def remove(state_dir: str, goes: Callable[[bytes], bool]) -> None:
    """Raises OSError."""
    for unfiled, name in _unfiled(state_dir):
        if goes(unfiled.read(name) or b""):
            unfiled.remove(name)
    if os.path.isdir(home()):
        folder = _folder()
        turn = _wait_for_turn(folder)
        for name in _FILES:
            left = [line for line in _lines_in(folder, name) if not goes(line)]
            if left:
                folder.write(name, b"\n".join(left) + b"\n")
            else:
                folder.remove(name)
        del turn


def _folder() -> Folder:
    return Folder(home(), "history")


def _lines_in(folder: Folder, name: str) -> list[bytes]:
    data = folder.read(name) or b""
    return [line for line in data.split(b"\n") if line]


def _wait_for_turn(folder: Folder) -> Lock | None:
    """The turn lasts until the lock is dropped.

    A holder that is stopped must not hold up an answer, so in the end it goes on without.
    """
    deadline = time.monotonic() + _PATIENCE
    with suppress(OSError):
        while time.monotonic() < deadline:
            if lock := folder.take("lock"):
                return lock
            time.sleep(0.002)
    return None


def _append(folder: Folder, line: bytes) -> None:
    """One write to the end, which needs no turn. Only starting a new file does."""
    turn = _wait_for_turn(folder)
    file = Lock(folder.open(_NOW, os.O_RDWR | os.O_CREAT | os.O_APPEND))
    size = os.fstat(file.descriptor).st_size
    cut_short = size > 0 and os.pread(file.descriptor, 1, size - 1) != b"\n"
    data = line + b"\n"
    if cut_short:
        data = b"\n" + data
    if os.write(file.descriptor, data) < len(data):
        raise OSError("the disk is full")
    if turn and size + len(data) >= FILE_BYTES:
        folder.rename(_NOW, _BEFORE)


def _unfiled(state_dir: str) -> list[tuple[Folder, str]]:
    with suppress(OSError):
        if os.path.isdir(os.path.join(state_dir, "unfiled")):
            folder = Folder(state_dir, "unfiled")
            return [(folder, name) for name in sorted(folder.names()) if "." not in name]
    return []


def _file_the_rest(folder: Folder, state_dir: str) -> None:
    for unfiled, name in _unfiled(state_dir)[-_MOST_UNFILED:]:
        try:
            claim = unfiled.take(name, create=False)
            line = unfiled.read(name) or b""
        except OSError:
            continue
        if not claim:  # Another process is filing it.
            continue
        if len(line) < FILE_BYTES:
            _append(folder, line.replace(b"\n", b" "))
        unfiled.remove(name)
