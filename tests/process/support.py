"""Starts the real command, waits for conditions, and ends whatever a test has started."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

from tests.starting import FORK_MARK, SCRIPT, Started

ASKTUI = SCRIPT
SAMPLES = Path(__file__).parent.parent / "samples"
ONE, TWO, THREE, MULTI, PREVIEW, UNICODE = (
    str(SAMPLES / f"{name}.json") for name in ("one", "two", "three", "multi", "preview", "unicode")
)
STORAGE = "Where should the orders live?"  # The question of ONE, where PostgreSQL is recommended.
EXIT_CODES = {
    "answered": 0,
    "error": 1,
    "invalid": 2,
    "unavailable": 3,
    "chat": 4,
    "pending": 5,
    "timeout": 124,
    "cancelled": 130,
    "dismissed": 143,
}
ENDING_SIGNALS = {
    "SIGINT": "cancelled",
    "SIGTERM": "dismissed",
    "SIGHUP": "dismissed",
    "SIGQUIT": "dismissed",
}
# Only a failing test waits this long.
PATIENCE = 30

cleanup = ExitStack()
_bystanders = set()


def until(condition, describe=lambda: ""):
    """The condition's first true value."""
    __tracebackhide__ = True
    deadline = time.monotonic() + PATIENCE
    while True:
        began = time.monotonic()
        if value := condition():
            return value
        now = time.monotonic()
        if now > deadline:
            pytest.fail(f"waited in vain\n{describe()}")
        # A costly look, such as one that runs tmux, must leave the processor to what it waits for.
        time.sleep(min(0.01 + 4 * (now - began), 0.1))


def need(program):
    return shutil.which(program) or pytest.skip(f"needs {program}")


def state_dir():
    return Path(os.environ["ASKTUI_STATE_DIR"])


def stored(pattern):
    return sorted(state_dir().glob(pattern))


def stored_text(pattern="*/*"):
    text = ""
    for path in stored(pattern):
        with suppress(FileNotFoundError):
            text += path.read_text()
    return text


def is_saved(text):
    """In a draft that has its name. The file that is being written does not outlive a kill."""
    return text in stored_text("drafts/*.json")


def write_config(name, text):
    path = Path(os.environ["XDG_CONFIG_HOME"], "asktui", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def write_script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def note_bystanders():
    """Processes that are older than the test are not its own, and reading their environments is slow."""
    _bystanders.clear()
    _bystanders.update(psutil.pids())


def own_processes():
    """Command lines by process id, of all that live and have this test's state folder, or are its forks."""
    found = {}
    for pid in sorted(set(psutil.pids()) - _bystanders):
        with suppress(psutil.NoSuchProcess):
            facts = psutil.Process(pid).as_dict(["environ", "cmdline"])
            variables = (facts["environ"] or {}).items()
            if ("ASKTUI_STATE_DIR", str(state_dir())) in variables or FORK_MARK in variables:
                found[pid] = " ".join(facts["cmdline"] or ()) + " "
    return found


def end_strays():
    """What a failing test's processes have started in sessions of their own."""
    for pid in own_processes():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


class Process(Started):
    """In a session of its own, so that it has no terminal unless it is given one."""

    def __init__(self, command, *, env=None, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        environment = {name: value for name, value in (os.environ | (env or {})).items() if value is not None}
        super().__init__(command, env=environment, start_new_session=True, bufsize=0, **streams | options)
        cleanup.callback(self._end)

    def finish(self, feed=None):
        # A stream that the test has closed cannot be drained.
        for name in ("stdin", "stdout", "stderr"):
            if (stream := getattr(self, name)) and stream.closed:
                setattr(self, name, None)
        out, err = (stream or b"" for stream in self.communicate(feed, timeout=PATIENCE))
        assert b"Traceback" not in err, err.decode()
        self.outcome = Outcome(self.returncode, out.decode(), err.decode())
        return self.outcome

    def result(self, status="answered", feed=None):
        """Checks that stdout is one line of JSON with this status, and that the exit code agrees."""
        code, out, _ = self.finish(feed)
        assert out.endswith("\n") and out.count("\n") == 1, self.outcome
        result = json.loads(out)
        assert (result["status"], code) == (status, EXIT_CODES[status]), self.outcome
        return result

    def answer(self):
        """What was picked or typed for the only question."""
        (answer,) = self.result()["answers"]
        return answer["selected"] + answer["custom"]

    def signal(self, name):
        self.send_signal(getattr(signal, name))

    def _end(self):
        if self.poll() is None:
            os.killpg(self.pid, signal.SIGKILL)
        self.__exit__(None, None, None)


def start(*arguments, **options):
    """asktui with no terminal, as an agent's shell tool runs it."""
    return Process([ASKTUI, *map(str, arguments)], **options)


def run(*arguments, feed=None, **options):
    if feed is not None:
        options["stdin"] = subprocess.PIPE
    return start(*arguments, **options).finish(feed)


def question(name):
    """Arguments for a question whose text and options tell its caller from any other."""
    return ["-q", f"{name} asks?", "-o", f"{name} one", "-o", f"{name} two"]


def post(*arguments, **options):
    """Starts a caller, and returns once its question is pending, so that the order is known."""
    before = set(stored("questions/*.question"))
    caller = start(*arguments, **options)
    until(lambda: set(stored("questions/*.question")) - before)
    return caller
