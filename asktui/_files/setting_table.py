"""Every setting: its default, its meaning, and how a value for it is read."""

from __future__ import annotations

import os

from asktui._record import Record
from asktui._spelling import as_boolean, as_seconds, suggestion


class Setting(Record):
    kind: str  # "seconds", "switch", "choice", "command" or "path".
    default: object
    meaning: str
    choices: tuple[str, ...] = ()
    travels: bool = True  # Goes along with a question to the pane or inbox that shows it.

    def read(self, value: object) -> object:
        """Raises ValueError with the cure."""
        shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
        if self.kind == "seconds":
            if (seconds := as_seconds(value)) is None:
                raise ValueError(f"{shown} is not a number of seconds from 0 up; write one like 30 or 0.5")
            return seconds
        if self.kind == "switch":
            if (switch := as_boolean(value)) is None:
                raise ValueError(f"{shown} is not a switch; write true or false")
            return switch
        if self.kind == "choice":
            if (word := str(value).strip().lower()) not in self.choices:
                raise ValueError(f"{shown} is unknown; {suggestion(word, self.choices)}")
            return word
        if self.kind == "command":
            return _command(value, shown)
        if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
            raise ValueError(f"{shown} is not a path; write one in quotes")
        return os.path.expanduser(value)


def _command(value: object, shown: str) -> list[str]:
    import json
    import shlex

    try:
        if isinstance(value, str):
            value = json.loads(value) if value.lstrip().startswith("[") else shlex.split(value)
    except ValueError:
        value = None
    if not isinstance(value, list | tuple) or not all(isinstance(word, str) for word in value):
        raise ValueError(f'{shown} is not a command; write one like ["xterm", "-e"]')
    return list(value)


ROUTES = ("auto", "tty", "tmux", "zellij", "launcher", "inbox", "plain", "stdio")
SETTINGS = {
    "timeout": Setting("seconds", None, "Idle seconds before the countdown ends; 0 is off"),
    "on_timeout": Setting(
        "choice", "pick", "Pick the recommended options at zero, or fail", ("pick", "fail")
    ),
    "bell": Setting("switch", True, "Ring the bell when a question opens"),
    "notify": Setting("switch", False, "Send a desktop notification when a question opens"),
    "guard": Setting("seconds", 0.6, "Quiet seconds before keys count; 0 keeps type-ahead"),
    "mouse": Setting("switch", True, "Take clicks, taps and the wheel"),
    "transcript": Setting("switch", True, "Leave a short transcript on the terminal"),
    "theme": Setting("choice", "auto", "Colours", ("auto", "dark", "light", "none")),
    "ascii": Setting("switch", None, "Draw markers and borders in ASCII"),
    "via": Setting("choice", "auto", "How to reach the person", ROUTES, travels=False),
    "launcher": Setting("command", (), "A command that opens a terminal, like 'xterm -e'", travels=False),
    "keymap": Setting("path", None, "The keymap file", travels=False),
    "state_dir": Setting("path", None, "The folder for drafts and pending questions", travels=False),
}
