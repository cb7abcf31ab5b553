"""What set-up says at its end: how to start the agent, so that its questions reach the person."""

import os
import shlex
import shutil

from asktui._agents.setup.command import asktui_command
from asktui._agents.table import AGENTS

_STARTUP_FILES = {"bash": "~/.bashrc", "zsh": "~/.zshrc", "fish": "~/.config/fish/config.fish"}


def how_to_start(name: str) -> str:
    agent = AGENTS[name]
    if agent.lends_terminal:
        return f"{agent.advice}\nStart {name} as usual: questions open in its own terminal.".lstrip()
    command = run_command(name)
    shell = os.path.basename(os.environ.get("SHELL", ""))
    return f"""\
{agent.advice}
Start {agent.title} like this, and its questions open in the same terminal:

    {command}

Without that, they need tmux, zellij, a launcher or `asktui inbox`.
To make it the default, add this line to {_STARTUP_FILES.get(shell, "your shell's start-up file")}:

    alias {name}={shlex.quote(command)}"""


def run_command(program: str) -> str:
    """With the bare name only where the person's shell would find this very asktui by it."""
    own, found = asktui_command(), shutil.which("asktui")
    on_path = len(own) == 1 and found is not None and os.path.samefile(found, own[0])
    return shlex.join([*(["asktui"] if on_path else own), "run", program])
