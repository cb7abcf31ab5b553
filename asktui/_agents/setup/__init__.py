"""`asktui setup AGENT`: show what would change in an agent's own files, then change it."""

import sys
from collections.abc import Callable
from importlib import import_module

from asktui._agents.setup.change import Change, Refused
from asktui._agents.setup.command import missing_sdk_hint
from asktui._agents.table import AGENTS
from asktui._text import safe


def run_setup(agent: str, *, dry_run: bool, remove: bool) -> int:
    """Exit 0 when done, 2 for a file that is refused, 1 for one that cannot be written."""
    plan: Callable[[bool], list[Change]] = import_module(f"{__name__}.{agent}").plan
    try:
        changes = [change for change in plan(remove) if change.before != change.after]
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
