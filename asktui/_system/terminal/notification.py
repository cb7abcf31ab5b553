"""A desktop notification, for the terminals that are known to show one."""

import os
import subprocess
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
        terminal.write(_sequence(_name_by_environment(), title))
        return
    # tmux drops these sequences unless passthrough is on, so they go straight to its clients.
    for device, term, version in _tmux_clients():
        name = _name_in(f"{version} {term}")
        if not name and not version:
            name = _name_by_environment()
        _write_to(device, _sequence(name, title))


def _name_by_environment() -> str | None:
    program = os.environ.get("TERM_PROGRAM", "")
    if name := _name_in(os.environ.get("TERM", "")) or _name_in(program):
        return name
    if program not in ("", "tmux"):
        return None  # It is another one, and any trace is of the terminal that started it.
    if name := _name_in(os.environ.get("LC_TERMINAL", "")):
        return name
    for variable, name in _TRACES.items():
        if os.environ.get(variable):
            return name
    return None


def _name_in(description: str) -> str | None:
    for name in _NAMES:
        if name in description.lower():
            return name
    return None


def _sequence(name: str | None, title: str) -> str:
    if name is None:
        return ""
    if name == "kitty":
        identity = f"i=asktui{os.getpid()}"
        return f"\x1b]99;{identity}:d=0;{title}\x1b\\\x1b]99;{identity}:p=body;{BODY}\x1b\\"
    if title[:1].isdigit():
        title = f" {title}"  # Ghostty takes a text that starts with 5 or 12 for one of ConEmu's commands.
    # A semicolon would start another field, and after a number, one of ConEmu's commands.
    return f"\x1b]9;{title.replace(';', ',')} - {BODY}\x1b\\"


def _write_to(device: str, sequence: str) -> None:
    with suppress(OSError):
        descriptor = os.open(device, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            os.write(descriptor, sequence.encode())
        finally:
            os.close(descriptor)


def _tmux_clients() -> list[list[str]]:
    """Each one's device, its $TERM, and the name and version that its terminal has told, if any."""
    command = ["tmux", "list-clients", "-F", "#{client_tty}|#{client_termname}|#{client_termtype}"]
    if pane := os.environ.get("TMUX_PANE"):
        command += ["-t", pane]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=1
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [line.split("|", 2) for line in done.stdout.splitlines() if line.count("|") >= 2]
