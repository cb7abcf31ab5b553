"""Round trips through a real zellij, from callers that have no terminal.

    python scripts/zellij_check.py [PATH_TO_ZELLIJ]

It runs a zellij server of its own, in a scratch home. It needs pyte, from the `test` extra.
"""

from __future__ import annotations

import fcntl
import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from pathlib import Path

import pyte

PATIENCE = 30
SESSION = "asktui-check"
CONVERSATION = "the conversation so far"
PANE_TITLE = "┌ asktui"
CONFIG = "show_startup_tips false\nshow_release_notes false\nsession_serialization false\n"
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][\d;]*[$]?[mnpqu]|\x1bP.*?\x1b\\")


class Zellij:
    """A session, as its person sees it."""

    def __init__(self, program: str, home: Path) -> None:
        self._program, self._home = program, home
        (home / "config.kdl").write_text(CONFIG)
        self._env = {
            "PATH": os.pathsep.join([os.path.dirname(program), os.defpath]),
            **dict.fromkeys(["HOME", "TMPDIR", "ZELLIJ_CONFIG_DIR", "ZELLIJ_SOCKET_DIR"], str(home)),
            "SHELL": "/bin/sh",
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "ASKTUI_STATE_DIR": str(home / "state"),
            "ASKTUI_GUARD": "0",
        }
        self._screen = pyte.Screen(110, 40)
        self._stream = pyte.ByteStream(self._screen)
        self._callers: list[subprocess.Popen[bytes]] = []
        self._master, device = os.openpty()
        termios.tcsetwinsize(device, (40, 110))
        self._client = subprocess.Popen(
            [program, "--session", SESSION],
            stdin=device,
            stdout=device,
            stderr=device,
            env=self._env,
            cwd=home,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def shows(self, text: str) -> bool:
        return any(text in row for row in self._screen.display)

    def until(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                sys.exit("\n".join([*self._screen.display, f"FAILED: {what}"]))
            while select.select([self._master], [], [], 0.01)[0]:
                self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", os.read(self._master, 1 << 16)))

    def send(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def converse(self) -> None:
        """Has the first pane say something, and tell the variables that an agent in it would have."""
        self.until("the shell starts", lambda: self.shows("Pane #1"))
        self.send(f"env | grep ^ZELLIJ > variables; clear; echo '{CONVERSATION}'; echo rea''dy\r")
        self.until("the shell answers", lambda: self.shows("ready"))
        self._env |= dict(line.split("=", 1) for line in (self._home / "variables").read_text().splitlines())

    def ask(self, question: str) -> subprocess.Popen[bytes]:
        caller = subprocess.Popen(
            [sys.executable, "-m", "asktui", "-q", question, "-o", "Mint", "-o", "Sage"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=self._env,
            start_new_session=True,
        )
        self._callers.append(caller)
        return caller

    def expect(self, caller: subprocess.Popen[bytes], status: str, text: str = "") -> None:
        self.until("the caller ends", lambda: caller.poll() is not None)
        result = json.loads(caller.communicate()[0])
        if result["status"] != status or text not in result["text"]:
            sys.exit(f"FAILED: expected {status} with {text!r}, and got {result}")

    def until_closed(self) -> None:
        self.until("the pane closes", lambda: not self.shows(PANE_TITLE))

    def close(self) -> None:
        subprocess.run([self._program, "kill-session", SESSION], env=self._env, capture_output=True)
        for process in (self._client, *self._callers):
            process.kill()
            process.wait()


def round_trip(zellij: Zellij) -> None:
    caller = zellij.ask("Which tea?")
    zellij.until("the dialog opens", lambda: zellij.shows("Which tea?") and zellij.shows(PANE_TITLE))
    zellij.until("the conversation stays in view", lambda: zellij.shows(CONVERSATION))
    zellij.send("niced\t")
    zellij.until("the note is kept", lambda: zellij.shows("note: iced"))
    zellij.send("2")
    zellij.expect(caller, "answered", "User selected: Sage\n  note: iced")


def peeking(zellij: Zellij) -> None:
    caller = zellij.ask("What is under me?")
    zellij.until("the dialog opens", lambda: zellij.shows("What is under me?"))
    zellij.send("\x18o")
    zellij.until("it shrinks", lambda: zellij.shows("Any key goes back") and not zellij.shows("Sage"))
    zellij.send("q")
    zellij.until("it comes back", lambda: zellij.shows("What is under me?") and zellij.shows("esc Cancel"))
    zellij.send("2")
    zellij.expect(caller, "answered", "Sage")


def queueing(zellij: Zellij) -> None:
    first = zellij.ask("First?")
    zellij.until("the first opens", lambda: zellij.shows("First?"))
    second = zellij.ask("Second?")
    zellij.until("the second waits", lambda: zellij.shows("1 more waiting"))
    zellij.send("1")
    zellij.expect(first, "answered", "Mint")
    zellij.until("the second opens", lambda: zellij.shows("Second?"))
    zellij.send("\x03")
    zellij.expect(second, "cancelled")


def killed_caller(zellij: Zellij) -> None:
    caller = zellij.ask("Still there?")
    zellij.until("the dialog opens", lambda: zellij.shows("Still there?"))
    caller.kill()


def closed_pane(zellij: Zellij) -> None:
    caller = zellij.ask("Close me?")
    zellij.until("the dialog opens", lambda: zellij.shows("Close me?"))
    zellij.send("\x10")
    zellij.until("zellij's pane mode starts", lambda: zellij.shows("Close") and zellij.shows("Rename"))
    zellij.send("x")
    zellij.expect(caller, "dismissed")


def focus_is_back(zellij: Zellij) -> None:
    zellij.send("echo focus''ed\r")
    zellij.until("the caller's pane takes keys", lambda: zellij.shows("focused"))


def main() -> None:
    program = shutil.which(sys.argv[1] if sys.argv[1:] else "zellij") or sys.exit("needs zellij")
    print(subprocess.check_output([program, "--version"], text=True).strip())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        zellij = Zellij(os.path.abspath(program), Path(home))
        try:
            zellij.converse()
            for check in (round_trip, peeking, queueing, killed_caller, closed_pane, focus_is_back):
                began = time.monotonic()
                check(zellij)
                zellij.until_closed()
                print(f"ok  {check.__name__.replace('_', ' '):<15}{time.monotonic() - began:.2f} s")
        finally:
            zellij.close()


if __name__ == "__main__":
    main()
