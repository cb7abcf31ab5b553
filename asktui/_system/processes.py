"""Facts about other processes: from /proc where there is one, and else, as on macOS, from `ps`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache


def ancestors() -> Iterator[int]:
    pid = os.getppid()
    for _ in range(64):
        if pid <= 1:
            return
        yield pid
        pid = _facts(pid)[0]


def name_of_process(pid: int) -> str:
    return _facts(pid)[2]


def is_controlling(descriptor: int) -> bool:
    """Whether this terminal is that of any process."""
    if not os.path.isdir("/proc/self"):
        return any(
            terminal == os.ttyname(descriptor).removeprefix("/dev/") for _, terminal, _ in _listed().values()
        )
    number = str(os.fstat(descriptor).st_rdev)
    return any(_facts(int(pid))[1] == number for pid in os.listdir("/proc") if pid.isdigit())


def _facts(pid: int) -> tuple[int, str, str]:
    """Its parent, its terminal and its name."""
    if not os.path.isdir("/proc/self"):
        return _listed().get(pid, (0, "", ""))
    try:
        with open(f"/proc/{pid}/stat", errors="replace") as status:
            name, _, rest = status.read().partition("(")[2].rpartition(")")
        return int(rest.split()[1]), rest.split()[4], name
    except (OSError, IndexError):
        return 0, "", ""


@cache
def _listed() -> dict[int, tuple[int, str, str]]:
    import subprocess

    command = [
        "ps",
        "-A",
        *(word for column in ("pid", "ppid", "tty", "comm") for word in ("-o", f"{column}=")),
    ]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=3
        )
    except (OSError, subprocess.TimeoutExpired):
        return {}
    rows = (line.split(None, 3) for line in done.stdout.splitlines())
    return {
        int(row[0]): (int(row[1]), row[2], os.path.basename(row[3]))
        for row in rows
        if len(row) == 4 and row[0].isdigit()
    }
