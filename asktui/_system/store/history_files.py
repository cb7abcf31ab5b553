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
_FILES = _BEFORE, _NOW = "before.jsonl", "now.jsonl"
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
            unfiled = Folder(state_dir, "unfiled")
            unfiled.write(f"{time.time_ns():x}-{os.getpid()}", line)
            for name in sorted(unfiled.names())[:-_MOST_UNFILED]:
                unfiled.remove(name)


def lines(state_dir: str) -> Iterator[bytes]:
    """Raises OSError."""
    if os.path.isdir(home()):
        folder = _folder()
        with suppress(OSError):
            _file_the_rest(folder, state_dir)
        turn = _wait_for_turn(folder)
        files = [folder.read(name) or b"" for name in _FILES]
        del turn
        for data in files:
            yield from filter(None, data.split(b"\n"))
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
            left = [line for line in (folder.read(name) or b"").split(b"\n") if line and not goes(line)]
            if left:
                folder.write(name, b"\n".join([*left, b""]))
            else:
                folder.remove(name)
        del turn


def _folder() -> Folder:
    return Folder(home(), "history")


def _wait_for_turn(folder: Folder) -> Lock | None:
    """A holder that is stopped must not hold up an answer, so in the end it goes on without."""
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
    data = b"\n" * cut_short + line + b"\n"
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
            claim, line = unfiled.take(name, create=False), unfiled.read(name) or b""
        except OSError:
            continue
        if claim and len(line) < FILE_BYTES:
            _append(folder, line.replace(b"\n", b" "))
        if claim:
            unfiled.remove(name)
