"""How each program is started."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

from terminal import Terminal

ASKTUI, PYTHON, QUESTIONARY, TEXTUAL, FZF = "asktui", "python -c pass", "questionary", "textual", "fzf"
PROGRAMS = (ASKTUI, PYTHON, QUESTIONARY, TEXTUAL, FZF)
ASKTUI_COMMAND = str(Path(sys.executable).with_name("asktui"))


class Program:
    """Each has a new home and state folder, so that no draft is carried from one trial to the next."""

    def __init__(self, name: str, workloads: Path) -> None:
        self.name, self._workloads = name, workloads
        self.home = mkdtemp(dir=workloads)
        self.environ = {
            "PATH": os.environ["PATH"],
            "HOME": self.home,
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "ASKTUI_STATE_DIR": f"{self.home}/state",
            "ASKTUI_GUARD": "0",
        }

    def command(self, workload: str) -> list[str]:
        request = str(self._workloads / f"{workload}.json")
        if self.name == ASKTUI:
            return [ASKTUI_COMMAND, request]
        if self.name == PYTHON:
            return [sys.executable, "-c", "pass"]
        if self.name == FZF:
            # Top down, and matching substrings, like asktui.
            return [shutil.which("fzf") or "fzf", "--reverse", "--exact"]
        return [sys.executable, str(Path(__file__).with_name("peers") / f"with_{self.name}.py"), request]

    def start(self, workload: str, *flags: str) -> Terminal:
        stdin = str(self._workloads / f"{workload}.txt") if self.name == FZF else ""
        return Terminal([*self.command(workload), *flags], self.environ, stdin)
