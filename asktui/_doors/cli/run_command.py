"""`asktui run`."""

from __future__ import annotations

import os
import resource
import shutil
import signal
from collections.abc import Sequence
from contextlib import suppress

from asktui._agents.table import AGENTS
from asktui._doors.cli.invocation import Invocation, UsageError
from asktui._model.result.result import Unavailable
from asktui._routes.wrapper.agent_process import become
from asktui._routes.wrapper.relay import Relay
from asktui._system.config.loading import load_settings
from asktui._system.terminal.device import Terminal


def run_wrapped(run: Invocation) -> int:
    """With no terminal to lend, the process simply becomes the command."""
    command = run.words[1:] if "--" in run.words[:1] else run.words
    if not command:
        raise UsageError("give the command to run, like `asktui run codex`.")
    if not shutil.which(command[0]) or not os.isatty(1) or os.environ.get("TERM") == "dumb":
        become(command, os.environ)
    terminal = Terminal.find()
    if not terminal.in_foreground:
        become(command, os.environ)
    code = Relay(terminal, run.interrupts, load_settings({})).run(
        [command[0], *_own_flags(command), *command[1:]]
    )
    if code < 0:  # So that the shell sees the same end.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(OSError):
            signal.signal(-code, signal.SIG_DFL)
        signal.raise_signal(-code)
    return code if code >= 0 else 128 - code


def _own_flags(command: Sequence[str]) -> list[str]:
    """Those that the agent needs here, if its version has them."""
    agent = AGENTS.get(os.path.basename(command[0]))
    flags = [flag for flag in agent.run_flags if flag not in command] if agent else []
    if not flags:
        return []
    from asktui._system.programs import run_program

    try:
        listed = run_program(command[0], "--help")
    except Unavailable:
        return []
    return [flag for flag in flags if flag in listed]
