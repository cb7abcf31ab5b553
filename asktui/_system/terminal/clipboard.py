"""Copying, by way of the terminal, so that it works over SSH too."""

from __future__ import annotations

import os
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress

from asktui._model.text import safe
from asktui._system.terminal.device import Terminal


def copy(terminal: Terminal, text: str) -> None:
    """What is copied may be pasted into a shell, so it holds no control but tabs and line breaks."""
    data = "\t".join(safe(part) for part in text.split("\t")).encode()
    terminal.write(f"\x1b]52;c;{b64encode(data).decode()}\a")
    if os.environ.get("TMUX"):  # By default, tmux passes on only what is copied through itself.
        _feed(["tmux", "load-buffer", "-w", "-"], data)
    # Terminal.app ignores the sequence, and by default so does iTerm2. Over SSH, nobody is at this Mac.
    if sys.platform == "darwin" and not os.environ.get("SSH_CONNECTION"):
        _feed(["env", "LC_ALL=en_US.UTF-8", "pbcopy"], data)  # It decodes by the locale.


def _feed(command: list[str], data: bytes) -> None:
    with suppress(OSError, subprocess.SubprocessError):
        subprocess.run(command, input=data, capture_output=True, timeout=2)
