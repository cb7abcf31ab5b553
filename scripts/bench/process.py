"""A child process, and what Linux tells about it."""

from __future__ import annotations

import os
import re
import select
import signal
from collections.abc import Mapping, Sequence
from pathlib import Path
from time import clock_gettime, perf_counter


class Process:
    def __init__(
        self, command: Sequence[str], environ: Mapping[str, str], device: str = os.devnull, stdin: str = ""
    ) -> None:
        """In a session of its own. If `device` is a terminal, opening it makes it the controlling one."""
        streams = [
            (os.POSIX_SPAWN_OPEN, 1, device, os.O_RDWR, 0),
            (os.POSIX_SPAWN_DUP2, 1, 2),
            (os.POSIX_SPAWN_OPEN, 0, stdin or device, os.O_RDWR, 0),
        ]
        self.started = perf_counter()
        # Unlike a fork, this costs the same however large the benchmark has grown.
        self._pid = os.posix_spawn(command[0], list(command), environ, file_actions=streams, setsid=True)
        self.descriptor = os.pidfd_open(self._pid)  # Readable once it has exited.

    def cpu_seconds(self) -> float:
        # The clock that clock_getcpuclockid(3) names, which Python does not wrap.
        return clock_gettime(~self._pid << 3 | 2)

    def wake_ups(self) -> int:
        threads = Path(f"/proc/{self._pid}/task").iterdir()
        return sum(_status(thread, "voluntary_ctxt_switches") for thread in threads)

    def peak_megabytes(self) -> float:
        return _status(Path(f"/proc/{self._pid}"), "VmHWM") / 1024

    def end(self) -> None:
        os.kill(self._pid, signal.SIGTERM)
        if not select.select([self.descriptor], [], [], 2)[0]:
            os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        os.close(self.descriptor)


def resident_bytes(pid: int) -> int:
    return _status(Path(f"/proc/{pid}"), "VmRSS") * 1024


def _status(folder: Path, field: str) -> int:
    return int(re.findall(rf"^{field}:\s*(\d+)", (folder / "status").read_text(), re.MULTILINE)[0])
