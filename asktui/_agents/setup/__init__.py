"""`asktui setup AGENT`: show what would change in an agent's own files, then change it."""

import sys
from collections.abc import Callable
from importlib import import_module

from asktui._agents.setup.change import Change, Refused
from asktui._agents.setup.command import missing_sdk_hint
from asktui._agents.table import AGENTS
from asktui._config.atomic import ChangedMeanwhile, require_writable
from asktui._text import safe

_ATTEMPTS = 3


class _Unwritable(Exception):
    pass


def run_setup(agent: str, *, dry_run: bool, remove: bool) -> int:
    """Exit 0 when done, 2 for a file that is refused, 1 for one that cannot be written."""
    plan: Callable[[bool], list[Change]] = import_module(f"{__name__}.{agent}").plan
    try:
        changed = _carry_out(lambda: plan(remove), dry_run)
    except Refused as refusal:
        _complain(f"{refusal}\nNothing was changed. Mend the file and run this again.")
        return 2
    except _Unwritable as fault:
        _complain(str(fault))
        return 1

    if not changed:
        _say(f"Nothing to change: asktui is {'not' if remove else 'already'} set up for {agent}.")
    elif dry_run:
        _say("Dry run: nothing was changed.")
    elif remove:
        _say(f"Removed asktui from {agent}.")
    else:
        _say(f"asktui is set up. Restart {agent} to use it.\n{AGENTS[agent].advice}")

    if not remove and AGENTS[agent].uses_mcp and (hint := missing_sdk_hint()):
        print(hint, file=sys.stderr)
    return 0


def _carry_out(plan: Callable[[], list[Change]], dry_run: bool, attempts: int = _ATTEMPTS) -> bool:
    """Whether there was anything to change."""
    changes = [change for change in plan() if change.before != change.after]
    for change in changes:
        _say(change.describe())
    done: list[str] = []
    try:
        for change in changes:  # All first, so that a read-only file leaves nothing half done.
            require_writable(str(change.path))
        for change in [] if dry_run else changes:
            change.apply()
            done.append(str(change.path))
    except OSError as error:
        if isinstance(error, ChangedMeanwhile) and attempts > 1:
            _say(f"Another program has just changed {change.path}. Starting again from what it holds now.")
            return _carry_out(plan, dry_run, attempts - 1) or bool(done)
        state = f"Already changed: {', '.join(done)}." if done else "It was left as it is."
        raise _Unwritable(f"cannot write {change.path}: {error.strerror or error}\n{state}") from error
    return bool(changes)


def _say(text: str) -> None:
    print(safe(text))


def _complain(text: str) -> None:
    print(safe(f"asktui setup: {text}"), file=sys.stderr)
