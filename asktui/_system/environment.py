"""What a process inherits: its variables and its folder."""

from __future__ import annotations

import os


def variable(name: str) -> str:
    """Empty where it is not set."""
    return os.environ.get(name, "")


def working_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # It was deleted.
        return "?"


def random_name() -> str:
    return os.urandom(4).hex()


def process_id() -> int:
    return os.getpid()
