"""Shell completion, which shtab makes from the command line's grammar."""

from __future__ import annotations

import argparse

import shtab

from asktui._cli.arguments import add_arguments
from asktui._cli.options import COMMANDS

_PATHS = {"request": shtab.FILE, "keymap": shtab.FILE, "cast": shtab.FILE, "frames": shtab.FILE}
_PATHS["state_dir"] = shtab.DIRECTORY
# A request's file may stand where a command does, which the grammar cannot say.
_FILES_FIRST = {
    "bash": "complete -o bashdefault -o default -F _shtab_asktui asktui",
    "fish": "complete -c asktui -n _shtab_asktui_using -F",
}


class _Parser(argparse.ArgumentParser):
    def mark_paths(self) -> None:
        for action in self._actions:
            if action.dest in _PATHS:
                vars(action)["complete"] = _PATHS[action.dest]


def completion_script(shell: str) -> str:
    parser = _Parser("asktui")
    add_arguments(parser, "ask", positional=False)
    parser.mark_paths()
    commands = parser.add_subparsers()
    for name, meaning in COMMANDS.items():
        command = commands.add_parser(name, help=meaning)
        add_arguments(command, name)
        command.mark_paths()
    return f"{shtab.complete(parser, shell)}\n{_FILES_FIRST.get(shell, '')}\n"
