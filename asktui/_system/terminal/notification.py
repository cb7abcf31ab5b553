"""A desktop notification, for the terminals that are known to show one."""

import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress

from asktui._model.text import clip, one_line, safe
from asktui._system.terminal.device import Terminal

BODY = "Waiting for input"
_NAMES = ("kitty", "ghostty", "wezterm", "iterm", "warp")
# What a terminal leaves in the environment, which still tells when TERM_PROGRAM says only "tmux".
_TRACES = {
    "KITTY_WINDOW_ID": "kitty",
    "GHOSTTY_RESOURCES_DIR": "ghostty",
    "WEZTERM_PANE": "wezterm",
    "ITERM_SESSION_ID": "iterm",
    "WARP_IS_LOCAL_SHELL_SESSION": "warp",
}


def notify(terminal: Terminal, question: str) -> None:
    title = clip(safe(one_line(question[:2000])), 120, "...")
    if not os.environ.get("TMUX"):
        terminal.write(sequence(terminal_name(os.environ), title))
        return
    # tmux drops these sequences unless passthrough is on, so they go straight to its clients.
    for path, term, version in _tmux_clients():
        name = _known(f"{version} {term}") or (None if version else terminal_name(os.environ))
        with suppress(OSError):
            client = os.open(path, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
            try:
                os.write(client, sequence(name, title).encode())
            finally:
                os.close(client)


def terminal_name(environ: Mapping[str, str]) -> str | None:
    program = environ.get("TERM_PROGRAM", "")
    name = _known(environ.get("TERM", "")) or _known(program)
    if name or program not in ("", "tmux"):
        return name
    traces = (name for variable, name in _TRACES.items() if environ.get(variable))
    return _known(environ.get("LC_TERMINAL", "")) or next(traces, None)


def sequence(name: str | None, title: str) -> str:
    if name == "kitty":
        identity = f"i=asktui{os.getpid()}"
        return f"\x1b]99;{identity}:d=0;{title}\x1b\\\x1b]99;{identity}:p=body;{BODY}\x1b\\"
    # A semicolon would start another field, and after a number, one of ConEmu's commands.
    return f"\x1b]9;{title.replace(';', ',')} - {BODY}\x1b\\" if name else ""


def _known(description: str) -> str | None:
    return next((name for name in _NAMES if name in description.lower()), None)


def _tmux_clients() -> list[list[str]]:
    pane = os.environ.get("TMUX_PANE")
    command = ["tmux", "list-clients", "-F", "#{client_tty}|#{client_termname}|#{client_termtype}"]
    try:
        done = subprocess.run(
            [*command, *(["-t", pane] if pane else [])],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=1,
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [line.split("|", 2) for line in done.stdout.splitlines() if line.count("|") >= 2]
