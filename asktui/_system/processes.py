"""Facts about other processes: from /proc where there is one, and else, as on macOS, from `ps`."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from functools import cache

from asktui._model.record import Record

_MOST_ANCESTORS = 64
_PS = ["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "tty=", "-o", "comm="]


class _Process(Record):
    parent: int
    terminal: str  # Its device's number from /proc, and its name from `ps`.
    name: str


_UNKNOWN = _Process(0, "", "")


def ancestors() -> Iterator[int]:
    pid = os.getppid()
    for _ in range(_MOST_ANCESTORS):
        if pid <= 1:
            return
        yield pid
        pid = _process(pid).parent


def name_of_process(pid: int) -> str:
    return _process(pid).name


def is_controlling(descriptor: int) -> bool:
    """Whether this terminal is that of any process."""
    if _has_proc():
        number = str(os.fstat(descriptor).st_rdev)
        pids = (int(name) for name in os.listdir("/proc") if name.isdigit())
        return any(_from_proc(pid).terminal == number for pid in pids)
    name = os.ttyname(descriptor).removeprefix("/dev/")
    return any(process.terminal == name for process in _from_ps().values())


def is_fed_by_pipeline() -> bool:
    """Whether stdin is a pipe that a command before a `|` writes to. A shell keeps no end of that.

    An agent does keep an end of the stdin that it gives its commands, and Node's is a socket.
    """
    status = os.fstat(0)
    if not stat.S_ISFIFO(status.st_mode):
        return False
    return not any(_writes_to(pid, f"pipe:[{status.st_ino}]") for pid in ancestors())


def _writes_to(pid: int, pipe: str) -> bool:
    """In /proc, a descriptor's link can be written if the descriptor can."""
    try:
        links = [f"/proc/{pid}/fd/{name}" for name in os.listdir(f"/proc/{pid}/fd")]
        return any(os.readlink(link) == pipe and os.lstat(link).st_mode & stat.S_IWUSR for link in links)
    except OSError:
        return False


def device_behind(terminal: int) -> int:
    """Its number. Opened as /dev/tty, every terminal has the same one, so `ps` is asked which it is."""
    number = os.fstat(terminal).st_rdev
    try:
        if number != os.stat("/dev/tty").st_rdev:
            return number
        name = _from_ps()[os.getpid()].terminal
        return os.stat(f"/dev/{name}").st_rdev
    except (OSError, KeyError):
        return number


def _has_proc() -> bool:
    return os.path.isdir("/proc/self")


def _process(pid: int) -> _Process:
    if _has_proc():
        return _from_proc(pid)
    return _from_ps().get(pid, _UNKNOWN)


def _from_proc(pid: int) -> _Process:
    """The line is `PID (NAME) STATE PARENT GROUP SESSION TERMINAL …`, and a name can hold anything."""
    try:
        with open(f"/proc/{pid}/stat", errors="replace") as file:
            line = file.read()
    except OSError:
        return _UNKNOWN
    _, _, after_pid = line.partition("(")
    name, _, after_name = after_pid.rpartition(")")
    fields = after_name.split()
    if len(fields) < 5:
        return _UNKNOWN
    return _Process(parent=int(fields[1]), terminal=fields[4], name=name)


@cache
def _from_ps() -> dict[int, _Process]:
    import subprocess

    try:
        done = subprocess.run(
            _PS, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=3
        )
    except (OSError, subprocess.TimeoutExpired):
        return {}
    processes = {}
    for line in done.stdout.splitlines():
        match line.split(maxsplit=3):
            case [pid, parent, terminal, program] if pid.isdigit():
                processes[int(pid)] = _Process(int(parent), terminal, os.path.basename(program))
    return processes
