"""`asktui setup AGENT`: show what would change in an agent's own files, then change it.

Each agent's module has `plan(files, remove)`, and `obstacles(files)`: the settings that keep a
registered asktui from the model. One whose row in the table names an `own_tool` also has `OWN_TOOL`,
one that names a `plan_tool` has `review_plans(files)`, and one with a `form_event` has `show_forms(files)`.
"""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from asktui._agents.setup.advice import how_to_start, run_command
from asktui._agents.setup.change import Change
from asktui._agents.setup.command import asktui_command, missing_sdk_hint
from asktui._agents.setup.files import Files, Refused
from asktui._agents.table import AGENTS
from asktui._model.text import safe
from asktui._system.files import ChangedMeanwhile, require_writable

_ATTEMPTS = 3


class _Unwritable(Exception):
    pass


def run_setup(
    name: str,
    *,
    dry_run: bool,
    remove: bool,
    replace_builtin: bool = False,
    plans: bool = False,
    forms: bool = False,
) -> int:
    """Exit 0 when done, 2 for a file that is refused, 1 for one that cannot be written."""
    agent, module = AGENTS[name], import_module(f"{__name__}.{name}")

    def plan() -> Files:
        files = Files()
        module.plan(files, remove)
        if plans and not remove:
            module.review_plans(files)
        if forms and not remove:
            module.show_forms(files)
        if agent.own_tool and remove:
            module.OWN_TOOL.restore(files)
        elif agent.own_tool and replace_builtin:
            module.OWN_TOOL.switch_off(files)
        return files

    try:
        files = _carry_out(plan, dry_run)
    except Refused as refusal:
        _complain(f"{refusal}\nNothing was changed. Mend the file and run this again.")
        return 2
    except _Unwritable as fault:
        _complain(str(fault))
        return 1

    if not files.changes():
        _say(f"Nothing to change: asktui is {'not' if remove else 'already'} set up for {name}.")
    elif dry_run:
        _say("Dry run: nothing was changed.")
    else:
        _say(f"Removed asktui from {name}." if remove else f"asktui is set up. Restart {name} to use it.")
    if remove:
        return 0
    if not (dry_run and files.changes()):
        if replace_builtin:
            _say(_about_own_tool(name))
        _say(how_to_start(name))
    _warn_of_obstacles(module, files)  # Last, where they will be seen.
    if agent.uses_mcp:
        _warn_of_missing_sdk()
    return 0


def print_entry() -> int:
    """With no --max-wait: this client's time limit is not known, and the server's default is safe."""
    command, *args = asktui_command()
    entry = {"mcpServers": {"asktui": {"command": command, "args": [*args, "mcp"]}}}
    print(json.dumps(entry, indent=2), flush=True)
    start = run_command("CLIENT")
    _complain(f"add this to your MCP client's settings. If it runs in a terminal, start it with: {start}")
    _warn_of_missing_sdk()
    return 0


def _carry_out(plan: Callable[[], Files], dry_run: bool, attempts: int = _ATTEMPTS) -> Files:
    files = plan()
    changes = files.changes()
    for change in changes:
        _say(change.describe())
    done: list[Change] = []
    try:
        for change in changes:  # All first, so that a read-only file leaves nothing half done.
            require_writable(str(change.path))
        for change in [] if dry_run else changes:
            change.apply()
            done.append(change)
    except OSError as error:
        left = _take_back(done)
        if isinstance(error, ChangedMeanwhile) and attempts > 1 and not left:
            _say(f"Another program has just changed {change.path}. Starting again from what it holds now.")
            return _carry_out(plan, dry_run, attempts - 1)
        state = f"These stay changed: {', '.join(left)}" if left else "Nothing was changed."
        raise _Unwritable(f"cannot write {change.path}: {error.strerror or error}\n{state}") from error
    return files


def _take_back(done: list[Change]) -> list[str]:
    """Gives the files that could not be put back. It stops at the first, whose receipt must stay."""
    while done:
        try:
            Change(done[-1].path, done[-1].after, done[-1].before).apply()
        except OSError:
            break
        done.pop()
    return [str(change.path) for change in done]


def _about_own_tool(name: str) -> str:
    agent = AGENTS[name]
    if agent.own_tool:
        return f"{agent.title}'s own {agent.own_tool} tool is switched off."
    return f"--replace-builtin changes nothing for {agent.title}: no tool of its own competes with asktui."


def _warn_of_obstacles(module: ModuleType, files: Files) -> None:
    try:
        for path, cause in module.obstacles(files):
            _complain(f"warning: asktui is switched off in {path}: {cause}")
    except Refused as refusal:  # Of a file or a part that set-up has no need to change.
        _complain(f"warning: cannot tell whether asktui is switched off: {refusal}")


def _warn_of_missing_sdk() -> None:
    if hint := missing_sdk_hint():
        print(hint, file=sys.stderr)


def _say(text: str) -> None:
    print(safe(text), flush=True)


def _complain(text: str) -> None:
    print(safe(f"asktui setup: {text}"), file=sys.stderr)
