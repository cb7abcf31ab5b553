"""How each program is started."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from environment import EARLIER_FOLDER
from terminal import Terminal
from workloads import make_project

ASKTUI, PYTHON = "asktui", "python -c pass"
PEERS = QUESTIONARY, TEXTUAL, FZF, GUM = "questionary", "textual", "fzf", "gum"
DELTA = "delta"  # A peer only in showing a diff.
COMPILED = (FZF, GUM, DELTA)  # Taken from PATH if they are there. They read from stdin.
EARLIER = "earlier"  # The asktui that `--earlier` names.
VERSIONS = (ASKTUI, EARLIER)
_COMMANDS = {ASKTUI: Path(sys.executable).with_name("asktui"), EARLIER: EARLIER_FOLDER / "bin" / "asktui"}


class Program:
    """Each has a new home and state folder, so that no draft is carried from one trial to the next."""

    def __init__(self, name: str, workloads: Path) -> None:
        self.name, self.workloads = name, workloads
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

    @property
    def asktui(self) -> str:
        return str(_COMMANDS[self.name])

    def command(self, workload: str) -> list[str]:
        request = str(self.workloads / f"{workload}.json")
        if self.name in VERSIONS:
            return [self.asktui, request]
        if self.name == PYTHON:
            return [sys.executable, "-c", "pass"]
        if self.name == FZF:
            # Top down, like asktui.
            return [shutil.which("fzf") or "fzf", "--reverse"]
        if self.name == GUM:
            return [shutil.which("gum") or "gum", "choose"]
        return [sys.executable, str(Path(__file__).with_name("peers") / f"with_{self.name}.py"), request]

    def lines(self, workload: str) -> Path:
        return self.workloads / f"{workload}.txt"

    def start(self, workload: str, *flags: str) -> Terminal:
        stdin = str(self.lines(workload)) if self.name in COMPILED else ""
        return Terminal([*self.command(workload), *flags], self.environ, stdin)

    def start_choosing(self, workload: str) -> Terminal:
        """Among lines on stdin."""
        command = [self.asktui, "choose"] if self.name in VERSIONS else self.command(workload)
        return Terminal(command, self.environ, str(self.lines(workload)))

    def use_full_history(self) -> None:
        """It takes seconds to fill, and a search changes nothing, so all trials share one."""
        shared = self.workloads / "full-history"
        self.environ["XDG_STATE_HOME"] = str(shared)
        if not shared.exists():
            filler = Path(__file__).with_name("full_history.py")
            subprocess.run([sys.executable, filler], env=self.environ, check=True)

    def project(self, paths: list[str]) -> Path:
        """A repository of these files. It takes seconds to make, so all trials share one."""
        shared = self.workloads / "project"
        if not shared.exists():
            make_project(shared, paths)
        return shared

    def history(self) -> list[str]:
        """Its entries, straight from the files."""
        base = self.environ.get("XDG_STATE_HOME", f"{self.home}/.local/state")
        files = Path(base, "asktui", "history").glob("*.jsonl")
        return [line for file in files for line in file.read_text("utf-8").splitlines()]
