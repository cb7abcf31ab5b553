"""A tmux server with two agents' panes and an inbox, and a state folder of their own."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

ASKTUI = [sys.executable, "-m", "asktui"]
PATIENCE = 60
interrupted = threading.Event()  # Ctrl+C reaches only the main thread.
T = TypeVar("T")


class Screen(NamedTuple):
    pane: str
    pid: int
    text: str
    in_inbox: bool

    @property
    def question(self) -> int | None:
        match = re.search(r"│ Question (\d+)\?", self.text)
        return int(match[1]) if match else None

    @property
    def is_notice(self) -> bool:
        return "was withdrawn" in self.text


class Desk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.env = {
            "PATH": os.environ["PATH"],
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "XDG_CONFIG_HOME": str(folder),
            "XDG_STATE_HOME": str(folder),
            "ASKTUI_STATE_DIR": str(folder / "state"),
            "ASKTUI_GUARD": "0",
        }
        # Whatever reaches an agent's pane is kept, and nothing should.
        agent = ("-P", "-F", "#D", "sh", "-c", "stty raw; exec cat >> overheard")
        self._agents = [self._tmux("new-session", "-d", "-x", "100", "-y", "40", *agent).strip()]
        self._agents.append(self._tmux("new-window", *agent).strip())
        server = self._tmux("display-message", "-p", "#{socket_path},#{pid},0").strip()
        self.beside = [{"TMUX": server, "TMUX_PANE": pane} for pane in self._agents]
        self.open_inbox()

    def open_inbox(self) -> None:
        # Under a shell, since tmux wakes a child of its own that is stopped.
        script = """sh -c 'echo $$ > inbox; exec "$@" inbox' sh "$@"; exit"""
        self._inbox = self._tmux("new-window", "-P", "-F", "#D", "sh", "-c", script, "sh", *ASKTUI).strip()
        self.until("the inbox opens", lambda: self.text(self._inbox).strip())
        self._inbox_pid = int((self.folder / "inbox").read_text())

    def screens(self) -> list[Screen]:
        listed = [
            line.split() for line in self._tmux("list-panes", "-a", "-F", "#D #{pane_pid}").splitlines()
        ]
        return [
            Screen(
                pane,
                self._inbox_pid if pane == self._inbox else int(pid),
                self.text(pane),
                pane == self._inbox,
            )
            for pane, pid in listed
            if pane not in self._agents
        ]

    def text(self, pane: str) -> str:
        return self._tmux("capture-pane", "-p", "-t", pane)

    def look_again(self, screen: Screen) -> Screen:
        return screen._replace(text=self.text(screen.pane))

    def press(self, screen: Screen, *keys: str) -> None:
        self._tmux("send-keys", "-t", screen.pane, *keys)

    def kill(self, screen: Screen) -> None:
        """The process behind it, unless that has just ended by itself."""
        try:
            os.kill(screen.pid, signal.SIGKILL)
        except ProcessLookupError:
            return
        self.until("a killed pane closes", lambda: all(each.pane != screen.pane for each in self.screens()))

    def may_be_closing(self, screen: Screen) -> bool:
        """A pane that has yet to draw, or to see that the inbox has asked for its question."""
        try:
            moved = [path.with_suffix(".question") for path in self.folder.glob("state/questions/*.moved")]
            is_taken = any(f"Question {screen.question}?" in path.read_text() for path in moved)
        except FileNotFoundError:
            is_taken = True
        return not screen.in_inbox and (screen.question is None or is_taken)

    def has_begun(self, question: str, since: float) -> bool:
        """Until then, a screen that shows it belongs to an earlier call, and is about to close."""
        try:
            started = (
                path.with_suffix(".question") for path in self.folder.glob("state/questions/*.started")
            )
            return any(
                int(path.name.partition("-")[0], 16) >= since * 1e6 and question in path.read_text()
                for path in started
            )
        except FileNotFoundError:
            return False

    def has_draft(self, text: str) -> bool:
        try:
            return any(text in path.read_text() for path in self.folder.glob("state/drafts/*.json"))
        except FileNotFoundError:
            return False

    @property
    def overheard(self) -> str:
        return (self.folder / "overheard").read_text()

    def until(self, what: str, condition: Callable[[], T | None]) -> T:
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            if time.monotonic() > deadline:
                shown = "\n".join(screen.text.rstrip() for screen in self.screens())
                raise TimeoutError(f"waited in vain until {what}\n{shown}")
            if interrupted.wait(0.03):
                raise KeyboardInterrupt
        return value

    def close(self) -> None:
        self._tmux("kill-server")

    def _tmux(self, *words: str) -> str:
        """Nothing, where the pane has gone."""
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self.folder / "tmux"), *words]
        return subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True).stdout
