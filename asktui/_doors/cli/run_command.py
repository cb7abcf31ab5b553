"""`asktui run`."""

from __future__ import annotations

from collections.abc import Sequence

from asktui._agents.table import AGENTS
from asktui._doors.cli.invocation import Invocation, UsageError, complain
from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.wrapper.relay import Relay
from asktui._system.config.loading import load_settings
from asktui._system.descriptors import STDOUT, is_terminal
from asktui._system.environment import variable
from asktui._system.store.folder import is_first_time
from asktui._system.store.spool import spool_of
from asktui._system.terminal.device import Terminal
from asktui._system.terminal.job import become, end_like, is_runnable
from asktui.keybindings import InAgent


def run_wrapped(run: Invocation) -> int:
    """With no terminal to lend, the process simply becomes the command."""
    command = run.words
    if command and command[0] == "--":
        command = command[1:]
    if not command:
        raise UsageError("give the command to run, like `asktui run codex`.")
    program, *arguments = command
    if not is_runnable(program):
        become(command)  # It fails, and says why.
    if not is_terminal(STDOUT) or variable("TERM") == "dumb":
        become(command)
    terminal = Terminal.find()
    if not terminal.in_foreground:
        become(command)

    settings = load_settings({})
    has_warned = _warn_if_unusable(settings.state_dir)
    name = program.rpartition("/")[2]
    _tell_of_review_key(settings, terminal)
    relay = Relay(terminal, run.interrupts, settings, AGENTS[name].title if name in AGENTS else "")
    code = relay.run([program, *_own_flags(program, arguments), *arguments])
    if has_warned:  # A full-screen agent has hidden that.
        _warn_if_unusable(settings.state_dir)
    return end_like(code)


def _tell_of_review_key(settings: Settings, terminal: Terminal) -> None:
    """Above the agent's own lines, and only the first time."""
    keys = settings.keymap.keys(InAgent.review)
    if keys and is_first_time("review-key"):
        terminal.write(f"asktui: press {' or '.join(keys)} to review the agent's work.\n")


def _warn_if_unusable(state_dir: str) -> bool:
    """Whether it had to."""
    try:
        spool_of(state_dir)
    except OSError as error:
        complain(f"questions cannot reach `asktui run`: {error.strerror}")
        return True
    return False


def _own_flags(program: str, arguments: Sequence[str]) -> list[str]:
    """Those that the agent needs here, if its version has them."""
    name = program.rpartition("/")[2]
    if name not in AGENTS:
        return []
    flags = [flag for flag in AGENTS[name].run_flags if flag not in arguments]
    if not flags:
        return []
    from asktui._system.programs import run_program

    try:
        help_text = run_program(program, "--help")
    except Unavailable:
        return []
    return [flag for flag in flags if flag in help_text]
