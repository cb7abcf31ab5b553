"""The process's environment variables."""

import os


def variable(name: str) -> str:
    """Empty if it is not set."""
    return os.environ.get(name, "")
