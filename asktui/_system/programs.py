"""How to start this very asktui again, whatever the new process's PATH and folder are."""

import os
import sys

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
NO_WINDOWS = "asktui needs a Unix terminal. On Windows, install and run it inside WSL (wsl --install)."


def own_command() -> list[str]:
    # -P keeps the working folder, which may hold anything, off the import path.
    return [sys.executable, "-P", os.path.join(_PACKAGE, "__main__.py")]
