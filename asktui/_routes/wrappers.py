"""Finds the `asktui run` that a process is under.

A wrapper listens on the named pipe `run-NAME.fifo`. Its name is its process id and its pty's identity.
"""

from __future__ import annotations

import re

from asktui._system.environment import variable
from asktui._system.store.folder import Folder
from asktui._system.terminal.device import Terminal

RUN_VARIABLE = "ASKTUI_RUN"
TO_WRAPPER = "\x1b]asktui;"  # From its dialog: then JSON, and a bell.


def wrapper_name(pid: int, pty: tuple[int, int]) -> str:
    return f"{pid}-{pty[0]}-{pty[1]}"


def is_its_pty(name: str, terminal: Terminal) -> bool:
    return name == wrapper_name(int(name.partition("-")[0]), terminal.identity)


def own_wrapper(folder: Folder) -> str | None:
    """By its variable, which passes into a sandbox, or else by descent, which no agent can strip."""
    pipes = (re.fullmatch(r"run-([0-9-]+)\.fifo", name) for name in folder.names())
    running = [pipe[1] for pipe in pipes if pipe and folder.ring(pipe[0], b"")]
    if not running:
        return None
    if variable(RUN_VARIABLE) in running:
        return variable(RUN_VARIABLE)
    from asktui._system.processes import ancestors

    for pid in ancestors():
        for name in running:
            if name.startswith(f"{pid}-"):
                return name
    return None
