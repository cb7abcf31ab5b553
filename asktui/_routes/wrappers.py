"""Finds the `asktui run` that a process is under.

A wrapper listens on the named pipe `run-NAME.fifo`. Its name is its process id and its pty's identity.
"""

from __future__ import annotations

import os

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
    pipes = (name.removesuffix(".fifo") for name in folder.names() if name.endswith(".fifo"))
    names = [
        pipe[4:]
        for pipe in pipes
        if pipe[4:].replace("-", "").isdecimal() and folder.ring(f"{pipe}.fifo", b"")
    ]
    if os.environ.get(RUN_VARIABLE) in names:
        return os.environ[RUN_VARIABLE]
    from asktui._system.processes import ancestors

    return (
        next((name for pid in ancestors() for name in names if name.startswith(f"{pid}-")), None)
        if names
        else None
    )
