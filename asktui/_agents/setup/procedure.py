"""Set-up in three steps: plan every change, make all of them or none, and look for what is still in the way.

Each agent in the table has a module of its name in this package, which provides:

    plan(files, remove)   registers asktui, or takes it out again
    obstacles(files)      each (file, cause) that keeps a registered asktui from the model
    OWN_TOOL              if its row names an `own_tool`: has `switch_off(files)` and `restore(files)`
    review_plans(files)   if its row says `has_hook`
    show_forms(files)     if its row says `has_form_hook`
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from asktui._agents.setup.planned_files import Change, PlannedFiles
from asktui._agents.setup.skill import plan_skill
from asktui._agents.table import AGENTS
from asktui._system.files import ChangedMeanwhile, require_writable

# A running agent may save its settings at any moment.
_ATTEMPTS = 3


class Unwritable(Exception):
    """A change could not be made. The message says which files, if any, stay changed."""


@dataclass(frozen=True)
class Setup:
    """What the person asked for."""

    agent: str
    dry_run: bool
    remove: bool
    replace_builtin: bool
    plans: bool
    forms: bool


def carry_out(setup: Setup, say: Callable[[str], None], attempts: int = _ATTEMPTS) -> PlannedFiles:
    """Shows each change and makes it. Raises Refused or Unwritable."""
    files = _plan(setup)
    changes = files.changes()
    for change in changes:
        say(change.describe())

    made: list[Change] = []
    try:
        for change in changes:  # All first, so that a read-only file leaves nothing half done.
            require_writable(change.path)
        if not setup.dry_run:
            for change in changes:
                change.apply()
                made.append(change)
    except OSError as error:
        still_changed = _take_back(made)
        if still_changed:
            outcome = f"These stay changed: {', '.join(still_changed)}"
        elif isinstance(error, ChangedMeanwhile) and attempts > 1:
            say(f"Another program has just changed {change.path}. Starting again from what it holds now.")
            return carry_out(setup, say, attempts - 1)
        else:
            outcome = "Nothing was changed."
        raise Unwritable(f"cannot write {change.path}: {error.strerror or error}\n{outcome}") from error
    return files


def obstacles(agent: str, files: PlannedFiles) -> Iterator[tuple[str, str]]:
    """Each (file, cause) that keeps asktui from the model. Raises Refused for a file that is unclear."""
    yield from _module_of(agent).obstacles(files)


def _plan(setup: Setup) -> PlannedFiles:
    module = _module_of(setup.agent)
    has_own_tool = bool(AGENTS[setup.agent].own_tool)
    files = PlannedFiles()
    module.plan(files, setup.remove)
    plan_skill(files, setup.agent, setup.remove)
    if setup.remove:
        if has_own_tool:
            module.OWN_TOOL.restore(files)
        files.delete_emptied()
        return files
    if setup.plans:
        module.review_plans(files)
    if setup.forms:
        module.show_forms(files)
    if setup.replace_builtin and has_own_tool:
        module.OWN_TOOL.switch_off(files)
    return files


def _take_back(made: list[Change]) -> list[str]:
    """Undoes them, the last first, and gives the paths that stay changed.

    It stops at the first failure: an earlier change may be the receipt for the one that stays.
    """
    remaining = list(made)
    while remaining:
        try:
            remaining[-1].undo()
        except OSError:
            break
        remaining.pop()
    return [change.path for change in remaining]


def _module_of(agent: str) -> ModuleType:
    return import_module(f"asktui._agents.setup.{agent}")
