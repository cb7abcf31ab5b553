"""Starts other programs, and this very asktui again. `subprocess` is loaded late, as it is slow to load."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence

from asktui._model.result.result import Unavailable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subprocess import Popen

    Process = Popen[bytes]

NO_WINDOWS = "asktui needs a Unix terminal. On Windows, install and run it inside WSL (wsl --install)."
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_PATIENCE = 3


def own_command() -> list[str]:
    """It works whatever the new process's PATH and folder are."""
    # -P keeps the working folder, which may hold anything, off the import path.
    return [sys.executable, "-P", os.path.join(_PACKAGE, "__main__.py")]


def find_program(name: str, folder: str = "") -> str | None:
    """In that folder, or else on PATH."""
    import shutil

    return shutil.which(name, path=folder or None)


def run_program(*command: str, feed: str = "") -> str:
    """Its output. Raises Unavailable, with the reason, if it fails or takes long."""
    import subprocess

    try:
        done = subprocess.run(
            command, input=feed, capture_output=True, text=True, errors="replace", timeout=_PATIENCE
        )
    except OSError as error:
        raise Unavailable(f"{command[0]} cannot be run ({error.strerror})") from None
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{command[0]} does not answer") from None
    if done.returncode:
        complaint = done.stderr.strip() or f"it failed with status {done.returncode}"
        raise Unavailable(complaint.splitlines()[0])
    return done.stdout


def start_apart(command: Sequence[str], variables: Mapping[str, str] = {}) -> Process:
    """In a session of its own and with none of our streams, it can outlive us. Raises Unavailable."""
    import subprocess

    # As bytes, since the locale may be one that cannot encode them.
    added = {name.encode(): value.encode() for name, value in variables.items()}
    try:
        return subprocess.Popen(
            [os.path.expanduser(command[0]), *command[1:]],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environb, **added},
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise Unavailable(f"{command[0]} cannot be run ({getattr(error, 'strerror', error)})") from None
