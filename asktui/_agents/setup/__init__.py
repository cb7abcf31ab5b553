"""`asktui setup AGENT`: show what would change in an agent's own files, then change it."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from asktui._agents.mcp import missing_sdk_hint
from asktui._agents.setup import claude, codex, gemini, opencode, pi
from asktui._agents.setup.change import Change, Refused
from asktui._text import safe


class Agent(NamedTuple):
    plan: Callable[[bool], list[Change]]
    uses_mcp: bool
    advice: str


_NEEDS_A_PLACE = "Questions open in a tmux or zellij pane, a launcher or `asktui inbox`: try `asktui doctor`."

AGENTS = {
    "codex": Agent(codex.plan, True, f"{_NEEDS_A_PLACE}\n{codex.DAEMON_ADVICE}"),
    "gemini": Agent(gemini.plan, True, _NEEDS_A_PLACE),
    "opencode": Agent(opencode.plan, True, _NEEDS_A_PLACE),
    "pi": Agent(pi.plan, False, "Try it there with /ask-demo."),
    "claude": Agent(claude.plan, False, _NEEDS_A_PLACE),
}


def run_setup(agent: str, *, dry_run: bool, remove: bool) -> int:
    """Exit 0 when done, 2 for a file that is refused, 1 for one that cannot be written."""
    try:
        changes = [change for change in AGENTS[agent].plan(remove) if change.before != change.after]
    except Refused as refusal:
        _complain(f"{refusal}\nNothing was changed. Mend the file and run this again.")
        return 2

    for change in changes:
        _say(change.describe())
    if not changes:
        _say(f"Nothing to change: asktui is {'not' if remove else 'already'} set up for {agent}.")
    elif dry_run:
        _say("Dry run: nothing was changed.")
    elif not _apply(changes):
        return 1
    elif remove:
        _say(f"Removed asktui from {agent}.")
    else:
        _say(f"asktui is set up. Restart {agent} to use it.\n{AGENTS[agent].advice}")

    if not remove and AGENTS[agent].uses_mcp and (hint := missing_sdk_hint()):
        print(hint, file=sys.stderr)
    return 0


def _apply(changes: list[Change]) -> bool:
    for change in changes:
        try:
            change.apply()
        except OSError as error:
            _complain(f"cannot write {change.path}: {error.strerror or error}")
            return False
    return True


def _say(text: str) -> None:
    print(safe(text))


def _complain(text: str) -> None:
    print(safe(f"asktui setup: {text}"), file=sys.stderr)
