"""What the tests of the agents' doors share."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.starting import MODULE

ASKTUI = MODULE
PATIENCE_SECONDS = 30

STORAGE = {
    "questions": [
        {
            "id": "storage",
            "question": "Where should the orders live?",
            "options": [
                {"label": "SQLite", "description": "One file."},
                {"label": "PostgreSQL", "value": "pg"},
            ],
            "recommended": 0,
        }
    ]
}


def hello(version="2025-11-25", capabilities=None, name="test"):
    """The parameters of an MCP client's `initialize`."""
    client = {"name": name, "version": "1"}
    return {"protocolVersion": version, "capabilities": capabilities or {}, "clientInfo": client}


def envelope(version="2026-07-28", capabilities=None):
    """The parameter by which each request of a later MCP client says the same."""
    facts = {
        "protocolVersion": version,
        "clientCapabilities": capabilities or {},
        "clientInfo": hello()["clientInfo"],
    }
    return {"_meta": {f"io.modelcontextprotocol/{name}": value for name, value in facts.items()}}


def bare_environment(folder: Path) -> dict[str, str]:
    """With no way to a person, and none of the settings of whoever runs the tests."""
    return {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "HOME": str(folder / "home"),
        "ASKTUI_STATE_DIR": str(folder / "state"),
        "ASKTUI_GUARD": "0",
    }


def until(condition, explain=lambda: "") -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)


class Tmux:
    """A private tmux server whose one pane stands for an agent's."""

    def __init__(self, folder: Path) -> None:
        if not shutil.which("tmux"):
            pytest.skip("needs tmux")
        self._name = f"asktui-agents-{os.getpid()}-{time.monotonic_ns()}"
        self._bare = bare_environment(folder)
        self._run("new-session", "-d", "-x", "100", "-y", "50", "cat")
        server = self._run("display-message", "-p", "#{socket_path},#{pid},0").strip()
        self._socket = Path(server.rsplit(",", 2)[0])
        self.environment = self._bare | {"TMUX": server, "TMUX_PANE": "%0"}

    def __enter__(self) -> "Tmux":
        return self

    def __exit__(self, *_: object) -> None:
        self._run("kill-server")
        self._socket.unlink(missing_ok=True)

    def screen(self) -> str:
        return self._run("capture-pane", "-p")

    def see(self, text: str) -> None:
        until(lambda: text in self.screen(), self.screen)

    def press(self, *keys: str) -> None:
        self._run("send-keys", *keys)

    def see_dialog_close(self) -> None:
        until(lambda: len(self._run("list-panes").splitlines()) == 1, self.screen)

    def _run(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-L", self._name, *arguments]
        return subprocess.run(command, env=self._bare, capture_output=True, text=True).stdout
