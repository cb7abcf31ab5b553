"""One agent in a scratch home, with its own model and tmux server, and a person's hands."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from agents import Agent
from cells import styled_rows
from model import Call, Model

PATIENCE_SECONDS = 180  # Qwen Code needs over a minute to start on a busy machine.
_ASKTUI = [sys.executable, "-m", "asktui"]
_SIGNS_OF_TMUX = ("TMUX", "TMUX_PANE", "TERM_PROGRAM", "TERM_PROGRAM_VERSION")
_PLAIN_TERMINAL = ["env", *(f"--unset={name}" for name in _SIGNS_OF_TMUX), "TERM=xterm-256color"]


def until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.1)


class Stage:
    def __init__(self, agent: Agent, agents_folder: Path) -> None:
        self.agent = agent
        self.command = agent.command(agents_folder)
        self._wrapped_command = agent.command(agents_folder, wrapped=True)
        self.model = Model()
        self._root = Path(tempfile.mkdtemp(prefix="asktui-agents-"))
        self.home, self.project = self._root / "home", self._root / "project"
        self.project.mkdir()
        self.output = self._root / "output"  # Every byte that the newest terminal was sent.
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(self.home),
            "SHELL": "/bin/sh",
            "ASKTUI_STATE_DIR": str(self._root / "state"),
            "ASKTUI_GUARD": "0",  # These hands are quicker than a person's.
            **agent.configure(self.home, self.project, self.model.url),
        }

    def __enter__(self) -> Self:
        self.asktui("setup", self.agent.name)
        return self

    def __exit__(self, *_: object) -> None:
        self._tmux("kill-server")
        self.model.shutdown()
        self.model.server_close()
        shutil.rmtree(self._root, ignore_errors=True)

    def asktui(self, *arguments: str) -> None:
        command = [*_ASKTUI, *arguments]
        subprocess.run(command, env=self.environment, cwd=self.project, check=True, stdout=subprocess.DEVNULL)

    def start(self, *arguments: str, hide_tmux: bool = False) -> None:
        self._open_terminal(*(_PLAIN_TERMINAL if hide_tmux else []), *self.command, *arguments)
        self._await_prompt()

    def start_wrapped(self, *command: str) -> None:
        """Under `asktui run`, to which tmux is only a terminal."""
        self._open_terminal(*_PLAIN_TERMINAL, *_ASKTUI, "run", *(command or self._wrapped_command))
        self._await_prompt()

    def run_wrapper_once(self) -> None:
        """Its first run has a line of its own, which tells of the review key."""
        self.run_unattended(
            "script", "--quiet", "--command", shlex.join([*_ASKTUI, "run", "true"]), os.devnull
        )

    def open_unseen(self, name: str, script: str) -> None:
        self._tmux("new-window", "-d", "-n", name, script)

    def run_unattended(self, *command: str) -> None:
        subprocess.run(
            command,
            env=self.environment,
            cwd=self.project,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            check=True,
        )

    @contextmanager
    def unattended(self, *command: str) -> Iterator[None]:
        """For an agent that may never end by itself."""
        with subprocess.Popen(
            command,
            env=self.environment,
            cwd=self.project,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            try:
                yield
            finally:
                os.killpg(process.pid, signal.SIGKILL)

    def start_from_shell(self) -> None:
        self._open_terminal("sh", "-i")
        self._tmux("send-keys", "-l", f"{shlex.join(self.command)}\n")

    def have_model_call(self, tool: str, arguments: dict[str, Any]) -> Call:
        call = self.model.will_call(tool, arguments)
        self.submit(call.cue)
        until(lambda: call.made, "the agent to prompt the model")
        return call

    def have_asktui_called(self, tool: str, arguments: dict[str, Any]) -> Call:
        if self.agent.registration:
            until(self.servers, "the agent to start asktui")
        call = self.have_model_call(tool, arguments)
        if self.agent.registration:
            assert any("asktui" in name for name in call.offered), call.offered
        if self.agent.approval:
            self.see(self.agent.approval)
            self.press("Enter")
        return call

    def servers(self) -> list[dict[str, str]]:
        """The environment of each `asktui mcp` that runs in this home."""
        return list(self.processes("mcp").values())

    def processes(self, command: str) -> dict[int, dict[str, str]]:
        """The id and the environment of each `asktui COMMAND` that runs in this home."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if f"asktui\0{command}\0".encode() in (process / "cmdline").read_bytes():
                    pairs = (process / "environ").read_text().split("\0")
                    environment = dict(pair.split("=", 1) for pair in pairs if "=" in pair)
                    if environment.get("HOME") == str(self.home):
                        found[int(process.name)] = environment
        return found

    def result_of(self, call: Call) -> str:
        until(lambda: call.result, "the model to be sent a result")
        return call.result or ""

    def submit(self, prompt: str) -> None:
        self.type(prompt)
        self.send_prompt()

    def send_prompt(self) -> None:
        # The agents take an Enter that follows typing closely for a new line in a paste.
        time.sleep(0.5)
        self.press("Enter")

    def type(self, text: str) -> None:
        self._tmux("send-keys", "-l", text)
        self.see(text)

    def press(self, *keys: str) -> None:
        self._tmux("send-keys", *keys)

    def press_until(self, key: str, condition: Callable[[], bool], what: str) -> None:
        """Codex and Gemini drop a key that comes right after they have drawn a menu."""

        def has_worked() -> bool:
            self.press(key)
            return condition()

        until(has_worked, what)

    def see(self, text: str) -> None:
        """Wait for `text` in the pane that has focus."""
        until(lambda: text in self.screen(), f"{text!r} on screen")

    def screen(self) -> str:
        return self._tmux("capture-pane", "-p")

    def picture(self, window: str = "") -> list[str]:
        """The scrollback and the screen, in colour."""
        return list(styled_rows(self._tmux("capture-pane", "-p", "-e", "-N", "-S", "-", "-t", f":{window}")))

    def facts(self, names: list[str], window: str = "") -> dict[str, str]:
        """By the names of tmux's formats."""
        asked = "\t".join(f"#{{{name}}}" for name in names)
        told = self._tmux("display-message", "-p", "-t", f":{window}", asked).removesuffix("\n")
        return dict(zip(names, told.split("\t"), strict=True))

    def focus_agent(self) -> None:
        self._tmux("select-pane", "-t", "%0")

    def panes(self) -> list[str]:
        return self._tmux("list-panes", "-F", "#{pane_id}").split()

    def evidence(self) -> str:
        screens = [self._tmux("capture-pane", "-p", "-t", pane).rstrip() for pane in self.panes()]
        return "\n".join([*screens, *map(repr, self.model.calls)])

    def _await_prompt(self) -> None:
        if (self.home / ".codex/hooks.json").exists():
            self._trust_hook()
        self.see(self.agent.ready)

    def _trust_hook(self) -> None:
        self.see("Trust all and continue")
        self.press_until("2", lambda: "› 2. Trust all" in self.screen(), "the row to be chosen")
        self.press("Enter")
        until(lambda: "Trust all and continue" not in self.screen(), "the hook to be trusted")

    def _open_terminal(self, *command: str) -> None:
        """One that is open already goes on, out of sight."""
        new = ["new-window"] if self.panes() else ["new-session", "-d", "-x", "140", "-y", "60"]
        record = ["pipe-pane", f"cat > {shlex.quote(str(self.output))}"]
        self._tmux(*new, "-c", str(self.project), *command, ";", *record)

    def _tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self._root / "tmux"), *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout
