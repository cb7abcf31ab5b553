"""What a process has from the shell that started it: its words, its variables and its folder."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


def bytes_of(argument: str) -> bytes:
    """A word of the command line as it was passed, before Python decoded it by the locale."""
    return os.fsencode(argument)


def variable(name: str) -> str:
    """Empty where it is not set."""
    return os.environ.get(name, "")


def variables() -> Mapping[str, str]:
    return os.environ


def working_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # It was deleted.
        return "?"


def go_to_folder(path: str) -> None:
    """If it can be entered."""
    try:
        os.chdir(path)
    except OSError:
        return


def from_working_folder(path: str) -> str:
    return os.path.abspath(path)


def path_exists(path: str) -> bool:
    return os.path.exists(path)


def checkout_root() -> str | None:
    """The top of the git checkout that holds the working folder. Raises OSError if that was deleted."""
    folder = os.getcwd()
    while not os.path.exists(os.path.join(folder, ".git")):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return folder


def random_name() -> str:
    return os.urandom(4).hex()


def process_id() -> int:
    return os.getpid()
