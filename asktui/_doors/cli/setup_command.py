"""`asktui setup`: checks its flags, has an agent's files changed, and tells the person what comes next."""

import json
import posixpath
import shlex

from asktui._agents.setup.planned_files import PlannedFiles, Refused
from asktui._agents.setup.procedure import Setup, Unwritable, carry_out, obstacles
from asktui._agents.table import AGENTS
from asktui._doors.cli.invocation import Invocation, UsageError
from asktui._model.text import safe
from asktui._system.environment import variable
from asktui._system.shell import installed_command, print_error, print_line, shortest_command

_STARTUP_FILES = {"bash": "~/.bashrc", "zsh": "~/.zshrc", "fish": "~/.config/fish/config.fish"}


def setup(run: Invocation) -> int:
    if run.print_entry:
        if run.agent or run.remove or run.replace_builtin or run.plans or run.forms:
            raise UsageError(
                "--print is for an MCP client that set-up does not know, and stands alone. "
                "To see what would change for an agent, use --dry-run."
            )
        _print_entry()
        return 0
    if not run.agent:
        raise UsageError(f"name an agent ({', '.join(AGENTS)}), or use --print for any other MCP client.")
    if run.plans and not AGENTS[run.agent].has_hook:
        able = ", ".join(name for name, agent in AGENTS.items() if agent.has_hook)
        raise UsageError(
            f"--plans is only for {able}. {run.agent} has no step at which a hook could hold a plan back. "
            "Tell it that you want to review its plan, and the skill opens the reader."
        )
    if run.forms and not AGENTS[run.agent].has_form_hook:
        able = ", ".join(name for name, agent in AGENTS.items() if agent.has_form_hook)
        raise UsageError(f"--forms is only for {able}. {run.agent} has no hook for other servers' forms.")
    return run_setup(
        run.agent,
        dry_run=run.dry_run,
        remove=run.remove,
        replace_builtin=run.replace_builtin,
        plans=run.plans,
        forms=run.forms,
    )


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
    wanted = Setup(name, dry_run, remove, replace_builtin, plans, forms)
    try:
        files = carry_out(wanted, _say)
    except Refused as refusal:
        _complain(f"{refusal}\nNothing was changed. Mend the file and run this again.")
        return 2
    except Unwritable as fault:
        _complain(str(fault))
        return 1

    for note in files.notes:
        _say(note)
    _say(_outcome(wanted, files))
    if remove:
        return 0
    is_set_up = not dry_run or not files.changes()
    if is_set_up:
        if replace_builtin:
            _say(_about_own_tool(name))
        if plans and AGENTS[name].plans_advice:
            _say(AGENTS[name].plans_advice)
        _say(_how_to_start(name))
    _warn_of_obstacles(name, files)  # Last, where they will be seen.
    return 0


def _print_entry() -> None:
    """With no --max-wait: this client's time limit is not known, and the server's default is safe."""
    command, *args = installed_command()
    entry = {"mcpServers": {"asktui": {"command": command, "args": [*args, "mcp"]}}}
    print_line(json.dumps(entry, indent=2))
    start = _run_command("CLIENT")
    _complain(f"add this to your MCP client's settings. If it runs in a terminal, start it with: {start}")


def _outcome(wanted: Setup, files: PlannedFiles) -> str:
    if not files.changes():
        state = "not" if wanted.remove else "already"
        return f"Nothing to change: asktui is {state} set up for {wanted.agent}."
    if wanted.dry_run:
        return "Dry run: nothing was changed."
    if wanted.remove:
        return f"Removed asktui from {wanted.agent}."
    return f"asktui is set up. Restart {wanted.agent} to use it."


def _about_own_tool(name: str) -> str:
    agent = AGENTS[name]
    if agent.own_tool:
        return f"{agent.title}'s own {agent.own_tool} tool is switched off."
    return f"--replace-builtin changes nothing for {agent.title}: no tool of its own competes with asktui."


def _how_to_start(name: str) -> str:
    """So that the agent's questions reach the person."""
    agent = AGENTS[name]
    if agent.lends_terminal:
        return f"{agent.advice}\nStart {name} as usual: questions open in its own terminal.".lstrip()
    command = _run_command(name)
    shell = posixpath.basename(variable("SHELL"))
    startup_file = _STARTUP_FILES.get(shell, "your shell's start-up file")
    return f"""\
{agent.advice}
Start {agent.title} like this, and its questions open in the same terminal:

    {command}

Without that, they need tmux, zellij, a launcher or `asktui inbox`.
To make it the default, add this line to {startup_file}:

    alias {name}={shlex.quote(command)}"""


def _run_command(program: str) -> str:
    return shlex.join([*shortest_command(), "run", program])


def _warn_of_obstacles(name: str, files: PlannedFiles) -> None:
    try:
        for path, cause in obstacles(name, files):
            _complain(f"warning: asktui is switched off in {path}: {cause}")
    except Refused as refusal:  # Of a file or a part that set-up has no need to change.
        _complain(f"warning: cannot tell whether asktui is switched off: {refusal}")


def _say(text: str) -> None:
    print_line(safe(text))


def _complain(text: str) -> None:
    print_error(safe(f"asktui setup: {text}"))
