"""Ctrl+Z, `fg`, and a terminal that is resized."""

from __future__ import annotations

import signal


def ignore_suspension() -> None:
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
